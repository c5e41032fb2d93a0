//! The camera and the objects in doubles, and how far from there the renderer's number formats may put them.

use super::{Between, Shape};
use crate::support::{Lens, Look, Stage, Thing, real_matrix, real_pose, real_rotation, real_vector};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use glam::{DAffine3, DMat3, DVec2, DVec3};

/// In pixels along each axis. The division drops up to a sixteenth, rounding to sixteenths moves a vertex by half of
/// one, and the slope of an edge adds a quarter.
const ROUNDING: f64 = 1.75 / 16.0;

/// The relative error of a rotation matrix with 15 bits after the point.
const MATRIX_ERROR: f64 = 1.0 / 8192.0;

/// The relative error of a division.
const DIVISION_ERROR: f64 = 1.0 / 3000.0;

/// Lengths in the camera's axes count steps of 2^-14, and are rounded a few times.
const LENGTH_ERROR: f64 = 3.0 / 16384.0;

pub struct Eye {
    from_world: DAffine3,
    pub is_orthographic: bool,
    /// Pixels to the unit, at distance one.
    pub focal: f64,
    pub size: Size,
    /// The share of the worst case that is allowed for in places on the screen.
    leniency: f64,
}

/// A point as the camera sees it.
#[derive(Clone, Copy, Debug)]
pub struct Seen {
    /// Its pixel coordinates times `w`, and `w`. All three are linear along any line in space.
    pub homogeneous: DVec3,
    pub distance: f64,
    /// Its share of each corner of its face or edge.
    pub weights: DVec3,
}

impl Seen {
    pub fn place(&self) -> DVec2 {
        self.homogeneous.truncate() / self.homogeneous.z
    }

    fn lerp(&self, other: &Self, amount: f64) -> Self {
        Self {
            homogeneous: self.homogeneous.lerp(other.homogeneous, amount),
            distance: self.distance + (other.distance - self.distance) * amount,
            weights: self.weights.lerp(other.weights, amount),
        }
    }
}

/// A convex polygon, a segment or a point.
#[derive(Clone)]
pub struct Patch(pub Vec<Seen>);

impl Patch {
    pub fn new<const N: usize>(corners: [Seen; N]) -> Self {
        Self(corners.into_iter().zip(DVec3::AXES).map(|(corner, weights)| Seen { weights, ..corner }).collect())
    }

    /// The part that the beam of rays through a rectangle of the screen meets.
    pub fn in_beam(&self, center: DVec2, reach: DVec2) -> Self {
        self.near_beam(center, reach, 0.0)
    }

    /// The part that could be in the beam, if it were moved by this many pixels times `w`.
    fn near_beam(&self, center: DVec2, reach: DVec2, give: f64) -> Self {
        let (low, high) = (center - reach, center + reach);
        let walls = [[1.0, 0.0, -low.x], [-1.0, 0.0, high.x], [0.0, 1.0, -low.y], [0.0, -1.0, high.y]];
        let mut corners = self.0.clone();
        for wall in walls.map(DVec3::from) {
            let clearance = |corner: &Seen| corner.homogeneous.dot(wall) + give;
            if corners.iter().all(|corner| clearance(corner) >= 0.0) {
                continue;
            }
            let whole = std::mem::take(&mut corners);
            for (from, to) in whole.iter().zip(whole.iter().cycle().skip(1)) {
                let (start, end) = (clearance(from), clearance(to));
                corners.extend((start >= 0.0).then_some(*from));
                corners.extend(((start >= 0.0) != (end >= 0.0)).then(|| from.lerp(to, start / (start - end))));
            }
        }
        Self(corners)
    }

    pub fn range(&self, value: impl Fn(&Seen) -> f64) -> Between {
        Between::all(self.0.iter().map(value))
    }

    fn sides(&self) -> impl Iterator<Item = [DVec2; 2]> {
        self.0.iter().zip(self.0.iter().cycle().skip(1)).map(|(from, to)| [from.place(), to.place()])
    }

    /// In square pixels.
    pub fn area(&self) -> f64 {
        let origin = self.0.first().map_or(DVec2::ZERO, Seen::place);
        self.sides().map(|[from, to]| (from - origin).perp_dot(to - origin)).sum::<f64>().abs() / 2.0
    }

    /// The radius of the largest circle inside it on the screen, if it is a triangle.
    pub fn girth(&self) -> f64 {
        2.0 * self.area() / self.perimeter().max(1e-9)
    }

    pub fn perimeter(&self) -> f64 {
        self.sides().map(|[from, to]| from.distance(to)).sum()
    }
}

impl Eye {
    pub fn new(stage: &Stage<'_>, leniency: f64) -> Self {
        let height = f64::from(stage.size.height);
        let (focal, is_orthographic) = match stage.lens {
            Lens::Degrees(degrees) => ((height / 2.0 / (f64::from(degrees) / 2.0).to_radians().tan()).max(1.0), false),
            Lens::FocalPixels(pixels) => (f64::from(pixels).max(1.0), false),
            Lens::Orthographic(units) => (height / f64::from(units), true),
        };
        let to_world = DAffine3::from_rotation_translation(real_rotation(stage.facing), real_vector(stage.eye));
        Self { from_world: to_world.inverse(), is_orthographic, focal, size: stage.size, leniency }
    }

    pub fn middle(&self) -> DVec2 {
        DVec2::new(self.size.width.into(), self.size.height.into()) / 2.0
    }

    pub fn turned(&self, direction: DVec3) -> DVec3 {
        self.from_world.transform_vector3(direction)
    }

    pub fn see(&self, in_world: DVec3) -> Seen {
        let point = self.from_world.transform_point3(in_world);
        let w = if self.is_orthographic { 1.0 } else { -point.z };
        let across = DVec2::new(point.x, -point.y) * self.focal + self.middle() * w;
        Seen { homogeneous: across.extend(w), distance: -point.z, weights: DVec3::X }
    }

    /// What a depth buffer stores: it is linear across the screen, and larger is nearer.
    pub fn closeness(&self, distance: f64) -> f64 {
        if self.is_orthographic { -distance } else { 1.0 / distance.max(1e-9) }
    }

    pub fn distance(&self, closeness: f64) -> f64 {
        if self.is_orthographic { -closeness } else { 1.0 / closeness.max(1e-9) }
    }

    /// The change in closeness over a distance as long as a pixel is wide.
    pub fn pixel_depth(&self, closeness: f64) -> f64 {
        if self.is_orthographic { 1.0 / self.focal } else { closeness / self.focal }
    }

    /// The part that is on the screen, or within a margin of it.
    pub fn on_screen(&self, patch: &Patch, margin: f64) -> Patch {
        patch.in_beam(self.middle(), self.middle() + margin)
    }

    /// The pixels whose centres are within a margin of the box round a patch.
    pub fn pixels_near(&self, patch: &Patch, margin: f64) -> impl Iterator<Item = (Point, DVec2)> + use<> {
        let [x, y] = [0, 1].map(|axis| patch.range(|seen| seen.place()[axis]).widened(margin).map(|end| end - 0.5));
        let [left, top] = [x, y].map(|range| range.low.ceil().clamp(0.0, 1024.0) as u32);
        let [right, bottom] = [x, y].map(|range| (range.high.floor() + 1.0).clamp(0.0, 1024.0) as u32);
        let size = Size::new(right, bottom).component_min(self.size).saturating_sub(Size::new(left, top));
        let points = Rectangle::new(Point::new(left as i32, top as i32), size).points();
        points.map(|point| (point, DVec2::new(point.x.into(), point.y.into()) + 0.5))
    }

    /// How many pixels the renderer may move a point that it places within `slack` units.
    pub fn blur(&self, slack: f64, distance: f64) -> f64 {
        let off_axis = self.middle().max_element();
        let moved = if self.is_orthographic { self.focal } else { (self.focal + off_axis) / distance.max(0.0) };
        self.leniency * (ROUNDING + slack * moved + off_axis * DIVISION_ERROR)
    }

    /// How many units the renderer may move a point of the world by turning it into the camera's axes.
    pub fn slack(&self, in_world: DVec3) -> f64 {
        let is_turned = self.from_world.matrix3 != DMat3::IDENTITY;
        LENGTH_ERROR + if is_turned { MATRIX_ERROR * self.from_world.transform_point3(in_world).length() } else { 0.0 }
    }
}

/// An object in front of the camera.
pub struct Body {
    pub shape: Shape,
    pub look: Look,
    pub seen: Vec<Seen>,
    /// From the mesh's axes to the camera's.
    pub to_eye: DAffine3,
    /// The distances that a sphere round it spans, and those of a roomier one that allows for a parent.
    pub sphere: Between,
    pub roomy_sphere: Between,
    /// How far, in units, the renderer may misplace any of its points.
    pub slack: f64,
    /// How many pixels more, times `w`. Its matrix to the screen has 16 bits for the greatest of its distance and its
    /// offset from the centre, with 1024 pixels counting as one `w`.
    pub grain: f64,
    /// Whether its matrix fits the range of `Fixed`, and is not so flat that rounding could turn it inside out.
    pub is_representable: bool,
}

impl Body {
    pub fn new(thing: &Thing<'_>, eye: &Eye) -> Self {
        let (shape, pose, scale) = (Shape::of(&thing.mesh), thing.pose, real_vector(thing.pose.scale));
        let own = real_pose(pose);
        let (to_world, parent_stretch) = thing.parent.map_or((own, 1.0), |parent| {
            let [x, y, z, _] = parent.columns().map(real_vector);
            let sums = (x.abs() + y.abs() + z.abs()).max([x, y, z].map(|column| column.abs().element_sum()).into());
            (real_matrix(parent) * own, sums.max_element())
        });
        let stretch = scale.abs().max_element();
        let center = Between::exactly(eye.see(to_world.translation).distance);
        let reach = stretch * parent_stretch * shape.radius().max(1.0);
        let offset = (real_vector(pose.position).abs() * parent_stretch).max(to_world.translation.abs()).max_element();
        let flattest = (stretch * parent_stretch).powi(2) * (MATRIX_ERROR * stretch * parent_stretch + LENGTH_ERROR);
        let in_view = eye.from_world.transform_point3(to_world.translation).abs() + reach;
        let height = f64::from(eye.size.height);
        let (along, focal) =
            if eye.is_orthographic { ((2.0 * reach).max(height / eye.focal), height) } else { (in_view.z, eye.focal) };
        let steps = shape.positions.iter().map(|position| position.abs().element_sum()).fold(0.0, f64::max);
        let grain = (along.max(in_view.truncate().max_element() * focal / 1024.0).max(1.0 / 512.0)) * steps / 65536.0;
        Self {
            seen: shape.positions.iter().map(|&position| eye.see(to_world.transform_point3(position))).collect(),
            look: thing.look,
            to_eye: eye.from_world * to_world,
            sphere: center.widened(stretch * shape.radius()),
            roomy_sphere: center.widened(stretch * parent_stretch * (shape.radius() + 0.01) + LENGTH_ERROR),
            slack: eye.slack(to_world.translation) + MATRIX_ERROR * reach + parent_stretch / 32768.0 + grain,
            grain: 1024.0 * grain * if eye.is_orthographic { eye.focal / height } else { 1.0 },
            is_representable: reach.max(offset).max(stretch) < 32766.5
                && to_world.matrix3.determinant().abs() > flattest,
            shape,
        }
    }

    /// How many pixels the renderer may move a point of it at a distance.
    pub fn blur(&self, eye: &Eye, distance: f64) -> f64 {
        eye.blur(self.slack, distance)
            + eye.leniency * self.grain / if eye.is_orthographic { 1.0 } else { distance.max(0.0) }
    }

    pub fn patch<const N: usize>(&self, indices: [usize; N]) -> Patch {
        Patch::new(indices.map(|index| self.seen[index]))
    }

    /// How many pixels its strokes reach beyond their vertices, and a few to spare.
    pub fn margin(&self) -> f64 {
        let dots = self.look.dots.iter().flat_map(|dots| [dots.size, dots.far.map(|(size, _)| size)]).flatten();
        f64::from(dots.chain(self.look.lines.map(|lines| lines.width)).fold(1.0, f32::max)) / 2.0 + 3.0
    }

    /// The least distance of any part of it that may be on the screen.
    pub fn nearest(&self, eye: &Eye) -> f64 {
        let faces = self.shape.triangles.iter().map(|&corners| self.patch(corners));
        let edges = self.shape.edges.iter().map(|&ends| self.patch(ends));
        let parts = faces.chain(edges).chain((0..self.seen.len()).map(|index| self.patch([index])));
        let give = if eye.is_orthographic { 0.0 } else { self.blur(eye, 1.0) - eye.blur(0.0, 1.0) };
        Between::all(parts.map(|part| {
            part.near_beam(eye.middle(), eye.middle() + self.margin(), give).range(|seen| seen.distance).low
        }))
        .low
    }

    /// The ratio of its greatest stretch to its least, or a little more: how much it magnifies a normal's error.
    pub fn distortion(&self) -> f64 {
        let norm = |matrix: DMat3| {
            let square = (matrix.transpose() * matrix).abs();
            (square.x_axis + square.y_axis + square.z_axis).max_element().sqrt()
        };
        let matrix = self.to_eye.matrix3;
        if matrix.determinant() == 0.0 { 1e9 } else { norm(matrix) * norm(matrix.inverse()) }
    }

    /// The relative error of its matrix in its thinnest direction; the entries count steps of 2^-16.
    pub fn matrix_error(&self) -> f64 {
        let size = self.to_eye.matrix3.x_axis.length().max(1e-9);
        (MATRIX_ERROR + 2.0 / 65536.0 / size) * self.distortion()
    }
}
