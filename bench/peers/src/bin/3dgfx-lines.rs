//! embedded-3dgfx's wireframes and points.
#![no_std]
#![no_main]

use embedded_3dgfx::prelude::RenderMode;
use mote3d_bench_peers::{engine::without_depth, models::*, program, screens::Oled};

program!({
    without_depth::<Oled, { CUBE.lines.len() }>(CUBE, RenderMode::Lines);
    without_depth::<Oled, { WIRE.lines.len() }>(WIRE, RenderMode::Lines);
    without_depth::<Oled, { POINTS.vertices.len() }>(POINTS, RenderMode::Points);
});
