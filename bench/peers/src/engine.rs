//! Drawing a scene with embedded-3dgfx. Each has a program to itself: sharing one costs up to a quarter more cycles.

use crate::{
    DISTANCE, LIGHT,
    screens::{self, Screen, Tft},
    turn,
};
use embedded_3dgfx::{
    pipeline::{command_buffer::RenderCommand, rasterize::draw::draw},
    prelude::*,
};
use embedded_graphics::pixelcolor::Rgb565;
use micromath::F32Ext;
use nalgebra::{Point3, Quaternion, UnitQuaternion, Vector3};

/// The light for a scene `scale` times its size. The engine negates z, and scales normals with their mesh.
pub fn light(scale: f32) -> Vector3<f32> {
    Vector3::new(LIGHT[0], LIGHT[1], -LIGHT[2]) / scale
}

/// Records each frame of a turn, with the whole scene `scale` times its size, and hands it to `execute`.
#[inline(always)]
fn record<S: Screen, const COMMANDS: usize>(
    (geometry, mode, scale): (Geometry<'_>, RenderMode, f32),
    mut execute: impl FnMut(&K3dengine, &mut S, &CommandBuffer<COMMANDS>),
) {
    let mut engine = K3dengine::new(S::SIZE.width as u16, S::SIZE.height as u16);
    engine.camera.set_target(Point3::new(0.0, 0.0, -1.0));
    engine.camera.set_fovy(60f32.to_radians());
    engine.camera.set_near_far(0.1 * scale, 10.0 * scale);
    // `screens::fill` is quicker.
    engine.set_depth_clear_enabled(false);

    let (mut mesh, mut commands) = (K3dMesh::new(geometry), CommandBuffer::new());
    mesh.set_render_mode(mode);
    mesh.set_color(Rgb565::new(31, 47, 16));
    mesh.set_scale(scale);
    mesh.set_position(0.0, 0.0, -DISTANCE * scale);
    turn(|screen, angles| {
        let [(sin_y, cos_y), (sin_x, cos_x)] = angles.map(|angle| F32Ext::sin_cos(angle / 2.0));
        let vector = Vector3::new(sin_x * cos_y, cos_x * sin_y, sin_x * sin_y);
        mesh.set_rotation(UnitQuaternion::new_unchecked(Quaternion::from_parts(cos_x * cos_y, vector)));
        engine.record([&mesh], &mut commands, None).unwrap();
        execute(&engine, screen, &commands);
    });
}

/// A scene that needs no depth buffer, which the engine's own `execute` would insist on.
#[inline(never)]
pub fn without_depth<S: Screen, const COMMANDS: usize>(geometry: Geometry<'_>, mode: RenderMode) {
    record::<S, COMMANDS>((geometry, mode, 1.0), |_, screen, commands| {
        for command in commands.iter() {
            if let RenderCommand::Draw(primitive) = command {
                draw(primitive.clone(), screen);
            }
        }
    });
}

/// The engine keeps only the whole part of a depth, so a scene with a depth buffer is made this much larger.
pub const DEPTH_SCALE: f32 = 1000.0;

/// A scene that `execute` draws with a cleared depth buffer.
#[inline(always)]
pub fn with_depth<const COMMANDS: usize>(
    geometry: Geometry<'_>,
    mode: RenderMode,
    execute: impl Fn(&K3dengine, &mut Tft, &mut FrameCtx<'_>, &CommandBuffer<COMMANDS>),
) {
    let mut depths = [0; 240 * 240 / 2];
    record((geometry, mode, DEPTH_SCALE), |engine, screen, commands| {
        screens::fill(&mut depths, u32::MAX);
        let mut frame = FrameCtx { zbuffer: bytemuck::cast_slice_mut(&mut depths), width: 240, height: 240 };
        execute(engine, screen, &mut frame, commands);
    });
}

/// The `execute` of a scene without textures.
pub fn untextured<const N: usize>(
    engine: &K3dengine,
    screen: &mut Tft,
    frame: &mut FrameCtx<'_>,
    commands: &CommandBuffer<N>,
) {
    engine.execute(screen, frame, commands, None).unwrap();
}
