//! An imaginary planet: a sphere, and the map that is wrapped round it.

use crate::shape::{Paint, Shape};
use glam::{DVec2, DVec3};
use image::{Rgb, RgbImage};
use std::f64::consts::{PI, TAU};

pub const MAP_FILE: &str = "planet.png";

const ROWS: usize = 12;
const COLUMNS: usize = 24;
/// The colour of everything below each height.
const TERRAIN: [(f64, u32); 6] =
    [(-0.3, 0x0828A0), (-0.05, 0x1038C0), (0.05, 0x2878E0), (0.15, 0xF8E8A8), (0.7, 0x78E060), (1.2, 0x50C050)];
const ROCK: u32 = 0xD8B888;
const ICE: u32 = 0xF0F8FF;

/// The point at a place on the map, whose origin is at the bottom left.
fn point(uv: DVec2) -> DVec3 {
    let (radius, depth) = (PI * uv.y).sin_cos();
    DVec3::new(radius * (TAU * uv.x).sin(), -depth, radius * (TAU * uv.x).cos())
}

pub fn planet() -> Shape {
    let mut shape = Shape::default();
    for (row, column) in (0..=ROWS).flat_map(|row| (0..=COLUMNS).map(move |column| (row, column))) {
        let (uv, here) = (DVec2::new(column as f64 / COLUMNS as f64, row as f64 / ROWS as f64), shape.uvs.len());
        shape.uvs.push(uv);
        shape.positions.push(point(uv));
        if row > 0 && column > 0 {
            let below = here - COLUMNS - 1;
            shape.faces.push(match row {
                1 => vec![below, here, here - 1],
                ROWS => vec![below - 1, below, here],
                _ => vec![below - 1, below, here, here - 1],
            });
        }
    }
    shape.normals = shape.positions.clone();
    shape.paint(Paint::Texture(MAP_FILE));
    shape
}

pub fn map() -> RgbImage {
    RgbImage::from_fn(128, 64, |x, y| {
        let place = point(DVec2::new((f64::from(x) + 0.5) / 128.0, 1.0 - (f64::from(y) + 0.5) / 64.0));
        let height = height(place);
        let ground = TERRAIN.iter().find(|(top, _)| height < *top).map_or(ROCK, |&(_, color)| color);
        let [_, red, green, blue] = if place.y.abs() + 0.04 * height > 0.93 { ICE } else { ground }.to_be_bytes();
        Rgb([red, green, blue])
    })
}

/// Waves in many directions, each shorter and lower than the last.
fn height(place: DVec3) -> f64 {
    let wave = |number: i32| {
        let (step, frequency) = (f64::from(number), 3.0 * 1.17f64.powi(number));
        let direction = point(DVec2::new(step * 0.618, (step * 0.37).fract() * 0.7 + 0.2));
        (frequency * place.dot(direction) + step * step).sin() * 1.6 / frequency
    };
    (0..16).map(wave).sum()
}
