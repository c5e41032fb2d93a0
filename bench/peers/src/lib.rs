//! What the other renderers' programs share. Each draws its scenes in the order that xtask/src/bench/peers.rs lists.
#![no_std]

pub mod engine;
#[path = "../../src/markers.rs"]
pub mod markers;
pub mod screens;

use core::{f32::consts::TAU, hint::black_box};
use screens::Screen;

/// The meshes that mote3d draws, in floating point.
#[allow(clippy::approx_constant)]
pub mod models {
    use embedded_3dgfx::prelude::Geometry;

    include!(concat!(env!("MOTE3D_BENCH_MESHES"), "/peers.rs"));
}

/// From the camera to the model.
pub const DISTANCE: f32 = 2.5;
/// Towards the light.
pub const LIGHT: [f32; 3] = [1.0 / 3.0, 2.0 / 3.0, 2.0 / 3.0];

/// Measures the 32 frames of a turn and dumps them. `draw` is given a cleared screen and the angles about Y and X.
#[inline(always)]
pub fn turn<S: Screen>(mut draw: impl FnMut(&mut S, [f32; 2])) {
    let mut screen = S::BLANK;
    for frame in 0..32 {
        markers::measure(|| {
            screens::fill(screen.words(), 0);
            let angle = black_box(frame) as f32 * (TAU / 32.0);
            draw(&mut screen, [angle, 0.7 * angle]);
        });
        markers::dump(bytemuck::cast_slice(screen.words()));
    }
}
