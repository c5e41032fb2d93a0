//! Built-in shapes, polygons and `.m3d` files, against what geometry says of them.

mod builder;
mod files;
mod shapes;
