use super::{Mesh, Texels, Texture};

/// A set of the things about a mesh that take more code to draw.
#[derive(Clone, Copy, Hash)]
pub(crate) struct Quirks(u8);

impl Quirks {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const COLORS: Self = Self(1);
    pub(crate) const NO_FACE_NORMALS: Self = Self(2);
    /// It has no usable texture, or one with a palette.
    pub(crate) const NO_RGB_TEXTURE: Self = Self(4);

    #[inline(always)]
    pub(crate) const fn of(mesh: &Mesh<'_>) -> Self {
        let has_rgb_texture = matches!(mesh.usable_texture(), Some(Texture { texels: Texels::Rgb565(_), .. }));
        Self::COLORS
            .when(mesh.has_colors())
            .or(Self::NO_FACE_NORMALS.when(mesh.face_normals.len() < mesh.triangles.len()))
            .or(Self::NO_RGB_TEXTURE.when(!has_rgb_texture))
    }

    #[inline(always)]
    const fn when(self, is_so: bool) -> Self {
        if is_so { self } else { Self::NONE }
    }

    #[inline(always)]
    pub(crate) const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub(crate) const fn has_any(self, of: Self) -> bool {
        self.0 & of.0 != 0
    }
}
