//! The cube, lit per face, on a TFT.
#![no_std]
#![no_main]

mote3d_bench::scene!(
    Rgb565, TFT, Mesh::CUBE, CUBE_SCALE, Style::flat(PEACH),
    cache: MESH.cache_words(), rows: 20, depth_rows: 0
);
