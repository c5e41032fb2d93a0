//! The mesh, lit per triangle, on a TFT.
#![no_std]
#![no_main]

mote3d_bench::scene!(
    Rgb565, TFT, imported!("flat"), Fixed::ONE, Style::flat(PEACH),
    cache: 54 + 2 * MESH.positions().len() + MESH.triangles().len() / 8, rows: 19, depth_rows: 19
);
