//! The cube with a texture, unlit, on a TFT.
#![no_std]
#![no_main]

mote3d_bench::scene!(
    Rgb565, TFT, Mesh::CUBE.with_texture(TEXTURE), CUBE_SCALE, Style::textured_unlit(),
    cache: MESH.cache_words(), rows: 21, depth_rows: 0
);
