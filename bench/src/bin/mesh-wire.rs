//! Every edge of the mesh on an OLED.
#![no_std]
#![no_main]

mote3d_bench::scene!(
    BinaryColor, OLED, imported!("wire"), Fixed::ONE, Style::wire(Color::WHITE),
    cache: 32 + 2 * MESH.positions().len(), rows: 64, depth_rows: 0
);
