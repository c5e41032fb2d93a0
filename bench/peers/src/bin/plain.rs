//! What people write without a 3D library: `f32`, a 3x3 matrix, and embedded-graphics' lines and triangles.
//!
//! `TUNED` swaps libm for micromath, and styled lines for their bare points.
#![no_std]
#![no_main]

use embedded_3dgfx::prelude::Geometry;
use embedded_graphics::{
    pixelcolor::Rgb565,
    prelude::*,
    primitives::{Line, PrimitiveStyle, Triangle},
};
use mote3d_bench_peers::{DISTANCE, LIGHT, models::*, program, screens::*, turn};

type Vector = [f32; 3];

fn dot(a: Vector, b: Vector) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The matrix's rows.
#[inline(always)]
fn rotation<const TUNED: bool>([y, x]: [f32; 2]) -> [Vector; 3] {
    let sin_cos = if TUNED { micromath::F32Ext::sin_cos } else { libm::sincosf };
    let ((sin_y, cos_y), (sin_x, cos_x)) = (sin_cos(y), sin_cos(x));
    [[cos_y, 0.0, sin_y], [sin_x * sin_y, cos_x, -sin_x * cos_y], [-cos_x * sin_y, sin_x, cos_x * cos_y]]
}

/// A vertex's pixel and depth.
#[inline(always)]
fn project<S: Screen>(rows: &[Vector; 3], vertex: Vector) -> (Point, f32) {
    const COT_30_DEGREES: f32 = 1.732_050_8;
    let (middle_x, middle_y) = (S::SIZE.width as f32 / 2.0, S::SIZE.height as f32 / 2.0);
    let (x, y, depth) = (dot(rows[0], vertex), dot(rows[1], vertex), DISTANCE - dot(rows[2], vertex));
    let zoom = middle_y * COT_30_DEGREES / depth;
    (Point::new((middle_x + x * zoom) as i32, (middle_y - y * zoom) as i32), depth)
}

#[inline(never)]
fn wire<const TUNED: bool, const VERTICES: usize>(model: Geometry<'_>) {
    let mut projected = [Point::zero(); VERTICES];
    turn(|screen: &mut Oled, angles| {
        let rows = rotation::<TUNED>(angles);
        for (point, &vertex) in projected.iter_mut().zip(model.vertices) {
            *point = project::<Oled>(&rows, vertex).0;
        }
        for &[from, to] in model.lines {
            let line = Line::new(projected[from], projected[to]);
            let Ok(()) = if TUNED {
                screen.draw_iter(line.points().map(|point| Pixel(point, Rgb565::WHITE)))
            } else {
                line.into_styled(PrimitiveStyle::with_stroke(Rgb565::WHITE, 1)).draw(screen)
            };
        }
    });
}

#[inline(never)]
fn points<const TUNED: bool>() {
    turn(|screen: &mut Oled, angles| {
        let rows = rotation::<TUNED>(angles);
        let pixels = POINTS.vertices.iter().map(|&vertex| Pixel(project::<Oled>(&rows, vertex).0, Rgb565::WHITE));
        let Ok(()) = screen.draw_iter(pixels);
    });
}

/// Paints the front faces, the farthest first.
#[inline(never)]
fn flat<const VERTICES: usize, const FACES: usize>(model: Geometry<'_>) {
    let (mut projected, mut order) = ([(Point::zero(), 0.0); VERTICES], [(0, 0); FACES]);
    turn(|screen: &mut Tft, angles| {
        let rows = rotation::<false>(angles);
        for (corner, &vertex) in projected.iter_mut().zip(model.vertices) {
            *corner = project::<Tft>(&rows, vertex);
        }
        let mut fronts = 0;
        for (index, face) in model.faces.iter().enumerate() {
            let [(a, depth_a), (b, depth_b), (c, depth_c)] = face.map(|vertex| projected[vertex]);
            if (b - a).x * (c - a).y < (b - a).y * (c - a).x {
                // Positive floats sort as their bits do.
                order[fronts] = ((depth_a + depth_b + depth_c).to_bits(), index);
                fronts += 1;
            }
        }
        order[..fronts].sort_unstable_by_key(|&(depth, _)| depth);

        let light = [0, 1, 2].map(|column| dot(rows.map(|row| row[column]), LIGHT));
        for &(_, index) in order[..fronts].iter().rev() {
            let level = 0.1 + 0.9 * dot(model.normals[index], light).max(0.0);
            let color = Rgb565::new((31.0 * level) as u8, (47.25 * level) as u8, (15.5 * level) as u8);
            let [a, b, c] = model.faces[index].map(|vertex| projected[vertex].0);
            let Ok(()) = Triangle::new(a, b, c).into_styled(PrimitiveStyle::with_fill(color)).draw(screen);
        }
    });
}

fn one_bit<const TUNED: bool>() {
    wire::<TUNED, { CUBE.vertices.len() }>(CUBE);
    wire::<TUNED, { WIRE.vertices.len() }>(WIRE);
    points::<TUNED>();
}

program!({
    one_bit::<false>();
    flat::<{ CUBE.vertices.len() }, { CUBE.faces.len() }>(CUBE);
    flat::<{ FLAT.vertices.len() }, { FLAT.faces.len() }>(FLAT);
    one_bit::<true>();
});
