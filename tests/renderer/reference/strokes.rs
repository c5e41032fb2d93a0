//! What lines, dots and labels may put at each pixel.

use super::{Between, Body, Patch, Shape, Tint, World, faces::lift, rgb};
use crate::support::{Dots, Lines, Surface, Tag, real, real_vector};
use embedded_graphics::prelude::Point;
use glam::{DVec2, DVec3};
use mote3d::{BackEdges, Color};

/// A stroke at a pixel.
#[derive(Clone)]
pub struct Mark {
    /// `None` for a label.
    pub object: Option<usize>,
    /// The positions of the mesh that it joins; twice the same for a dot.
    pub ends: [DVec3; 2],
    pub tint: Tint,
    pub opacity: Between,
    /// Whether rounding could have left it out.
    pub is_optional: bool,
    pub is_dotted_if_hidden: bool,
    pub closeness: Between,
    /// The nearest point of its centre line: its place on the screen, and its closeness.
    pub spine: DVec3,
}

/// Whether a pixel is covered: `low` if it surely is, and `high` if it may be.
type Covered = Between<bool>;

fn within(offset: f64, limit: f64, blur: f64) -> Covered {
    Between { low: offset.abs() < limit - blur, high: offset.abs() <= limit + blur }
}

fn both(a: Covered, b: Covered) -> Covered {
    Between { low: a.low && b.low, high: a.high && b.high }
}

fn coverage(covered: Covered) -> Between {
    covered.map(|covered| f64::from(u8::from(covered)))
}

/// For a pixel this far from the middle of a stroke with round ends. Its edge fades over one pixel if it is smooth.
fn round_coverage(offset: f64, width: f64, is_smooth: bool, blur: f64) -> Between {
    // Distances along a stroke are rounded down to sixteenths, as is its radius.
    let blur = blur * 2f64.sqrt() + 0.1;
    match is_smooth {
        true => Between::exactly(width / 2.0 + 0.5 - offset).widened(blur).share(),
        false => coverage(within(offset, width / 2.0, blur)),
    }
}

/// If its ends are `n` pixels apart, a thin line takes the pixels that hold `n + 1` evenly spaced points of it.
fn thin_coverage([a, b]: [DVec2; 2], center: DVec2, blur: f64) -> Covered {
    let apart = |error: f64| {
        let (low, high) = (a.min(b) - error, a.max(b) + error);
        (high.floor() - low.floor()).max_element().max(0.0) as u32
    };
    let with_steps = |steps: u32| {
        let offsets = (0..=steps).map(|step| a.lerp(b, f64::from(step) / f64::from(steps.max(1))) - center);
        within(offsets.map(|offset| offset.abs().max_element()).fold(f64::INFINITY, f64::min), 0.5, blur)
    };
    let choices = (apart(-blur)..=apart(blur)).map(with_steps);
    choices.reduce(|a, b| Between { low: a.low && b.low, high: a.high || b.high }).unwrap()
}

/// Where a line leaves the screen, its ends are not known. It takes only pixels that it crosses, and surely those that
/// it crosses from side to side, since it has a point in every column and row.
fn cut_thin_coverage([a, b]: [DVec2; 2], center: DVec2, blur: f64) -> Covered {
    let amounts = |axis: usize, reach: f64| {
        Between::all([-reach, reach].map(|side| (center[axis] + side - a[axis]) / (b[axis] - a[axis])))
    };
    let ([wide, tall], [narrow, low]) =
        ([0, 1].map(|at| amounts(at, 0.5 + blur)), [0, 1].map(|at| amounts(at, 0.5 - blur)));
    let is_inside = |part: Between, whole: Between| part.low > whole.low.max(0.0) && part.high < whole.high.min(1.0);
    Between {
        low: blur < 0.5 && (is_inside(wide, low) || is_inside(tall, narrow)),
        high: wide.low.max(tall.low).max(0.0) <= wide.high.min(tall.high).min(1.0),
    }
}

/// Whether a face's front is turned to the camera.
fn faces_eye(world: &World<'_>, body: &Body, face: usize) -> Covered {
    let (from_eye, corner) = (body.to_eye.inverse(), body.shape.corners(face)[0]);
    let (sight, slack) = match world.eye.is_orthographic {
        true => (from_eye.matrix3.z_axis, 0.0),
        false => {
            (from_eye.translation - corner, from_eye.matrix3.abs().to_cols_array().iter().sum::<f64>() * body.slack)
        }
    };
    let (normal, error) = body.shape.face_normal(face);
    let size = world.eye.focal * body.to_eye.matrix3.x_axis.length() * body.shape.radius();
    let error = error
        + 0.002
        + (body.matrix_error() + body.grain / size) * body.distortion()
        + (slack + 0.001) / sight.length();
    let cosine = normal.dot(sight.normalize());
    Between { low: cosine > error, high: cosine >= -error || !(cosine + error).is_finite() }
}

struct Edge {
    ends: [usize; 2],
    is_back: Covered,
    is_drawn: Covered,
    /// How far it may be brought forward.
    lift: f64,
}

fn edges(world: &World<'_>, body: &Body, lines: &Lines) -> Vec<Edge> {
    let shape = &body.shape;
    let listed = shape.edges.iter().enumerate().map(|(at, &ends)| (ends, shape.edge_faces.get(at).copied()));
    let sides = shape
        .triangles
        .iter()
        .enumerate()
        .filter(|_| shape.edges.is_empty())
        .flat_map(|(face, &[a, b, c])| [[a, b], [b, c], [c, a]].map(|ends| (ends, Some([Shape::NO_FACE, face]))));
    let edge = |(ends, faces): ([usize; 2], Option<[usize; 2]>)| {
        let existing = faces.into_iter().flatten().filter(|&face| face != Shape::NO_FACE);
        let turns = Vec::from_iter(existing.clone().map(|face| faces_eye(world, body, face)));
        let is_inner = matches!(turns[..], [a, b] if a.low && b.low || !a.high && !b.high);
        let is_side = |face: usize| ends[0] != ends[1] && ends.iter().all(|end| shape.triangles[face].contains(end));
        let lifts = existing.filter(|_| !is_inner && body.look.surface.is_some());
        let lift =
            lifts.map(|face| if is_side(face) { lift(world, body, face) } else { f64::INFINITY }).fold(0.0, f64::max);
        let has_back = !(turns.is_empty() || shape.two_sided && body.look.surface.is_some());
        let is_back = Between {
            low: has_back && turns.iter().all(|turn| !turn.high),
            high: has_back && turns.iter().all(|turn| !turn.low),
        };
        let is_drawn = match turns[..] {
            [a, b] if lines.outline && faces.is_some_and(|[first, second]| first < second) => {
                Between { low: a.low && !b.high || b.low && !a.high, high: a.high && !b.low || b.high && !a.low }
            }
            _ => Between::exactly(true),
        };
        Edge { ends, is_back, is_drawn, lift }
    };
    listed.chain(sides).map(edge).collect()
}

/// A surface's opacity and the mesh's colours do not apply to the strokes on it.
fn stroke_opacity(body: &Body) -> f64 {
    if body.look.surface.is_some() { 1.0 } else { body.look.opacity.into() }
}

fn stroke_tint(world: &World<'_>, body: &Body, color: Color, [a, b]: [usize; 2]) -> Tint {
    let colors = &body.shape.vertex_colors;
    world.panel.stroke_tint(match colors.is_empty() || body.look.surface.is_some() {
        true => Tint::exactly(rgb(color)),
        false => Tint::exactly(rgb(color) * (colors[a] + colors[b]) / 510.0).widened(1.5),
    })
}

/// Back edges come first, so that the others cross in front of them.
pub fn cast_lines(world: &World<'_>, object: usize, lines: &Lines, visit: &mut dyn FnMut(Point, Mark)) {
    let (body, look) = (&world.bodies[object], &world.bodies[object].look);
    let hides_by_default = lines.outline || look.surface == Some(Surface::Blank);
    let back_opacity = match lines.back.unwrap_or(if hides_by_default { BackEdges::Hidden } else { BackEdges::Shown }) {
        BackEdges::Shown => None,
        BackEdges::Dimmed(opacity) => Some(real(opacity)),
        // Dots and translucent surfaces show what would be hidden.
        BackEdges::Hidden if lines.dotted || look.surface.is_some() && look.opacity < 1.0 => Some(stroke_opacity(body)),
        BackEdges::Hidden => Some(0.0),
    };
    let edges = edges(world, body, lines);
    for (at_back, opacity) in [(true, back_opacity.unwrap_or(0.0)), (false, stroke_opacity(body))] {
        for edge in edges.iter().filter(|_| opacity > 0.0) {
            let is_back = if back_opacity.is_some() { edge.is_back } else { Between::exactly(false) };
            let is_now = if at_back { is_back } else { Between { low: !is_back.high, high: !is_back.low } };
            let is_drawn = both(is_now, edge.is_drawn);
            if is_drawn.high {
                cast_line(world, object, lines, edge.ends, &mut |pixel, mark| {
                    let opacity = mark.opacity.map(|coverage| coverage * opacity);
                    let closeness = Between { high: mark.closeness.high + edge.lift, ..mark.closeness };
                    visit(pixel, Mark { opacity, closeness, is_optional: mark.is_optional || !is_drawn.low, ..mark });
                });
            }
        }
    }
}

fn cast_line(world: &World<'_>, object: usize, lines: &Lines, ends: [usize; 2], visit: &mut dyn FnMut(Point, Mark)) {
    let (eye, body, width) = (&world.eye, &world.bodies[object], f64::from(lines.width));
    let mut visible = eye.on_screen(&body.patch(ends), body.margin());
    visible.0.sort_by(|a, b| a.weights.y.total_cmp(&b.weights.y));
    let (Some(a), Some(b)) = (visible.0.first(), visible.0.last()) else { return };
    let (blur, is_smooth) = (body.blur(eye, a.distance.min(b.distance)), world.is_antialiased(body));
    let (start, run) = (a.place(), b.place() - a.place());
    let thin = if a.weights.y == 0.0 && b.weights.y == 1.0 { thin_coverage } else { cut_thin_coverage };
    let closeness = |amount: f64| {
        eye.closeness(a.distance) + (eye.closeness(b.distance) - eye.closeness(a.distance)) * amount.clamp(0.0, 1.0)
    };
    for (pixel, center) in eye.pixels_near(&visible, width / 2.0 + 1.0 + 5.0 * blur) {
        let amount = ((center - start).dot(run) / run.length_squared().max(1e-18)).clamp(0.0, 1.0);
        let spine = start + run * amount;
        let covered = match width > 1.0 || is_smooth {
            _ if spine.distance(center) > width / 2.0 + 1.0 + 2.0 * blur => continue,
            true => round_coverage(spine.distance(center), width, is_smooth, blur),
            // Its points are half a subpixel on from its ends, and gain a small error with each step.
            false => coverage(thin([start, start + run].map(|end| end + 1.0 / 32.0), center, blur + 0.01)),
        };
        if covered.high > 0.0 {
            // A pixel takes the depth of some point of the line that is within it.
            let stray = (1.1 + 2.0 * blur) / run.length().max(1e-9);
            let distance = Between::all([amount - stray, amount + stray].map(|at| eye.distance(closeness(at))));
            let mark = mark(world, object, ends, lines.color, covered, distance);
            visit(pixel, Mark { is_dotted_if_hidden: lines.dotted, spine: spine.extend(closeness(amount)), ..mark });
        }
    }
}

fn mark(world: &World<'_>, object: usize, ends: [usize; 2], color: Color, covered: Between, distance: Between) -> Mark {
    let body = &world.bodies[object];
    let distance = distance.widened(body.slack);
    Mark {
        object: Some(object),
        ends: ends.map(|index| body.shape.positions[index]),
        tint: stroke_tint(world, body, color, ends),
        opacity: if covered.high == 1.0 && covered.low == 0.0 && !world.is_antialiased(body) {
            Between::exactly(1.0)
        } else {
            covered
        },
        is_optional: covered.low == 0.0,
        is_dotted_if_hidden: false,
        closeness: world.closeness(distance),
        spine: DVec3::NAN,
    }
}

pub fn cast_dots(world: &World<'_>, object: usize, dots: &Dots, visit: &mut dyn FnMut(Point, Mark)) {
    let (eye, body) = (&world.eye, &world.bodies[object]);
    for index in 0..body.seen.len() {
        let visible = eye.on_screen(&body.patch([index]), body.margin());
        let Some(seen) = visible.0.first() else { continue };
        let (near_size, (far_size, far_opacity)) =
            (dots.size.unwrap_or(1.0), dots.far.unwrap_or((dots.size.unwrap_or(1.0), 1.0)));
        let through = |Between { low, high }: Between| {
            [-2.0, 2.0].map(|error| (seen.distance + error * body.slack - low) / (high - low))
        };
        let farness =
            Between::all([body.sphere, body.roomy_sphere].into_iter().flat_map(through)).widened(0.01).share();
        let between = |near: f32, far: f32| {
            Between::all([farness.low, farness.high].map(|at| f64::from(near) + f64::from(far - near) * at))
        };
        let (size, opacity) = (between(near_size, far_size), between(1.0, far_opacity));
        let blur = body.blur(eye, seen.distance);
        let edge_blur = blur + if dots.size.is_some() || dots.far.is_some() { 0.07 } else { 0.0 };
        let is_smooth = world.is_antialiased(body);
        for (pixel, center) in eye.pixels_near(&visible, size.high / 2.0 + 1.0 + 2.0 * blur) {
            let offset = center - seen.place();
            let square = |size| coverage(within(offset.abs().max_element(), size / 2.0, edge_blur));
            let at_size = |size: f64| match dots.round && dots.size.is_some() {
                // A disc this small could fall between pixel centres, so it is drawn as a square.
                true if size < 1.6 && !is_smooth => Between { low: square(size / 1.5).low, high: square(size).high },
                true => round_coverage(offset.length(), size, is_smooth, blur),
                false => square(size),
            };
            let covered = Between { low: at_size(size.low).low, high: at_size(size.high).high };
            if covered.high > 0.0 {
                let mut mark = mark(world, object, [index; 2], dots.color, covered, Between::exactly(seen.distance));
                mark.spine = seen.place().extend(eye.closeness(seen.distance));
                // Away from its middle, a steep face can rise above it.
                if offset.abs().max_element() > 0.75 {
                    (mark.ends, mark.spine) = ([DVec3::NAN; 2], DVec3::NAN);
                }
                // A dot stands out of what meets in it by up to twice its size.
                mark.closeness.high += 2.1 * size.high * eye.pixel_depth(mark.closeness.high);
                mark.opacity = mark.opacity.times(opacity).map(|opacity| opacity * stroke_opacity(body));
                visit(pixel, mark);
            }
        }
    }
}

pub fn cast_label(world: &World<'_>, tag: &Tag, visit: &mut dyn FnMut(Point, Mark)) {
    let (eye, area) = (&world.eye, tag.area);
    let (origin, closeness, blur) = match tag.anchor.map(real_vector) {
        None => (DVec2::splat(0.5), Between::exactly(f64::INFINITY), 0.0),
        Some(anchor) => {
            let (seen, slack) = (eye.see(anchor), eye.slack(anchor));
            if seen.homogeneous.z <= 0.0 {
                return;
            }
            // A label stands two pixels' width out of the surface that it is on.
            let mut closeness = world.closeness(Between::exactly(seen.distance).widened(slack));
            // One that is behind everything counts as being at the back of the scene.
            let back = Between::all(
                world
                    .bodies
                    .iter()
                    .map(|body| body.sphere.high.min(body.roomy_sphere.high))
                    .filter(|&far| far > 0.0 || eye.is_orthographic),
            )
            .low;
            closeness.high = closeness.high.max(eye.closeness(back));
            closeness.high += 2.1 * eye.pixel_depth(closeness.high);
            (seen.place(), closeness, eye.blur(slack, seen.distance))
        }
    };
    let half = DVec2::new(area.size.width.into(), area.size.height.into()) / 2.0;
    let middle = origin - 0.5 + DVec2::new(area.top_left.x.into(), area.top_left.y.into()) + half;
    let spot = Patch::new([super::Seen { homogeneous: middle.extend(1.0), distance: 0.0, weights: DVec3::X }]);
    for (pixel, center) in eye.pixels_near(&spot, half.max_element() + blur) {
        let covered = both(within(center.x - middle.x, half.x, blur), within(center.y - middle.y, half.y, blur));
        if covered.high {
            let mark = Mark {
                object: None,
                ends: [DVec3::NAN; 2],
                tint: world.panel.label_tint(tag.color),
                opacity: Between::exactly(1.0),
                is_optional: !covered.low,
                is_dotted_if_hidden: false,
                closeness,
                spine: DVec3::NAN,
            };
            visit(pixel, mark);
        }
    }
}
