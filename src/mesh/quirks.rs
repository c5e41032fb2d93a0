use super::{Mesh, Texels, Texture};
use crate::flags::flags;

flags! {
    /// The things about a mesh that decide what code can draw it.
    Quirks {
        COLORS = 0,
        NO_FACE_NORMALS = 1,
        /// It has no usable texture, or one with a palette.
        NO_RGB_TEXTURE = 2,
        /// None of its faces can hide another, so it may be drawn without depth.
        CONVEX = 3,
    }
}

impl Quirks {
    #[inline(always)]
    pub(crate) const fn of(mesh: &Mesh<'_>) -> Self {
        let has_rgb_texture = matches!(mesh.usable_texture(), Some(Texture { texels: Texels::Rgb565(_), .. }));
        Self::COLORS
            .when(mesh.has_colors())
            .or(Self::NO_FACE_NORMALS.when(mesh.face_normals.len() < mesh.triangles.len()))
            .or(Self::NO_RGB_TEXTURE.when(!has_rgb_texture))
            .or(Self::CONVEX.when(mesh.convex && !mesh.two_sided))
    }
}
