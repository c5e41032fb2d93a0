//! The mesh, lit per vertex, on a TFT.
#![no_std]
#![no_main]

mote3d_bench::scene!(
    Rgb565, TFT, imported!("smooth"), Fixed::ONE, Style::smooth(PEACH),
    cache: surface_cache_words(&MESH), rows: 18, depth_rows: 18
);
