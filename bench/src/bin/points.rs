//! 500 points on an OLED.
#![no_std]
#![no_main]

mote3d_bench::scene!(
    BinaryColor, OLED, Mesh::POINT_SPHERE, Fixed::ONE, Style::points(Color::WHITE),
    cache: 32, rows: 64, depth_rows: 0
);
