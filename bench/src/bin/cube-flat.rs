//! The cube, lit per face, on a TFT. It is imported for this style, so it has no edges or texture coordinates.
#![no_std]
#![no_main]

mote3d_bench::scene!(
    Rgb565, TFT, imported!("flat-cube"), Fixed::ONE, Style::flat(PEACH),
    cache: 54 + 2 * MESH.positions().len() + MESH.triangles().len().div_ceil(8), rows: 22, depth_rows: 0
);
