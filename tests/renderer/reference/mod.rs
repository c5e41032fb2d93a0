//! A second renderer, in double precision, that works by casting rays and shares no code with the library.
//!
//! It does not give one picture. For each pixel it gives every colour that is right, given how finely the library
//! says that it rounds: a ray becomes a beam a fraction of a pixel wide, and a depth or a colour becomes an
//! interval. Each allowance is explained where it is made. A picture passes only if every pixel does.

mod between;
mod faces;
mod layers;
mod light;
mod panel;
mod shape;
mod space;
mod strokes;

pub use between::rgb;
use between::{Between, Tint};
use faces::Facet;
use layers::{Layers, Top};
use light::{Lights, Lit};
pub use panel::{DITHER, Stock};
use panel::{Panel, luma};
use shape::Image;
pub use shape::Shape;
use space::{Body, Eye, Patch, Seen};
use strokes::Mark;

use crate::support::{Screen, Stage};
use embedded_graphics::prelude::*;
use glam::DVec3;
use mote3d::Hit;

/// Sixteen bits of depth span the scene. Dividing for a vertex's depth can be 25 steps out, and interpolating it 5.
const DEPTH_STEPS_OF_ERROR: f64 = 30.0;

/// Where a vertex may be more than this many pixels out, the picture is not defined.
const MOST_BLUR: f64 = 1.0;

/// The roundings of a vertex are seldom all at their worst. Random scenes allow for that; chosen ones are held to
/// this share of it.
pub const STRICT: f64 = 0.4;
pub const WORST_CASE: f64 = 1.0;

/// A stage in doubles.
struct World<'a> {
    stage: &'a Stage<'a>,
    panel: Panel,
    eye: Eye,
    lights: Lights,
    bodies: Vec<Body>,
    background: DVec3,
    /// The greatest closeness that the depth buffer may be fitted to, and the closeness between its values.
    front: f64,
    depth_step: f64,
}

impl<'a> World<'a> {
    fn new(stage: &'a Stage<'a>, panel: Panel, leniency: f64) -> Option<Self> {
        let eye = Eye::new(stage, leniency);
        let bodies = Vec::from_iter(stage.things.iter().map(|thing| Body::new(thing, &eye)));
        let spheres = Between::all(bodies.iter().flat_map(|body| [body.roomy_sphere.low, body.roomy_sphere.high]));
        let mut near = spheres.low;
        let mut nearest = f64::INFINITY;
        for body in &bodies {
            let own = body.nearest(&eye);
            nearest = nearest.min(own);
            if body.blur(&eye, own) > MOST_BLUR || !body.is_representable {
                return None;
            }
        }
        let (front, depth_step) = if eye.is_orthographic {
            (-near, (spheres.high - near).max(eye.middle().y / eye.focal / 128.0) / 63488.0)
        } else {
            // Where a sphere comes close to the camera, the range starts at what is really in view.
            if near < spheres.high / 15.0 {
                near = nearest.min(spheres.high) / 17.0;
            }
            // Sixteen bits cannot span more than this.
            if nearest < spheres.high / 16384.0 {
                return None;
            }
            (1.0 / near, (1.0 / near - 1.0 / spheres.high).max(1.0 / near / 256.0).abs() / 63488.0)
        };
        let (lights, background) = (Lights::new(stage, &eye), panel.plain(stage.background));
        Some(Self { stage, panel, eye, lights, bodies, background, front, depth_step })
    }

    /// What the depth buffer may hold for something at these distances.
    fn closeness(&self, distance: Between) -> Between {
        Between::all([distance.low, distance.high].map(|distance| self.eye.closeness(distance)))
            .widened(DEPTH_STEPS_OF_ERROR * self.depth_step)
    }

    /// From 0 to 1, in 32 levels.
    fn fog(&self, distance: Between) -> Between {
        self.stage.fog.map_or(Between::exactly(0.0), |(start, end)| {
            distance.map(|distance| (distance - f64::from(start)) / f64::from(end - start)).widened(1.0 / 60.0).share()
        })
    }

    /// Whether a vertex is surely drawn as it is: anything off the screen may be cut.
    fn is_unclipped(&self, body: &Body, seen: &Seen) -> bool {
        !self.eye.on_screen(&Patch::new([*seen]), 0.0).0.is_empty() && seen.homogeneous.z > body.slack
    }

    fn is_antialiased(&self, body: &Body) -> bool {
        body.look.antialiased && self.panel != Panel::OneBit
    }

    /// What lands on each pixel, row by row.
    fn layers(&self) -> Vec<Layers> {
        let Size { width, height } = self.stage.size;
        let mut layers = Vec::from_iter((0..width * height).map(|_| Layers::default()));
        let index = |pixel: Point| pixel.y as usize * width as usize + pixel.x as usize;
        for (object, body) in self.bodies.iter().enumerate() {
            for face in (0..body.shape.triangles.len()).filter(|_| body.look.surface.is_some()) {
                faces::cast(self, object, face, |pixel, facet| {
                    let Layers { opaque, translucent, .. } = &mut layers[index(pixel)];
                    if body.look.opacity < 1.0 { translucent } else { opaque }.push(facet);
                });
            }
            let mut add = |pixel: Point, mark: Mark| layers[index(pixel)].strokes.push(mark);
            body.look.lines.inspect(|lines| strokes::cast_lines(self, object, lines, &mut add));
            body.look.dots.inspect(|dots| strokes::cast_dots(self, object, dots, &mut add));
        }
        for tag in &self.stage.tags {
            strokes::cast_label(self, tag, &mut |pixel, mark| layers[index(pixel)].labels.push(mark));
        }
        layers
    }
}

/// How a picture compares with the reference.
pub struct Verdict {
    /// Each wrong pixel, with what it is and what it should be.
    pub faults: Vec<(Point, String)>,
    /// The pixels that may differ from the background.
    pub drawn: usize,
    /// Those of them that surely do, and for which the right colours are all much alike.
    pub pinned: usize,
}

/// `None` if the stage is beyond what the library's number formats can place to a pixel.
pub fn judge<C: Stock>(stage: &Stage<'_>, picture: &Screen<C>, leniency: f64) -> Option<Verdict> {
    let world = World::new(stage, C::PANEL, leniency)?;
    Some(judge_colors(&world, &mut picture.points().map(|pixel| (pixel, rgb(picture.color(pixel))))))
}

fn judge_colors(world: &World<'_>, pixels: &mut dyn Iterator<Item = (Point, DVec3)>) -> Verdict {
    let panel = world.panel;
    let mut verdict = Verdict { faults: Vec::new(), drawn: 0, pinned: 0 };
    for ((pixel, color), layers) in pixels.zip(world.layers()) {
        let outcomes = layers.outcomes(world);
        let right = Vec::from_iter(outcomes.iter().map(|outcome| panel.shown(outcome.tint, pixel)));
        // The picture's levels were widened to whole bytes.
        if !right.iter().any(|tint| color.cmpgt(tint.low - 0.75).all() && color.cmplt(tint.high + 0.75).all()) {
            let right = Vec::from_iter(right.iter().map(|tint| format!("{:.0} to {:.0}", tint.low, tint.high)));
            verdict.faults.push((pixel, format!("{pixel} is {color}, not {}", right.join(" or "))));
        }
        let all = outcomes.iter().map(|outcome| outcome.tint).reduce(Tint::joined).unwrap();
        if all != panel.stored(Tint::exactly(world.background)) {
            verdict.drawn += 1;
            verdict.pinned += usize::from((all.high - all.low).max_element() < 64.0);
        }
    }
    verdict
}

impl Verdict {
    /// Shows the picture, with an X on each wrong pixel, if there are any.
    #[track_caller]
    pub fn assert_right<C: Stock>(&self, picture: &Screen<C>) {
        if self.faults.is_empty() {
            return;
        }
        let mut sketch = String::new();
        for pixel in picture.points() {
            sketch.extend((pixel.x == 0).then_some('\n'));
            let shade = b" .:-=+*#"[(rgb(picture.color(pixel)).max_element() / 32.0) as usize];
            sketch.push(if self.faults.iter().any(|(at, _)| *at == pixel) { 'X' } else { shade.into() });
        }
        let first = Vec::from_iter(self.faults.iter().take(5).map(|(_, fault)| fault.as_str())).join("\n");
        panic!("{sketch}\n{} wrong pixels on {:?}:\n{first}", self.faults.len(), C::PANEL);
    }
}

/// Draws a stage and checks every pixel. So that this cannot pass idly, the reference must leave little choice for
/// at least 40 pixels, and for a quarter of those that are drawn.
#[track_caller]
pub fn assert_matches<C: Stock>(stage: &Stage<'_>) -> Screen<C> {
    let picture = stage.draw::<C>();
    let verdict = judge(stage, &picture, STRICT).expect("the reference is not defined for this stage");
    verdict.assert_right(&picture);
    let Verdict { drawn, pinned, .. } = verdict;
    assert!(pinned >= (drawn / 4).max(40), "the reference pins only {pinned} of {drawn} pixels on {:?}", C::PANEL);
    picture
}

/// For each pixel, row by row, what picking it may rightly give, if every object is opaque.
pub fn hits(stage: &Stage<'_>) -> Vec<Vec<Option<Hit>>> {
    let world =
        World::new(stage, Panel::Rgb(255.0, 255.0), STRICT).expect("the reference is not defined for this stage");
    let hits = |layers: &Layers| {
        Vec::from_iter(layers.outcomes(&world).iter().map(|outcome| match outcome.top {
            Top::Face(at) => Some(Hit { object: layers.opaque[at].object, face: layers.opaque[at].face }),
            _ => None,
        }))
    };
    world.layers().iter().map(hits).collect()
}
