//! The benchmark's scenes, drawn through the public API. docs/performance.md describes them.
#![no_std]

pub mod markers;

use core::hint::black_box;
use embedded_graphics::prelude::Size;
use mote3d::{
    Angle, Camera, Color, DepthBuffer, Fixed, Light, Mesh, Object, PanelColor, Pose, Quat, Scene, Strip, Style,
    Texture, Vec3, fixed, or_compile_error, vec3,
};

pub const OLED: Size = Size::new(128, 64);
pub const TFT: Size = Size::new(240, 240);
pub const CAMERA: Camera = Camera::perspective(Angle::degrees(60));
pub const PEACH: Color = Color::new(255, 191, 128);
/// Brings the cube's corners to distance 1.
pub const CUBE_SCALE: Fixed = fixed!(0.577_350_27);

pub const TEXTURE: Texture = or_compile_error!(Texture::rgb565(64, 64, &TEXELS));

const TEXELS: [u16; 64 * 64] = {
    let (mut texels, mut at) = ([0; 64 * 64], 0);
    while at < 64 * 64 {
        let (u, v) = (at % 64, at / 64);
        texels[at as usize] = (u >> 1) << 11 | v << 5 | if (u >> 3 ^ v >> 3) & 1 == 1 { 31 } else { 8 };
        at += 1;
    }
    texels
};

/// One of the meshes that `cargo xtask bench` imports.
#[macro_export]
macro_rules! imported {
    ($name:literal) => {
        mote3d::include_mesh!(concat!(env!("MOTE3D_BENCH_MESHES"), "/", $name, ".m3d"))
    };
}

/// The cache that a lit surface needs. [`Mesh::cache_words`] leaves room for edges too.
pub const fn surface_cache_words(mesh: &Mesh<'_>) -> usize {
    54 + 2 * mesh.positions().len() + mesh.triangles().len().div_ceil(8)
}

/// Where the model is in one of the 32 frames of a turn.
#[inline(always)]
pub fn pose(frame: i32, scale: Fixed) -> Pose {
    let (about_y, about_x) = (const { Angle::turns(1, 32) } * frame, const { Angle::turns(7, 320) } * frame);
    let rotation = Quat::from_rotation_x(about_x) * Quat::from_rotation_y(about_y);
    Pose { position: vec3!(0, 0, -2.5), rotation, scale: Vec3::splat(scale) }
}

/// Prepares a scene and draws it in strips of `rows`.
#[inline(always)]
pub fn draw<C: PanelColor>(
    scene: Scene<'_, C>,
    (screen, rows): (Size, u32),
    (cache, strip, depth): (&mut [u32], &mut Strip<'_, C>, &mut DepthBuffer<'_>),
    send: impl Fn(&[u8]),
) {
    let frame = scene.prepare(screen, cache);
    let mut top = 0;
    while top < screen.height {
        frame.draw_strip(top..top + rows, strip, depth).unwrap_or_else(|_| markers::fail());
        send(strip.bytes());
        top += rows;
    }
}

/// Measures the 32 frames of a turn, each from building the rotation to the last pixel, and dumps them.
#[inline(always)]
pub fn turn<C: PanelColor>(
    (mesh, scale, style): (&Mesh<'_>, Fixed, Style<C>),
    strips: (Size, u32),
    (cache, pixels, depths): (&mut [u32], &mut [u32], &mut [u32]),
) {
    let (mut strip, mut depth) = (Strip::new(pixels), DepthBuffer::new(depths));
    let mut draw_frame = |frame: i32| {
        let objects = [Object::new(mesh, style).with_pose(pose(frame, scale))];
        let lights = [const { Light::from_camera(vec3!(1, 2, 2)) }.with_strength(fixed!(0.9))];
        let scene = Scene::new(&CAMERA, &objects);
        // The 1-bit scenes are not lit.
        let scene = if strips.0 == OLED { scene } else { scene.with_ambient(fixed!(0.1)).with_lights(&lights) };
        draw(scene, strips, (cache, &mut strip, &mut depth), markers::dump);
    };
    for frame in 0..32 {
        markers::measure(|| draw_frame(black_box(frame)));
    }
}

/// A whole program that measures one mesh in one style, with strips and a depth buffer of so many rows.
#[macro_export]
macro_rules! scene {
    ($color:ident, $screen:ident, $mesh:expr, $scale:expr, $style:expr, cache: $cache:expr, rows: $rows:expr, depth_rows: $depth_rows:expr) => {
        use embedded_graphics::pixelcolor::$color;
        use mote3d::*;
        use $crate::*;

        static MESH: Mesh = $mesh;
        const PIXELS: usize = Strip::<$color>::words($screen.width, $rows);
        const DEPTHS: usize = DepthBuffer::words($screen.width, $depth_rows);
        // Static, so that the stack holds only what the renderer needs.
        static mut MEMORY: ([u32; $cache], [u32; PIXELS], [u32; DEPTHS]) = ([0; $cache], [0; PIXELS], [0; DEPTHS]);
        program!({
            // SAFETY: the program runs once, and nothing else names this memory.
            let (cache, pixels, depths) = unsafe { (&raw mut MEMORY).as_mut().unwrap_unchecked() };
            turn::<$color>((&MESH, $scale, $style), ($screen, $rows), (cache, pixels, depths))
        });
    };
}
