//! The cube, lit per face, by embedded-3dgfx.
#![no_std]
#![no_main]

use embedded_3dgfx::prelude::RenderMode;
use mote3d_bench_peers::{engine::*, models::CUBE, program, screens::Tft};

program!(without_depth::<Tft, { CUBE.faces.len() }>(CUBE, RenderMode::SolidLightDir(light(1.0))));
