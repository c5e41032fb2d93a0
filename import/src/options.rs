//! What a user may choose. Every choice has a default that suits the board and the panel.

/// The axis that points up in a model's file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Up {
    /// As OBJ, PLY and glTF have it.
    #[default]
    Y,
    /// As STL and 3MF have it.
    Z,
}
