//! What a frame remembers about each object, in the caller's memory. Whatever does not fit is worked out again when
//! a strip needs it, with the same result.

use super::{View, projection::Projection, shading::Shading};
use crate::{
    Mesh, Position,
    hint::keep_branch,
    math::rows::Rows,
    raster::{Bounds, Extent, Vertex},
    scene::{Body, Lighting, Look},
};
use bytemuck::{Pod, Zeroable};
use core::slice;

/// Faces and edges are binned in runs of this many.
pub(crate) const GROUP: usize = 8;

/// Which of a run of faces or edges are drawn, and the rows that they span together.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(4))]
pub(crate) struct Bin {
    /// A bit for each that is drawn.
    pub shown: u8,
    /// A bit for each face that is turned away, if lines depend on that. For edges, the two give their
    /// [`Part`](super::edges::Part).
    pub back: u8,
    /// The first and last row, in fours.
    top: u8,
    bottom: u8,
}

impl Bin {
    pub(crate) const ALL: Self = Self { shown: 255, back: 0, top: 0, bottom: 255 };

    /// `rows` are in subpixels.
    #[inline]
    pub(crate) fn new(shown: u8, back: u8, rows: Extent) -> Self {
        let in_fours = |y: i32| (y >> 6).clamp(0, 255) as u8;
        Self { shown, back, top: in_fours(rows.least), bottom: in_fours(rows.most) }
    }

    /// The first and last of a window's rows, in fours.
    #[inline(always)]
    pub(crate) fn rows_of(window: &Bounds) -> [i32; 2] {
        [window.top >> 2, (window.bottom - 1) >> 2]
    }

    #[inline(always)]
    pub(crate) fn reaches(&self, [top, bottom]: [i32; 2]) -> bool {
        i32::from(self.top) <= bottom && {
            keep_branch();
            i32::from(self.bottom) >= top
        }
    }
}

/// Where an object is on the screen and in the cache.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Slot {
    /// Its first row, and the one after its last.
    pub rows: [i16; 2],
    /// The word that its [`Setup`] starts at; past the end if it has none.
    pub start: u32,
}

impl Slot {
    pub(crate) const WORDS: usize = size_of::<Self>() / 4;

    #[inline(always)]
    pub(crate) fn reaches(&self, window: &Bounds) -> bool {
        i32::from(self.rows[0]) < window.bottom && i32::from(self.rows[1]) > window.top
    }
}

/// What is worked out once for an object. In the cache, its bins and vertices follow.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Setup {
    /// How many face bins, edge bins and vertices follow.
    counts: [u16; 3],
    /// 1 if front faces run clockwise on the screen, and otherwise 0. Only set for surfaces.
    pub mirrored: u8,
    /// 1 if every vertex is cached and none needs clipping.
    pub is_simple: u8,
    /// The eye in the mesh's axes, with its weight last. Only set for lines that depend on which way faces turn.
    pub eye: [i16; 4],
    /// Holds all its pixels.
    pub bounds: Bounds,
    pub projection: Projection,
    /// Only set for lit styles.
    pub shading: Shading,
}

impl Setup {
    pub(crate) const WORDS: usize = size_of::<Self>() / 4;

    /// Divides the words that follow it among so many face bins, edge bins and vertices, as far as they fit.
    #[inline(always)]
    pub(crate) fn lay_out<'a>(
        &mut self,
        mut rest: &'a mut [u32],
        [faces, edges]: [u16; 2],
        vertices: usize,
    ) -> Lists<'a> {
        fn take<'a, T>(rest: &mut &'a mut [T], wanted: usize, count: &mut u16) -> &'a mut [T] {
            let (length, taken) = (wanted.min(rest.len()), core::mem::take(rest));
            let (taken, left) = taken.split_at_mut(length);
            (*rest, *count) = (left, length as u16);
            taken
        }
        let ([face_count, edge_count, vertex_count], vertices) = (&mut self.counts, vertices.min(Mesh::MAX_COUNT));
        Lists {
            face_bins: bytemuck::must_cast_slice_mut(take(&mut rest, faces.into(), face_count)),
            edge_bins: bytemuck::must_cast_slice_mut(take(&mut rest, edges.into(), edge_count)),
            vertices: bytemuck::must_cast_slice_mut(take(&mut rest.as_chunks_mut::<2>().0, vertices, vertex_count)),
        }
    }

    #[inline(always)]
    pub(crate) fn rows(&self) -> [i16; 2] {
        [self.bounds.top as i16, self.bounds.bottom as i16]
    }

    /// The words that it takes with its lists.
    #[inline(always)]
    pub(crate) fn words(&self) -> usize {
        let [face_bins, edge_bins, vertices] = self.counts.map(usize::from);
        Self::WORDS + face_bins + edge_bins + 2 * vertices
    }
}

/// An object that its style's passes are preparing. The lists hold as much as there was room for.
pub(crate) struct Draft<'a> {
    pub view: &'a View,
    pub lighting: &'a Lighting<'a>,
    pub body: Body<'a>,
    pub look: &'a Look,
    /// From [`View::axes`].
    pub axes: &'a Rows,
    pub setup: &'a mut Setup,
    pub vertices: &'a mut [Vertex],
    pub face_bins: &'a mut [Bin],
    pub edge_bins: &'a mut [Bin],
}

/// An object that is ready to be drawn.
#[derive(Clone, Copy)]
pub(crate) struct Prepared<'a> {
    pub view: &'a View,
    pub mesh: &'a Mesh<'a>,
    pub look: &'a Look,
    pub setup: &'a Setup,
    pub vertices: &'a [Vertex],
    pub face_bins: &'a [Bin],
    pub edge_bins: &'a [Bin],
    /// Set to draw one face and no other.
    pub only_face: Option<usize>,
}

impl<'a> Prepared<'a> {
    /// With no lists.
    #[inline(always)]
    pub(crate) fn new(view: &'a View, mesh: &'a Mesh<'a>, look: &'a Look, setup: &'a Setup) -> Self {
        Self { view, mesh, look, setup, vertices: &[], face_bins: &[], edge_bins: &[], only_face: None }
    }

    /// From the words that start with a [`Setup`].
    #[inline(always)]
    pub(crate) fn read(view: &'a View, mesh: &'a Mesh<'a>, look: &'a Look, words: &'a [u32]) -> Option<Self> {
        let (setup, rest) = words.split_first_chunk::<{ Setup::WORDS }>()?;
        let setup: &Setup = bytemuck::cast_ref(setup);
        let (face_bins, rest) = rest.split_at_checked(setup.counts[0].into())?;
        let (edge_bins, rest) = rest.split_at_checked(setup.counts[1].into())?;
        let vertices = bytemuck::must_cast_slice(rest.as_chunks::<2>().0.get(..setup.counts[2].into())?);
        let [face_bins, edge_bins] = [face_bins, edge_bins].map(bytemuck::must_cast_slice);
        Some(Self { vertices, face_bins, edge_bins, ..Self::new(view, mesh, look, setup) })
    }

    /// Copies a vertex from the cache, or else projects it now. Says no if the mesh has no such position.
    #[inline(never)]
    pub(crate) fn fetch(&self, index: u16, vertex: &mut Vertex) -> bool {
        if let Some(cached) = self.vertices.get(usize::from(index)) {
            *vertex = *cached;
        } else if let Some(position) = self.position(index) {
            self.setup.projection.project(self.view, slice::from_ref(position), slice::from_mut(vertex));
        } else {
            return false;
        }
        true
    }

    /// As [`fetch`](Self::fetch).
    #[inline(always)]
    pub(crate) fn vertex(&self, index: u16) -> Option<Vertex> {
        self.vertices.get(usize::from(index)).copied().or_else(|| {
            let mut vertex = Vertex::zeroed();
            self.fetch(index, &mut vertex).then_some(vertex)
        })
    }

    #[inline(always)]
    pub(crate) fn position(&self, index: u16) -> Option<&'a Position> {
        self.mesh.positions.get(usize::from(index))
    }
}

/// The lists after a [`Setup`].
pub(crate) struct Lists<'a> {
    pub face_bins: &'a mut [Bin],
    pub edge_bins: &'a mut [Bin],
    pub vertices: &'a mut [Vertex],
}

impl Mesh<'_> {
    /// The words of cache that let one object with this mesh be drawn at full speed, in any style.
    pub const fn cache_words(&self) -> usize {
        let [faces, edges] = self.bins();
        Slot::WORDS + Setup::WORDS + faces as usize + edges as usize + 2 * self.positions.len()
    }

    /// How many bins its faces and its edges take. A mesh beyond the limits may get fewer, which only costs speed.
    #[inline(always)]
    pub(crate) const fn bins(&self) -> [u16; 2] {
        [self.triangles.len().div_ceil(GROUP) as u16, super::edges::count(self).div_ceil(GROUP) as u16]
    }
}
