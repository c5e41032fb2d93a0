//! What a face may put at each pixel: whatever a narrow beam round the pixel's centre meets on it.

use super::{Between, Body, Eye, Image, Lit, Patch, Seen, Tint, World, rgb};
use crate::support::Surface;
use embedded_graphics::prelude::Point;
use glam::{DMat3, DVec2, DVec3};

/// A face at a pixel.
pub struct Facet {
    pub object: usize,
    pub face: usize,
    /// Each colour that it may have.
    pub tints: Vec<Tint>,
    pub distance: Between,
    /// What the depth buffer may hold for it.
    pub closeness: Between,
    /// The closeness of its plane is the dot product of this with (x, y, 1).
    pub plane: DVec3,
    pub is_back: bool,
    /// Whether it is drawn wherever it lies: it does not look away, and has no hole here.
    pub is_solid: bool,
    /// Those of its edges that cross the beam, each from one corner to the next. With none, it fills the beam.
    pub edges: Vec<[DVec3; 2]>,
}

pub fn cast(world: &World<'_>, object: usize, face: usize, mut visit: impl FnMut(Point, Facet)) {
    let (eye, body) = (&world.eye, &world.bodies[object]);
    let (whole, corners) = (body.patch(body.shape.triangles[face]), body.shape.corners(face));
    let visible = eye.on_screen(&whole, body.margin());
    if visible.0.is_empty() || (0..3).any(|at| corners[at] == corners[(at + 1) % 3]) {
        return;
    }
    let blur = body.blur(eye, visible.range(|seen| seen.distance).low);
    // Counter-clockwise has a negative determinant, since y runs down the screen. Mirrored faces keep their outside.
    let is_back = (matrix(&whole).determinant() > 0.0) != (body.to_eye.matrix3.determinant() < 0.0);
    let (may_flip, shows_backs) = (visible.girth() < 1.5 * blur, body.shape.two_sided || body.look.opacity < 1.0);
    if is_back && !shows_backs && !may_flip {
        return;
    }
    let sides = [false, true].into_iter().filter(|&back| (back == is_back || may_flip) && (shows_backs || !back));
    let paints = Vec::from_iter(sides.map(|back| Paint::new(world, body, face, back, &whole)));

    let plane = plane(eye, &whole);
    let recess = recess(world, body, &visible, plane, blur);
    for (pixel, center) in eye.pixels_near(&visible, blur) {
        let met = visible.in_beam(center, DVec2::splat(blur));
        if met.0.is_empty() {
            continue;
        }
        let distance = met.range(|seen| seen.distance).widened(body.slack);
        let closeness = world.closeness(distance);
        let texels = paints[0].texels(&whole, center, blur, if eye.is_orthographic { DVec3::Z } else { plane });
        let tints = paints.iter().flat_map(|paint| texels.iter().flatten().map(|&texel| paint.tint(&met, texel)));
        let crossing = (0..3).filter(|&opposite| met.0.iter().any(|seen| seen.weights[opposite] == 0.0));
        let facet = Facet {
            object,
            face,
            tints: tints.collect(),
            distance,
            closeness: Between { low: closeness.low - recess, ..closeness },
            plane,
            is_back,
            is_solid: (shows_backs || !is_back) && plane.is_finite() && texels.iter().all(Option::is_some),
            edges: crossing.map(|opposite| [corners[(opposite + 1) % 3], corners[(opposite + 2) % 3]]).collect(),
        };
        visit(pixel, facet);
    }
}

fn matrix(face: &Patch) -> DMat3 {
    DMat3::from_cols(face.0[0].homogeneous, face.0[1].homogeneous, face.0[2].homogeneous)
}

fn plane(eye: &Eye, face: &Patch) -> DVec3 {
    let stored = DVec3::from([0, 1, 2].map(|at| if eye.is_orthographic { -face.0[at].distance } else { 1.0 }));
    if matrix(face).determinant() == 0.0 { DVec3::NAN } else { matrix(face).inverse().transpose() * stored }
}

/// The most that a face's closeness may change across a pixel, once its corners are rounded.
fn slope(world: &World<'_>, body: &Body, visible: &Patch, plane: DVec3, blur: f64) -> f64 {
    let (girth, distance) = (visible.girth(), visible.range(|seen| seen.distance).low);
    if girth < 1.5 * blur {
        return f64::INFINITY;
    }
    let Between { low, high } = world.closeness(Between::exactly(distance).widened(body.slack));
    (plane.x.abs() + plane.y.abs() + (high - low) / girth) / (1.0 - blur / girth)
}

/// How far a face may step back for the strokes on it: by its own slope across half a line and half a pixel, and by
/// that width again.
fn recess(world: &World<'_>, body: &Body, visible: &Patch, plane: DVec3, blur: f64) -> f64 {
    if body.look.lines.is_none() && body.look.dots.is_none() {
        return 0.0;
    }
    let reach = (f64::from(body.look.lines.map_or(1.0, |lines| lines.width)) + 1.0) / 2.0;
    reach * (slope(world, body, visible, plane, blur) + world.eye.pixel_depth(world.front)) + 8.0 * world.depth_step
}

/// How far an edge on the silhouette may come forward along a face: by its slope across a pixel, and at most by twice its depth.
pub fn lift(world: &World<'_>, body: &Body, face: usize) -> f64 {
    let (eye, whole) = (&world.eye, body.patch(body.shape.triangles[face]));
    let visible = eye.on_screen(&whole, body.margin());
    let blur = body.blur(eye, visible.range(|seen| seen.distance).low);
    let Between { low, high } = world.closeness(whole.range(|seen| seen.distance).widened(body.slack));
    slope(world, body, &visible, plane(eye, &whole), blur).min(2.0 * (high - low))
}

/// The colours of one side of a face.
struct Paint<'a> {
    corners: [Tint; 3],
    texture: Option<(&'a Image, [DVec2; 3])>,
    /// Colours are blended evenly across the screen: these turn weights in space into weights there.
    foreshortening: DVec3,
    /// A face that may be clipped is blended from the corners of its pieces, which shifts its weights by up to this.
    weight_error: f64,
    levels: f64,
}

impl<'a> Paint<'a> {
    fn new(world: &World<'_>, body: &'a Body, face: usize, back: bool, whole: &Patch) -> Self {
        let (shape, surface) = (&body.shape, body.look.surface.unwrap());
        let (indices, is_textured) =
            (shape.triangles[face], matches!(surface, Surface::Textured | Surface::TexturedUnlit));
        let at_positions = || (!shape.uvs.is_empty()).then(|| indices.map(|index| shape.uvs[index]));
        let uvs = shape.corner_uvs.get(face).copied().or_else(at_positions);
        let texture = shape.image.as_ref().zip(uvs).filter(|_| is_textured);

        // Highlights, dither and translucency blend vertex colours even across a flat face.
        let is_plain = body.look.specular == 0.0 && !body.look.dithered && body.look.opacity == 1.0;
        let is_faceted = is_textured && texture.is_none();
        let is_one_color = if is_textured {
            is_faceted && body.look.opacity == 1.0
        } else {
            matches!(surface, Surface::Flat(_)) && is_plain
        };
        let own = |index: usize| match (shape.face_colors.get(face), shape.vertex_colors.get(index)) {
            _ if texture.is_some() => DVec3::ONE,
            (Some(color), _) => color / 255.0,
            (_, Some(_)) if is_one_color => indices.iter().map(|&at| shape.vertex_colors[at]).sum::<DVec3>() / 765.0,
            (_, color) => color.map_or(DVec3::ONE, |color| color / 255.0),
        };
        let lit = |index: usize| {
            let (normal, error) = match (surface, shape.normals.get(index)) {
                (Surface::Blank | Surface::Unlit(_) | Surface::TexturedUnlit, _) => return Lit::FULLY,
                (Surface::Smooth(_) | Surface::Textured, Some(&normal)) if !is_faceted => (normal, 0.0),
                _ => shape.face_normal(face),
            };
            world.lights.on(body, if back { -normal } else { normal }, error)
        };
        let corners = indices.map(|index| {
            let color = match surface {
                Surface::Blank => world.background,
                Surface::Unlit(color) | Surface::Flat(color) | Surface::Smooth(color) => rgb(color) * own(index),
                Surface::Textured | Surface::TexturedUnlit => 255.0 * own(index),
            };
            let Lit { diffuse, gloss } = lit(index);
            let (tint, gloss) = (Tint::exactly(color).shaded(diffuse), gloss.map(|gloss| gloss * 255.0));
            if is_textured {
                tint
            } else {
                Tint { low: tint.low + gloss.low, high: tint.high + gloss.high }.widened(0.0)
            }
        });

        let ws = whole.range(|seen| seen.homogeneous.z);
        let is_whole = whole.0.iter().all(|seen| world.is_unclipped(body, seen));
        let spread = if ws.low > 0.0 { (ws.high / ws.low).sqrt() } else { 1e9 };
        let has_own_colors = !(shape.face_colors.is_empty() && shape.vertex_colors.is_empty());
        Self {
            corners,
            texture,
            foreshortening: if is_whole { [0, 1, 2].map(|at| whole.0[at].homogeneous.z).into() } else { DVec3::ONE },
            weight_error: if is_whole { 0.0 } else { (spread - 1.0) / (spread + 1.0) },
            // Each product of two bytes is rounded down by up to a level; a panel of few levels has coarser ways.
            levels: match surface {
                Surface::Blank => 0.0,
                Surface::Smooth(_) => 1.0 + world.panel.ramp_error(),
                Surface::Textured => 1.0 + world.panel.texel_shade_error(),
                _ => 1.0,
            } + f64::from(
                u8::from(has_own_colors) + u8::from(is_one_color) + 2 * u8::from(body.look.specular > 0.0),
            ) + if body.look.dithered { world.panel.dither_error() } else { 0.0 },
        }
    }

    fn tint(&self, met: &Patch, texel: DVec3) -> Tint {
        let blend = |seen: &Seen| {
            let weights = seen.weights * self.foreshortening / seen.weights.dot(self.foreshortening);
            let [low, high] = [self.corners.map(|tint| tint.low), self.corners.map(|tint| tint.high)];
            Between { low, high }.map(|[a, b, c]| DMat3::from_cols(a, b, c) * weights)
        };
        let blended = met.0.iter().map(blend).reduce(Tint::joined).unwrap();
        let all = self.corners.into_iter().reduce(Tint::joined).unwrap();
        let stray = (all.high - all.low) * self.weight_error;
        let tint = Tint { low: (blended.low - stray).max(all.low), high: (blended.high + stray).min(all.high) };
        tint.map(|end| end * texel / 255.0).widened(self.levels)
    }

    /// The texels that a pixel may show; plain white without a texture. `inverse_w` is a plane across the screen.
    fn texels(&self, whole: &Patch, center: DVec2, blur: f64, inverse_w: DVec3) -> Vec<Option<DVec3>> {
        let Some((image, [a, b, c])) = self.texture else { return vec![Some(DVec3::splat(255.0))] };
        // Perspective is exact every 4 to 32 pixels along a row. A run of n strays by n² / 4 times the relative
        // change in w with each pixel, and runs are kept short enough for that to stay under a pixel.
        let change = (inverse_w.x / inverse_w.dot(center.extend(1.0))).abs().min(100.0);
        let stray = (272.0 * change).min(1.0).max(6.25 * change);
        let met = whole.in_beam(center, DVec2::new(blur + stray, blur) + 0.02);
        let [columns, rows] = [0, 1].map(|axis| {
            let corners = DVec3::new(a[axis], b[axis], c[axis]);
            // Places count 2^16 to the texture, and gain an error with each step of a run.
            let error = 0.001 + (corners.max_element() - corners.min_element()) / 4096.0;
            let range = met.range(|seen| seen.weights.dot(corners)).widened(error);
            let Between { low, high } = range.map(|place| (place * image.size[axis] as f64).floor() as i64);
            (low..=high).take(image.size[axis]).map(move |at| at.rem_euclid(image.size[axis] as i64) as usize)
        });
        let mut texels = Vec::new();
        for texel in rows.flat_map(|row| columns.clone().map(move |column| image.texels[row * image.size[0] + column]))
        {
            if !texels.contains(&texel) {
                texels.push(texel);
            }
        }
        texels
    }
}
