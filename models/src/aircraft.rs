//! A jet with its nose along −z and y up. Its left wing tip is red and its right one green, as the lights would be.

use crate::shape::{Paint, Shape};
use glam::DVec3;
use std::f64::consts::TAU;

const WHITE: u32 = 0xF0F0F0;
const ORANGE: u32 = 0xFF8020;
const GLASS: u32 = 0x50A8F0;
const SOOT: u32 = 0x505058;
const RED: u32 = 0xF02828;
const GREEN: u32 = 0x28E050;

/// A ring of a hull: its z, the height of its middle, its radius, and the colour of the hull in front of it.
type Rib = (f64, f64, f64, u32);
/// A cut through a wing: its leading edge, its length, and the colour of the wing inboard of it.
type Section = ([f64; 3], f64, u32);

const FUSELAGE: &[Rib] = &[
    (-4.6, -0.15, 0.04, ORANGE),
    (-3.7, -0.08, 0.36, ORANGE),
    (-2.2, 0.0, 0.6, WHITE),
    (1.2, 0.0, 0.6, WHITE),
    (3.6, 0.1, 0.4, WHITE),
    (4.1, 0.1, 0.3, SOOT),
];
const CANOPY: &[Rib] =
    &[(-3.2, 0.35, 0.04, GLASS), (-2.3, 0.55, 0.38, GLASS), (-1.4, 0.57, 0.38, GLASS), (0.0, 0.52, 0.04, GLASS)];
const TAILPLANE: &[Section] = &[([0.3, 0.15, 2.3], 1.4, WHITE), ([2.0, 0.2, 3.5], 0.65, WHITE)];
const FIN: &[Section] = &[([0.0, 0.35, 1.8], 1.9, ORANGE), ([0.0, 2.2, 3.3], 0.8, ORANGE)];

pub fn aircraft() -> Shape {
    let mut shape = Shape::default();
    hull(&mut shape, FUSELAGE);
    hull(&mut shape, CANOPY);
    wing(&mut shape, FIN, DVec3::NEG_X, 1.0);
    for (side, tip) in [(1.0, GREEN), (-1.0, RED)] {
        let main = [([0.4, -0.2, -1.4], 2.8, WHITE), ([3.6, 0.04, 0.4], 1.2, WHITE), ([4.4, 0.1, 0.85], 0.8, tip)];
        wing(&mut shape, &main, DVec3::Y, side);
        wing(&mut shape, TAILPLANE, DVec3::Y, side);
    }
    shape
}

fn hull(shape: &mut Shape, ribs: &[Rib]) {
    let ring = |&(z, y, radius, color): &Rib| {
        let corners = (0..12).map(|corner| (TAU * f64::from(corner) / 12.0).sin_cos());
        (corners.map(|(sin, cos)| DVec3::new(radius * cos, y + radius * sin, z)).collect(), color)
    };
    loft(shape, ribs.iter().map(ring).collect());
}

/// A `side` of −1 mirrors it.
fn wing(shape: &mut Shape, sections: &[Section], up: DVec3, side: f64) {
    let ring = |&(edge, length, color): &Section| {
        let profile = [(0.0, 0.0), (0.35, 0.04 * side), (1.0, 0.0), (0.35, -0.04 * side)];
        let edge = DVec3::from(edge) * DVec3::new(side, 1.0, 1.0);
        (profile.map(|(back, above)| edge + (DVec3::Z * back + up * above) * length).to_vec(), color)
    };
    loft(shape, sections.iter().map(ring).collect());
}

/// A skin over rings, closed at both ends.
fn loft(shape: &mut Shape, rings: Vec<(Vec<DVec3>, u32)>) {
    let mut previous: Option<Vec<usize>> = None;
    let count = rings.len();
    for (at, (ring, color)) in rings.into_iter().enumerate() {
        let ring = shape.add_ring(ring);
        match &previous {
            Some(previous) => shape.join(previous, &ring),
            None => shape.faces.push(ring.iter().rev().copied().collect()),
        }
        if at + 1 == count {
            shape.faces.push(ring.clone());
        }
        shape.paint(Paint::Color(color));
        previous = Some(ring);
    }
}
