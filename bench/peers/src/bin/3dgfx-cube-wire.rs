//! The cube's edges, by embedded-3dgfx.
#![no_std]
#![no_main]

use embedded_3dgfx::prelude::RenderMode;
use mote3d_bench_peers::{engine::*, models::CUBE, program, screens::Oled};

program!(without_depth::<Oled, { CUBE.lines.len() }>(CUBE, RenderMode::Lines));
