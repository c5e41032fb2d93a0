//! The cube, lit per face, on a TFT. It is imported for this style, so it has no edges or texture coordinates.
#![no_std]
#![no_main]

mote3d_bench::scene!(
    Rgb565, TFT, imported!("flat-cube"), Fixed::ONE, Style::flat(PEACH),
    cache: surface_cache_words(&MESH), rows: 22, depth_rows: 0
);
