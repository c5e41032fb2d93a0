//! The mesh's visible edges on an OLED.
#![no_std]
#![no_main]

mote3d_bench::scene!(
    BinaryColor, OLED, imported!("hidden-line"), Fixed::ONE, Style::hidden_line(Color::WHITE),
    cache: MESH.cache_words(), rows: 64, depth_rows: 14
);
