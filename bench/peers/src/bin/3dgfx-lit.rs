//! embedded-3dgfx's flat and smooth shading.
#![no_std]
#![no_main]

use embedded_3dgfx::prelude::*;
use mote3d_bench_peers::{LIGHT, engine::*, models::*, program, screens::Tft};
use nalgebra::Vector3;

fn execute<const N: usize>(engine: &K3dengine, screen: &mut Tft, frame: &mut FrameCtx, commands: &CommandBuffer<N>) {
    engine.execute(screen, frame, commands, None).unwrap();
}

program!({
    // The engine negates the light's z, and scales normals with their mesh.
    let light = Vector3::new(LIGHT[0], LIGHT[1], -LIGHT[2]);
    without_depth::<Tft, { CUBE.faces.len() }>(CUBE, RenderMode::SolidLightDir(light));
    with_depth::<{ FLAT.faces.len() }>(FLAT, RenderMode::SolidLightDir(light / DEPTH_SCALE), execute);
    with_depth::<{ SMOOTH.faces.len() }>(SMOOTH, RenderMode::GouraudLightDir(light / DEPTH_SCALE), execute);
});
