//! 500 points, by embedded-3dgfx.
#![no_std]
#![no_main]

use embedded_3dgfx::prelude::RenderMode;
use mote3d_bench_peers::{engine::*, models::POINTS, program, screens::Oled};

program!(without_depth::<Oled, { POINTS.vertices.len() }>(POINTS, RenderMode::Points));
