//! The looks that a model can be given by name.

use crate::named::named_enum;

named_enum! {
    /// A style as named on the command line.
    pub enum StyleName {
        /// A dot at each vertex.
        Points = "points",
        /// Every edge.
        Wire = "wire",
        /// The edges that no surface hides.
        HiddenLine = "hidden-line",
        /// Silhouettes, creases and borders.
        Outline = "outline",
        /// One shade a face.
        Flat = "flat",
        /// Shades blended between vertices.
        Smooth = "smooth",
        /// The model's texture.
        Textured = "textured",
    }
}
