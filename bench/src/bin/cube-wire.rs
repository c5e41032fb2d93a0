//! The cube's 12 edges on an OLED.
#![no_std]
#![no_main]

mote3d_bench::scene!(
    BinaryColor, OLED, Mesh::CUBE, CUBE_SCALE, Style::wire(Color::WHITE),
    cache: MESH.cache_words(), rows: 64, depth_rows: 0
);
