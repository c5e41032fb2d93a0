//! The mesh, lit per triangle, by embedded-3dgfx.
#![no_std]
#![no_main]

use embedded_3dgfx::prelude::RenderMode;
use mote3d_bench_peers::{engine::*, models::FLAT, program};

program!(with_depth::<{ FLAT.faces.len() }>(FLAT, RenderMode::SolidLightDir(light(DEPTH_SCALE)), untextured));
