//! The textured cube, by embedded-3dgfx.
#![no_std]
#![no_main]

use embedded_3dgfx::prelude::*;
use embedded_graphics::pixelcolor::Rgb565;
use mote3d_bench_peers::{engine::with_depth, models::SPLIT_CUBE, program};

static TEXELS: [Rgb565; 64 * 64] = {
    let (mut texels, mut at) = ([Rgb565::new(0, 0, 0); _], 0);
    while at < texels.len() {
        let (u, v) = ((at % 64) as u8, (at / 64) as u8);
        texels[at] = Rgb565::new(u >> 1, v, if (u >> 3 ^ v >> 3) & 1 == 1 { 31 } else { 8 });
        at += 1;
    }
    texels
};

program!({
    let mut textures = TextureManager::<1>::new();
    let texture = textures.add_texture(Texture::new(&TEXELS, 64, 64)).unwrap();
    let uvs = [[[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]]; 6];
    let cube = SPLIT_CUBE.with_uvs(uvs.as_flattened()).with_texture(texture);
    with_depth::<{ SPLIT_CUBE.faces.len() }>(cube, RenderMode::Textured, |engine, screen, frame, commands| {
        engine.execute_with_textures(screen, frame, commands, &textures, None).unwrap();
    });
});
