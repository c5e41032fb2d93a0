//! The mesh, lit per vertex, by embedded-3dgfx.
#![no_std]
#![no_main]

use embedded_3dgfx::prelude::RenderMode;
use mote3d_bench_peers::{engine::*, models::SMOOTH, program};

program!(with_depth::<{ SMOOTH.faces.len() }>(SMOOTH, RenderMode::GouraudLightDir(light(DEPTH_SCALE)), untextured));
