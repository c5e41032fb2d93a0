//! Far more translucent faces than are sorted at once.

use crate::support::{
    Lens, Look, Stage, Thing,
    ways::{Plan, in_strips},
};
use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use mote3d::{Color, Mesh, Position, Vec3};

/// The screen is a grid of cells, each 4 pixels square, and each with this many triangles in front of each other.
const LAYERS: usize = 8;
const COLUMNS: usize = 24;
const ROWS: usize = 12;

/// Layers take turns to belong to two meshes.
fn faces_of(mesh: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..LAYERS).skip(mesh).step_by(2).flat_map(|layer| (0..COLUMNS * ROWS).map(move |cell| (cell, layer)))
}

fn color(layer: usize) -> Color {
    let level = |bit: usize| if layer >> bit & 1 == 1 { 255 } else { 0 };
    Color::new(level(0), level(1), level(2))
}

fn corner(cell: usize) -> Point {
    Point::new((cell % COLUMNS) as i32, (cell / COLUMNS) as i32) * 4
}

/// `nearness` gives the z of a cell's layer.
fn assert_blended_in_order(nearness: impl Fn(usize, usize) -> f32) {
    let parts = [0, 1].map(|mesh| {
        let corners = faces_of(mesh).flat_map(|(cell, layer)| {
            let z = nearness(cell, layer);
            [(0, 0), (0, 4), (4, 0)].map(|offset| {
                let Point { x, y } = corner(cell) + Point::from(offset);
                Position::new(Vec3::new((x - 48) as f32 / 64.0, (24 - y) as f32 / 64.0, z))
            })
        });
        let triangles = (0..faces_of(mesh).count() as u16).map(|face| [0, 1, 2].map(|corner| 3 * face + corner));
        let colors = faces_of(mesh).map(|(_, layer)| color(layer));
        (Vec::from_iter(corners), Vec::from_iter(triangles), Vec::from_iter(colors))
    });
    let things = parts.each_ref().map(|(positions, triangles, colors)| {
        let mesh = Mesh::new(positions).with_triangles(triangles).with_face_colors(colors);
        Thing::new(mesh, Look::unlit(Color::WHITE).with_opacity(0.5))
    });
    let stage = Stage { size: Size::new(96, 48), lens: Lens::Orthographic(0.75), ..Stage::new(things) };

    let full = stage.cache_words();
    for (rows, cache_words) in [(48, full), (7, full), (16, full * 3 / 4), (48, 250), (48, 0)] {
        let picture = in_strips::<Rgb888>(&stage, Plan { rows, depth_rows: rows, cache_words, stride: 1 });
        for cell in 0..COLUMNS * ROWS {
            // Ties stay in the order of the scene.
            let mut layers = [0, 2, 4, 6, 1, 3, 5, 7];
            layers.sort_by(|&a, &b| nearness(cell, a).total_cmp(&nearness(cell, b)));
            let channels = |Color { r, g, b }: Color| [r, g, b].map(f32::from);
            let got = channels(picture.color(corner(cell) + Point::new(1, 1)));
            for (at, got) in got.into_iter().enumerate() {
                let wanted = layers.iter().fold(0.0, |under, &layer| f32::midpoint(under, channels(color(layer))[at]));
                assert!(
                    (got - wanted).abs() <= 2.0,
                    "cell {cell}, {rows} rows, {cache_words} words: {got}, not {wanted}"
                );
            }
        }
    }
}

#[test]
fn layers_that_slope_through_each_other() {
    assert_blended_in_order(|cell, layer| {
        ((cell * (layer + 1) / 5 + 37 * layer) % 100 * 8 + layer) as f32 / 800.0 - 0.5
    });
}

#[test]
fn thin_layers_with_a_wide_gap_between_them() {
    assert_blended_in_order(|cell, layer| {
        (if layer % 3 == 0 { 0.9 } else { -0.9 }) + ((layer + cell / 64) % 8) as f32 / 500.0
    });
}

#[test]
fn layers_all_at_one_distance() {
    assert_blended_in_order(|_, _| 0.0);
}
