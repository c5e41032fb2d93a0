//! Putting one pixel together, in the documented order: opaque faces, strokes, fog, translucent faces from far to near,
//! and labels. Wherever rounding could decide between two outcomes, both are kept.

use super::{Between, Facet, Mark, Panel, Tint, World, luma};
use glam::DVec3;

/// Everything that may land on a pixel.
#[derive(Default)]
pub struct Layers {
    pub opaque: Vec<Facet>,
    pub strokes: Vec<Mark>,
    pub translucent: Vec<Facet>,
    pub labels: Vec<Mark>,
}

/// One way that a pixel may turn out.
#[derive(Clone, Copy, PartialEq)]
pub struct Outcome {
    pub tint: Tint,
    closeness: Between,
    /// The closeness that fog goes by.
    haze: Between,
    pub top: Top,
}

/// What last set the depth.
#[derive(Clone, Copy, PartialEq)]
pub enum Top {
    Background,
    /// With its place among the pixel's opaque faces.
    Face(usize),
    /// With its object.
    Stroke(Option<usize>),
}

impl Layers {
    pub fn outcomes(&self, world: &World<'_>) -> Vec<Outcome> {
        let mut outcomes = self.nearest_faces(world);
        for mark in &self.strokes {
            outcomes = each(outcomes, |under, next| self.stroke(world, mark, under, next));
        }
        outcomes.iter_mut().for_each(|outcome| outcome.tint = fogged(world, outcome.tint, outcome.haze));
        for (facet, tint) in self.far_to_near(world) {
            outcomes = each(outcomes, |under, next| veil(world, facet, tint, under, next));
        }
        if self.has_veils_in_either_order(world) {
            // Each blend rounds, so the other order can end one level away.
            outcomes.iter_mut().for_each(|outcome| outcome.tint = world.panel.stored(outcome.tint.widened(1.0)));
        }
        for mark in &self.labels {
            outcomes = each(outcomes, |under, next| self.stroke(world, mark, under, next));
        }
        outcomes
    }

    /// Nothing with less closeness than this shows: there is surely a surface in front of it.
    fn backstop(&self) -> Option<f64> {
        let solid = || self.opaque.iter().filter(|facet| facet.is_solid);
        let stops = solid().filter_map(|facet| {
            if facet.edges.is_empty() {
                return Some(facet.closeness.low);
            }
            // Faces whose edges here all pair off leave no crack between them, however their corners are rounded.
            let is_kin = |other: &&Facet| (other.object, other.is_back) == (facet.object, facet.is_back);
            let sheet = || solid().filter(is_kin).filter(|other| !other.edges.is_empty());
            let count = |wanted| sheet().flat_map(|facet| &facet.edges).filter(|&&edge| edge == wanted).count();
            let is_sealed = sheet().flat_map(|facet| &facet.edges).all(|&[a, b]| count([a, b]) == count([b, a]));
            is_sealed.then(|| Between::all(sheet().map(|facet| facet.closeness.low)).low)
        });
        stops.reduce(f64::max)
    }

    fn nearest_faces(&self, world: &World<'_>) -> Vec<Outcome> {
        let backstop = self.backstop();
        let (tint, closeness) = (Tint::exactly(world.background), Between::exactly(f64::NEG_INFINITY));
        let background = Outcome { tint: world.panel.stored(tint), closeness, haze: closeness, top: Top::Background };
        let mut outcomes = Vec::from_iter(backstop.is_none().then_some(background));
        for (at, facet) in self.opaque.iter().enumerate() {
            // A convex mesh on its own has no depth test, to hide a sliver at its back that rounding turns round.
            let is_untested =
                facet.is_back && matches!(&world.bodies[..], [body] if body.shape.convex && !body.shape.two_sided);
            if is_untested || backstop.is_none_or(|backstop| facet.closeness.high >= backstop) {
                outcomes.extend(facet.tints.iter().map(|&tint| Outcome {
                    tint: world.panel.stored(tint),
                    haze: facet.closeness,
                    closeness: facet.closeness,
                    top: Top::Face(at),
                }));
            }
        }
        outcomes
    }

    fn stroke(&self, world: &World<'_>, mark: &Mark, under: Outcome, next: &mut Vec<Outcome>) {
        let (mut may_show, mut may_hide) =
            (mark.closeness.high >= under.closeness.low, mark.closeness.low < under.closeness.high);
        match (under.top, mark.object) {
            (Top::Face(at), Some(_)) => may_hide &= !lies_on(world, mark, &self.opaque[at]),
            // Where strokes mostly look alike the renderer spares itself the depth test, and the later one shows.
            (Top::Stroke(other), Some(object)) => {
                let is_one_color = world.bodies[object].shape.vertex_colors.is_empty();
                may_show |= world.panel == Panel::OneBit || other == mark.object && is_one_color;
            }
            // Labels beyond the ends of the depth range count as being there.
            (Top::Stroke(None), None) => may_show = true,
            // On one bit, lines alone have no depth.
            (Top::Stroke(Some(_)), None) => may_show |= world.panel == Panel::OneBit,
            _ => {}
        }
        let tint = world.panel.stored(mark.tint);
        // A stroke that hides nothing takes the fog of what is behind it, or failing that, keeps 7 bits of its depth.
        let Between { low, high } = mark.closeness.widened(256.0 * world.depth_step);
        let own = Between { low: low.max(under.haze.low), high: high.max(under.haze.high) };
        let stained = Outcome { haze: if under.top == Top::Background { own } else { under.haze }, ..under };
        // One bit shows opacity as a pattern of dots.
        let is_dots = world.panel == Panel::OneBit && mark.opacity.low < 1.0;
        if may_hide || mark.is_optional || is_dots {
            next.push(under);
        }
        if may_hide && mark.is_dotted_if_hidden || may_show && is_dots {
            next.push(Outcome { tint, ..stained });
        }
        if may_show && (mark.opacity.high > 0.99 || is_dots) {
            next.push(Outcome { tint, closeness: mark.closeness, haze: mark.closeness, top: Top::Stroke(mark.object) });
        }
        if may_show && mark.opacity.low < 1.0 && !is_dots {
            next.push(Outcome { tint: blended(world, under.tint, tint, mark.opacity), ..stained });
        }
    }

    /// Whether faces of different opacities may be blended in either order.
    fn has_veils_in_either_order(&self, world: &World<'_>) -> bool {
        let opacity = |facet: &Facet| world.bodies[facet.object].look.opacity;
        let mut pairs = self.translucent.iter().flat_map(|a| self.translucent.iter().map(move |b| (a, b)));
        pairs.any(|(a, b)| opacity(a) != opacity(b) && extent(world, a).overlaps(extent(world, b)))
    }

    /// Faces are sorted as wholes, so where the distances of two overlap, either may come first. The faces of one
    /// convex mesh are always in order.
    fn far_to_near(&self, world: &World<'_>) -> Vec<(&Facet, Option<Tint>)> {
        let mut facets = Vec::from_iter(&self.translucent);
        facets.sort_by(|a, b| (b.distance.low + b.distance.high).total_cmp(&(a.distance.low + a.distance.high)));
        let may_swap = |a: &Facet, b: &Facet| match a.object == b.object && world.bodies[a.object].shape.convex {
            true => a.distance.overlaps(b.distance),
            false => extent(world, a).overlaps(extent(world, b)),
        };
        let tint = |facet: &Facet| {
            let rivals = self.translucent.iter().filter(|other| may_swap(facet, other));
            rivals.flat_map(|other| other.tints.iter().copied()).reduce(Tint::joined)
        };
        facets.into_iter().map(|facet| (facet, tint(facet))).collect()
    }
}

/// Takes each outcome on to those that may follow it. When they grow too many, like ones are merged.
fn each(outcomes: Vec<Outcome>, step: impl Fn(Outcome, &mut Vec<Outcome>)) -> Vec<Outcome> {
    let (mut next, mut kept) = (Vec::new(), Vec::<Outcome>::new());
    outcomes.into_iter().for_each(|under| step(under, &mut next));
    let is_crowded = next.len() > 16;
    for outcome in next {
        match kept.iter_mut().find(|other| other.top == outcome.top && (is_crowded || other.tint == outcome.tint)) {
            Some(other) => {
                other.tint = other.tint.joined(outcome.tint);
                let joined = |a: Between, b: Between| Between::all([a.low, a.high, b.low, b.high]);
                (other.closeness, other.haze) =
                    (joined(other.closeness, outcome.closeness), joined(other.haze, outcome.haze));
            }
            None => kept.push(outcome),
        }
    }
    kept
}

/// A face never hides its own edges and corners, nor any other stroke of its object that is not behind its plane.
fn lies_on(world: &World<'_>, mark: &Mark, facet: &Facet) -> bool {
    let corners = world.bodies[facet.object].shape.corners(facet.face);
    let is_clear = facet.plane.dot(mark.spine.with_z(1.0)) <= mark.spine.z;
    mark.object == Some(facet.object) && (mark.ends.iter().all(|end| corners.contains(end)) || is_clear)
}

/// The distances that a translucent face may be sorted by.
fn extent(world: &World<'_>, facet: &Facet) -> Between {
    let body = &world.bodies[facet.object];
    let own = body.patch(body.shape.triangles[facet.face]).range(|seen| seen.distance);
    let reach = body.roomy_sphere.high - body.roomy_sphere.low;
    if body.shape.convex { body.roomy_sphere } else { own }.widened(body.slack + reach / 256.0)
}

fn veil(world: &World<'_>, facet: &Facet, tint: Option<Tint>, under: Outcome, next: &mut Vec<Outcome>) {
    if !facet.is_solid || !facet.edges.is_empty() || facet.closeness.low < under.closeness.high {
        next.push(under);
    }
    if let Some(tint) = tint.filter(|_| facet.closeness.high >= under.closeness.low) {
        // Fog makes a translucent face fade away, as a whole.
        let fog = world.fog(extent(world, facet));
        let opacity = Between { low: 1.0 - fog.high, high: 1.0 - fog.low }
            .map(|clear| clear * f64::from(world.bodies[facet.object].look.opacity));
        next.push(Outcome { tint: blended(world, under.tint, tint, opacity), ..under });
    }
}

fn fogged(world: &World<'_>, tint: Tint, Between { low, high }: Between) -> Tint {
    let fog = world.fog(Between::all([low, high].map(|closeness| world.eye.distance(closeness))));
    if fog.high == 0.0 || high == f64::NEG_INFINITY {
        return tint;
    }
    blended(world, tint, Tint::exactly(world.background), fog)
}

fn blended(world: &World<'_>, under: Tint, over: Tint, opacity: Between) -> Tint {
    // Opacity is rounded to 255ths, perhaps twice, and the mix once.
    let opacity = opacity.widened(1.5 / 255.0).share();
    let mixed = under.mixed(over, opacity);
    if world.panel != Panel::OneBit {
        return world.panel.stored(mixed.widened(1.0));
    }
    // One bit keeps its pattern even by changing only the pixels that the layer decides on its own.
    let [floor, ceiling] = [0.0, 255.0].map(|under| Tint::exactly(DVec3::splat(under)).mixed(over, opacity).map(luma));
    let held = Between {
        low: luma(under.low).max(floor.low).min(ceiling.low),
        high: luma(under.high).max(floor.high).min(ceiling.high),
    };
    mixed.map(luma).map(DVec3::splat).joined(held.map(DVec3::splat)).widened(1.5)
}
