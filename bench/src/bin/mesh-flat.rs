//! The mesh, lit per triangle, on a TFT.
#![no_std]
#![no_main]

mote3d_bench::scene!(
    Rgb565, TFT, imported!("flat"), Fixed::ONE, Style::flat(PEACH),
    cache: surface_cache_words(&MESH), rows: 19, depth_rows: 19
);
