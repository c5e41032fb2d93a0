//! The mesh, lit per vertex, on a TFT.
#![no_std]
#![no_main]

mote3d_bench::scene!(
    Rgb565, TFT, imported!("smooth"), Fixed::ONE, Style::smooth(PEACH),
    cache: 54 + 2 * MESH.positions().len() + MESH.triangles().len() / 8, rows: 18, depth_rows: 18
);
