//! Random styles, scenes and buffers.

use super::{
    models::{Model, model},
    numbers::{Reach, color, lens, parent, place, pose, rotation, setting, vector},
};
use crate::support::{Dots, Lamp, Lines, Look, Stage, Surface, Tag, Thing, real_vector, ways::Plan};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use mote3d::{BackEdges, Fixed, Mat4, Pose, Vec3};
use proptest::{bool::weighted as chance, collection::vec, option::weighted, prelude::*};

#[derive(Clone, Debug)]
pub struct Case {
    things: Vec<(Model, Pose, Option<Mat4>, Look)>,
    /// All but the things.
    setting: Stage<'static>,
    pub origin: Point,
    pub plan: Plan,
}

impl Case {
    pub fn stage(&self) -> Stage<'_> {
        let things =
            self.things.iter().map(|&(ref model, pose, parent, look)| Thing { mesh: model.mesh(), pose, parent, look });
        Stage { things: things.collect(), ..self.setting.clone() }
    }
}

/// Widths count sixteenths of a pixel.
fn width(reach: Reach) -> BoxedStrategy<f32> {
    match reach {
        Reach::Everyday => (16..100u8).prop_map(|steps| f32::from(steps) / 16.0).boxed(),
        Reach::Extreme => prop_oneof![4 => width(Reach::Everyday), 1 => (1..=255u8).prop_map(f32::from)].boxed(),
        Reach::Faulty => setting(1.0..8.0, reach),
    }
}

fn lines(reach: Reach) -> impl Strategy<Value = Lines> {
    let dimmed = setting(0.1..0.9, reach).prop_map(|opacity| BackEdges::Dimmed(Fixed::from(opacity)));
    let back = prop_oneof![Just(BackEdges::Shown), Just(BackEdges::Hidden), dimmed];
    (color(), chance(0.3), weighted(0.3, width(reach)), weighted(0.3, back), chance(0.15)).prop_map(
        |(color, outline, width, back, dotted)| Lines { color, outline, width: width.unwrap_or(1.0), back, dotted },
    )
}

fn dots(reach: Reach) -> impl Strategy<Value = Dots> {
    (color(), weighted(0.6, width(reach)), any::<bool>(), weighted(0.3, (width(reach), setting(0.0..1.0, reach))))
        .prop_map(|(color, size, round, far)| Dots { color, size, round, far })
}

fn look(reach: Reach) -> impl Strategy<Value = Look> {
    let surface = (0..6usize, color()).prop_map(|(kind, color)| {
        use Surface::*;
        [Unlit(color), Flat(color), Smooth(color), Blank, Textured, TexturedUnlit][kind]
    });
    let strokes = (lines(reach), chance(0.3), weighted(0.2, dots(reach)));
    let options =
        (weighted(0.2, setting(0.0..0.99, reach)), weighted(0.15, setting(0.01..1.0, reach)), [chance(0.15); 2]);
    (weighted(0.75, surface), strokes, options).prop_map(|(surface, (lines, has_lines, dots), options)| {
        let (opacity, specular, [dithered, antialiased]) = options;
        let needs_lines = surface == Some(Surface::Blank) || surface.is_none() && dots.is_none();
        let (opacity, specular) = (opacity.unwrap_or(1.0), specular.unwrap_or(0.0));
        Look {
            surface,
            lines: (has_lines || needs_lines).then_some(lines),
            dots,
            opacity,
            specular,
            dithered,
            antialiased,
        }
    })
}

/// Small, so that cases are quick; now and then as long as the library allows, or longer.
fn size(reach: Reach) -> impl Strategy<Value = Size> {
    let least = u32::from(reach < Reach::Faulty);
    prop_oneof![
        30 => (8..36u32, 8..28u32),
        2 => (least..4, least..4),
        1 => (1000..=1024u32, least..3),
        1 => (least..3, 1000..=1024u32),
    ]
    .prop_map(Size::from)
}

fn tag(reach: Reach) -> impl Strategy<Value = Tag> {
    let corner = (-9..20, -9..20).prop_map(Point::from);
    (weighted(0.7, place(2.0, reach)), corner, (1..9u32, 1..9u32), color())
        .prop_map(|(anchor, corner, size, color)| Tag { anchor, area: Rectangle::new(corner, size.into()), color })
}

fn surroundings(reach: Reach) -> impl Strategy<Value = Stage<'static>> {
    let lamp = (place(1.0, reach), setting(0.0..1.0, reach), any::<bool>())
        .prop_map(|(towards, strength, follows_camera)| Lamp { towards, strength, follows_camera });
    let fog = (setting(-1.0..4.0, reach), setting(0.5..6.0, reach)).prop_map(|(start, length)| (start, start + length));
    let camera = (lens(reach), place(4.0, reach), rotation(reach), weighted(0.7, vector(0.5)));
    let lighting = weighted(0.4, (setting(0.0..1.0, reach), vec(lamp, 0..=4)));
    (size(reach), camera, color(), lighting, weighted(0.15, fog), weighted(0.15, vec(tag(reach), 1..3))).prop_map(
        |(size, (lens, eye, facing, target), background, lighting, fog, tags)| {
            let (things, tags) = (Vec::new(), tags.unwrap_or_default());
            let stage = Stage { size, lens, eye, facing, things, background, lighting, fog, tags };
            target.map_or(stage.clone(), |target| stage.seen_from(eye, target))
        },
    )
}

pub fn case(reach: Reach) -> impl Strategy<Value = Case> {
    let things = vec((model(reach), pose(reach), parent(reach), look(reach)), 1..4);
    let cache_words = prop_oneof![Just(0), 0..200usize, Just(2000)];
    let plan = (1..20u32, 1..20u32, cache_words, -6..7).prop_map(|(rows, depth_rows, cache_words, stride)| Plan {
        rows,
        depth_rows,
        cache_words,
        stride,
    });
    let origin = prop_oneof![(-9..9, -9..9), (-1_000_000..1_000_000, -1_000_000..1_000_000)].prop_map(Point::from);
    (things, surroundings(reach), origin, plan, 0..8).prop_map(move |(things, mut setting, origin, plan, viewpoint)| {
        // A camera placed by chance would seldom see a tiny or a distant object, or sit on one of its vertices.
        let (model, pose, parent, _) = &things[0];
        let matrix = parent.unwrap_or_default() * pose.matrix();
        match (viewpoint, model.mesh().positions().first()) {
            (7, Some(vertex)) => setting.eye = matrix.transform_point(vertex.to_vec3()),
            (4..7, _) if reach > Reach::Everyday => {
                let size = real_vector(matrix.transform_vector(Vec3::ONE)).length() as f32;
                setting.eye =
                    matrix.transform_point(Vec3::ZERO) + setting.facing * Vec3::Z * (size * (viewpoint - 3) as f32);
            }
            _ => {}
        }
        Case { things, setting, origin, plan }
    })
}
