use core::fmt;

/// Why data is not a valid mesh or texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum MeshError {
    /// The bytes do not start as a `.m3d` file does.
    NotM3d,
    /// The file is of a later version of the format.
    NewerVersion,
    /// The file is shorter or longer than its header says.
    WrongFileLength,
    /// The bytes start at an odd address.
    Misaligned,
    /// An index names a position, triangle or palette entry that does not exist.
    IndexOutOfRange,
    /// There is not one normal, colour or texture coordinate for each position, triangle or edge.
    LengthMismatch,
    /// There are more than [`Mesh::MAX_COUNT`](crate::Mesh::MAX_COUNT) positions, triangles or edges.
    TooLarge,
    /// A texture's sides are not powers of two up to 256, or do not match its data.
    TextureSize,
    /// A [`MeshBuilder`](crate::MeshBuilder) has no room for more.
    BuilderFull,
    /// A polygon has more than 64 corners.
    PolygonTooLarge,
}

impl MeshError {
    /// The cause in words, also in constants.
    pub const fn message(self) -> &'static str {
        match self {
            Self::NotM3d => "not a .m3d file: make one with `mote3d convert`",
            Self::NewerVersion => "the .m3d file needs a later version of mote3d",
            Self::WrongFileLength => "the .m3d file is cut off or has bytes after its end",
            Self::Misaligned => ".m3d data must start at an even address: `include_mesh!` sees to that",
            Self::IndexOutOfRange => "an index in the mesh is out of range",
            Self::LengthMismatch => "a list in the mesh does not have one entry for each position, triangle or edge",
            Self::TooLarge => "the mesh has more than 65,535 positions, triangles or edges",
            Self::TextureSize => "a texture's sides must be powers of two up to 256, and match its data",
            Self::BuilderFull => "the mesh builder has no room for more positions, triangles or edges",
            Self::PolygonTooLarge => "a polygon has more than 64 corners",
        }
    }
}

impl fmt::Display for MeshError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl core::error::Error for MeshError {}

/// `?` for constant functions.
macro_rules! attempt {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}
pub(super) use attempt;

/// Takes the value of a `Result<_, MeshError>` in a constant, where an error stops compilation with its message.
#[macro_export]
macro_rules! or_compile_error {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => panic!("{}", $crate::MeshError::message(error)),
        }
    };
}
