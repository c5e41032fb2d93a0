//! The mesh's outline on an OLED.
#![no_std]
#![no_main]

mote3d_bench::scene!(
    BinaryColor, OLED, imported!("outline"), Fixed::ONE, Style::outline(Color::WHITE),
    cache: MESH.cache_words(), rows: 64, depth_rows: 14
);
