//! Shapes: what is drawn, apart from where and how.

mod attributes;
mod builder;
mod error;
mod m3d;
mod polygon;
mod quirks;
mod shapes;
mod texture;

pub use attributes::{EdgeFaces, Normal, Position, Uv};
pub use builder::MeshBuilder;
pub use error::MeshError;
pub(crate) use quirks::Quirks;
pub(crate) use texture::Texels;
pub use texture::Texture;

use crate::{Color, Fixed};
use core::hash::{Hash, Hasher};

/// A shape: positions, and the triangles and edges between them. It borrows its data, from flash or from RAM.
///
/// Get one from [`include_mesh!`](crate::include_mesh), from a constant such as [`Mesh::CUBE`], from polygons with
/// [`mesh!`](crate::mesh!) or a [`MeshBuilder`], or from plain slices:
///
/// ```
/// use mote3d::{Mesh, position};
///
/// static SAIL: Mesh = Mesh::new(&[position!(0, 0, 0), position!(1, 0, 0), position!(0, 1.5, 0)])
///     .with_triangles(&[[0, 1, 2]])
///     .two_sided();
/// assert_eq!(SAIL.check(), Ok(()));
/// ```
///
/// Drawing never panics on a faulty mesh: it skips what has an index out of range. [`check`](Self::check) names
/// such faults.
#[derive(Clone, Copy, Debug)]
pub struct Mesh<'a> {
    pub(crate) positions: &'a [Position],
    pub(crate) triangles: &'a [[u16; 3]],
    pub(crate) edges: &'a [[u16; 2]],
    pub(crate) edge_faces: &'a [EdgeFaces],
    pub(crate) normals: &'a [Normal],
    pub(crate) face_normals: &'a [Normal],
    pub(crate) vertex_colors: &'a [Color],
    pub(crate) face_colors: &'a [Color],
    pub(crate) uvs: &'a [Uv],
    pub(crate) corner_uvs: &'a [[Uv; 3]],
    pub(crate) texture: Option<Texture<'a>>,
    /// No position is farther from the origin than this, in steps of [`Position`].
    pub(crate) radius: u16,
    pub(crate) two_sided: bool,
    pub(crate) convex: bool,
    /// Every position is known to be the end of an edge, so that a wireframe can draw each once.
    pub(crate) all_ends: bool,
    /// The data is `'static`, so its addresses stand for its contents.
    frozen: bool,
}

/// Whether indices are in range and leave out no position. Past what its small set can hold, it says no.
const fn reach_all(indices: &[u16], positions: usize) -> bool {
    let (mut seen, mut count, mut at) = ([0u32; 64], 0, 0);
    while at < indices.len() && positions <= 32 * seen.len() {
        let index = indices[at] as usize;
        if index >= positions {
            return false;
        }
        count += (!seen[index / 32] >> (index % 32) & 1) as usize;
        seen[index / 32] |= 1 << (index % 32);
        at += 1;
    }
    count == positions
}

macro_rules! sections {
    ($($(#[$doc:meta])* $with:ident $field:ident: $item:ty;)*) => {$(
        $(#[$doc])*
        pub const fn $with(self, $field: &'a [$item]) -> Self {
            Self { $field, frozen: false, ..self }
        }
    )*};
}

impl<'a> Mesh<'a> {
    /// The most positions, triangles or edges that a mesh can have.
    pub const MAX_COUNT: usize = u16::MAX as usize;

    /// A cloud of points, to which triangles and edges can be added. It looks at every position once.
    pub const fn new(positions: &'a [Position]) -> Self {
        let (mut farthest, mut index) = (0, 0);
        while index < positions.len() {
            let square = positions[index].square_length();
            farthest = if square > farthest { square } else { farthest };
            index += 1;
        }
        Self {
            positions,
            triangles: &[],
            edges: &[],
            edge_faces: &[],
            normals: &[],
            face_normals: &[],
            vertex_colors: &[],
            face_colors: &[],
            uvs: &[],
            corner_uvs: &[],
            texture: None,
            radius: farthest.isqrt() as u16 + 1,
            two_sided: false,
            convex: false,
            all_ends: false,
            frozen: false,
        }
    }

    sections! {
        /// With triangles, as indices of positions, counter-clockwise seen from the front.
        with_triangles triangles: [u16; 3];
        /// With the triangles on either side of each edge. Outlines and hidden back edges need them.
        with_edge_faces edge_faces: EdgeFaces;
        /// With a normal for each position. Without them, smooth shading is flat.
        with_normals normals: Normal;
        /// With a normal for each triangle. Without them, they are worked out while drawing, which is slower.
        with_face_normals face_normals: Normal;
        /// With a colour for each position.
        with_vertex_colors vertex_colors: Color;
        /// With a colour for each triangle. Faces use these in preference to vertex colours.
        with_face_colors face_colors: Color;
        /// With a place in the texture for each position.
        with_uvs uvs: Uv;
        /// With a place in the texture for each corner of each triangle, used in preference to those of positions.
        with_corner_uvs corner_uvs: [Uv; 3];
    }

    /// With the edges that lines follow, as indices of positions. Without them, lines go round every triangle.
    pub const fn with_edges(self, edges: &'a [[u16; 2]]) -> Self {
        Self { edges, all_ends: reach_all(edges.as_flattened(), self.positions.len()), frozen: false, ..self }
    }

    /// With the image that [`Style::textured`](crate::Style::textured) shows.
    pub const fn with_texture(self, texture: Texture<'a>) -> Self {
        Self { texture: Some(texture), frozen: false, ..self }
    }

    /// With the backs of its faces drawn too, as a sheet or an open shell needs.
    pub const fn two_sided(self) -> Self {
        Self { two_sided: true, ..self }
    }

    /// Promises that no front face can hide another. Alone in a scene, such a mesh needs no depth buffer.
    pub const fn convex(self) -> Self {
        Self { convex: true, ..self }
    }

    /// Its positions.
    pub const fn positions(&self) -> &'a [Position] {
        self.positions
    }

    /// Its triangles.
    pub const fn triangles(&self) -> &'a [[u16; 3]] {
        self.triangles
    }

    /// Its edges.
    pub const fn edges(&self) -> &'a [[u16; 2]] {
        self.edges
    }

    /// Whether it has colours of its own, on its positions or on its faces.
    #[inline]
    pub const fn has_colors(&self) -> bool {
        !(self.vertex_colors.is_empty() && self.face_colors.is_empty())
    }

    /// Its texture.
    pub const fn texture(&self) -> Option<Texture<'a>> {
        self.texture
    }

    /// The distance from its origin to its farthest position.
    pub const fn radius(&self) -> Fixed {
        Fixed::from_bits(self.radius as i32 * 4)
    }

    /// Looks for indices out of range and lists of the wrong length.
    pub const fn check(&self) -> Result<(), MeshError> {
        const fn all_below(indices: &[u16], limit: usize, or_equal_to: Option<u16>) -> bool {
            let mut at = 0;
            while at < indices.len() {
                if indices[at] as usize >= limit && !matches!(or_equal_to, Some(allowed) if allowed == indices[at]) {
                    return false;
                }
                at += 1;
            }
            true
        }
        const fn none_or(count: usize, wanted: usize) -> bool {
            count == 0 || count == wanted
        }

        let (positions, triangles, edges) = (self.positions.len(), self.triangles.len(), self.edges.len());
        if positions > Self::MAX_COUNT || triangles > Self::MAX_COUNT || edges > Self::MAX_COUNT {
            Err(MeshError::TooLarge)
        } else if !(all_below(self.triangles.as_flattened(), positions, None)
            && all_below(self.edges.as_flattened(), positions, None)
            && all_below(bytemuck::must_cast_slice(self.edge_faces), triangles, Some(EdgeFaces::NO_FACE)))
        {
            Err(MeshError::IndexOutOfRange)
        } else if !(none_or(self.normals.len(), positions)
            && none_or(self.vertex_colors.len(), positions)
            && none_or(self.uvs.len(), positions)
            && none_or(self.face_normals.len(), triangles)
            && none_or(self.face_colors.len(), triangles)
            && none_or(self.corner_uvs.len(), triangles)
            && none_or(self.edge_faces.len(), edges))
        {
            Err(MeshError::LengthMismatch)
        } else {
            Ok(())
        }
    }

    /// Its texture, if it also has places in it.
    #[inline(always)]
    pub(crate) const fn usable_texture(&self) -> Option<&Texture<'a>> {
        if self.uvs.is_empty() && self.corner_uvs.is_empty() { None } else { self.texture.as_ref() }
    }

    /// The corners of a triangle, if it and they exist.
    pub(crate) fn corners(&self, face: usize) -> Option<[Position; 3]> {
        let [a, b, c] = self.triangles.get(face)?.map(|index| self.positions.get(usize::from(index)));
        Some([*a?, *b?, *c?])
    }

    #[inline]
    pub(crate) fn face_normal(&self, face: usize) -> Normal {
        self.face_normals.get(face).copied().unwrap_or_else(|| self.work_out_normal(face))
    }

    #[inline(never)]
    fn work_out_normal(&self, face: usize) -> Normal {
        self.corners(face).map_or(Normal::ZERO, Normal::of_triangle)
    }
}

impl Mesh<'static> {
    /// Notes that its data can never change, so that a [`Snapshot`](crate::Snapshot) need not copy it. Built-in and
    /// included meshes are frozen already; adding data thaws a mesh.
    pub const fn frozen(self) -> Self {
        Self { frozen: true, ..self }
    }
}

impl Hash for Mesh<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.two_sided, self.convex, self.frozen, self.texture.map(|texture| texture.header())).hash(state);
        for section in self.sections() {
            if self.frozen { core::ptr::hash(section, state) } else { section.hash(state) }
        }
    }
}
