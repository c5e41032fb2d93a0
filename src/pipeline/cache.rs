//! What a frame remembers about each object, in the caller's memory. Whatever does not fit is worked out again when
//! a strip needs it, with the same result.

use super::{View, projection::Projection, shading::Shading};
use crate::{
    Mesh, Position,
    hint::keep_branch,
    raster::{Bounds, Vertex},
    scene::{Body, Look},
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
    /// The first and last row, in the screen's [bands](View::band_bits).
    top: u8,
    bottom: u8,
}

impl Bin {
    pub(crate) const ALL: Self = Self { shown: 255, back: 0, top: 0, bottom: 255 };

    /// `rows` are the first and the last, in pixels.
    #[inline]
    pub(crate) fn new(shown: u8, back: u8, [first, last]: [i32; 2], view: &View) -> Self {
        let band = |row: i32| (row >> view.band_bits()).clamp(0, 255) as u8;
        Self { shown, back, top: band(first), bottom: band(last) }
    }

    /// One that shows nothing, and spans something other than rows.
    #[inline(always)]
    pub(crate) fn spanning([top, bottom]: [u8; 2]) -> Self {
        Self { shown: 0, back: 0, top, bottom }
    }

    /// The bands of the first and last of a window's rows.
    #[inline(always)]
    pub(crate) fn rows_of(window: &Bounds, view: &View) -> [i32; 2] {
        [window.top >> view.band_bits(), (window.bottom - 1) >> view.band_bits()]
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
    rows: [i16; 2],
    /// The word that its [`Setup`] starts at; past the end if it has none.
    pub start: u32,
}

impl Slot {
    pub(crate) const WORDS: usize = size_of::<Self>() / 4;

    /// For an object that is out of view.
    pub(crate) const EMPTY: Self = Self { rows: [0; 2], start: u32::MAX };

    /// Notes this much before the object's rows are known.
    #[inline(always)]
    pub(crate) fn set_in_view(&mut self, is_in_view: bool) {
        self.rows[1] = is_in_view.into();
    }

    #[inline(always)]
    pub(crate) fn is_in_view(&self) -> bool {
        self.rows[1] != 0
    }

    /// Takes an object's rows.
    #[inline(always)]
    pub(crate) fn span(&mut self, Setup { bounds, .. }: &Setup) {
        self.rows = [bounds.top as i16, bounds.bottom as i16];
    }

    #[inline(always)]
    pub(crate) fn reaches(&self, window: &Bounds) -> bool {
        i32::from(self.rows[1]) > window.top && {
            keep_branch();
            i32::from(self.rows[0]) < window.bottom
        }
    }
}

/// How many of each list follow a [`Setup`], in this order.
#[derive(Clone, Copy, Hash, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Counts {
    /// The words of its [`Shading`]; none if it is not lit.
    shading: u16,
    face_bins: u16,
    edge_bins: u16,
    vertices: u16,
}

impl Counts {
    /// For full speed. A mesh beyond the limits may get less, which only costs time.
    #[inline(always)]
    pub(crate) const fn wanted(mesh: &Mesh<'_>, is_lit: bool, bins_faces: bool, bins_edges: bool) -> Self {
        Self {
            shading: if is_lit { Shading::WORDS as u16 } else { 0 },
            face_bins: if bins_faces { mesh.triangles.len().div_ceil(GROUP) as u16 } else { 0 },
            edge_bins: if bins_edges { super::edges::count(mesh).div_ceil(GROUP) as u16 } else { 0 },
            vertices: if mesh.positions.len() < Mesh::MAX_COUNT { mesh.positions.len() as u16 } else { u16::MAX },
        }
    }

    /// With what it takes to sort the mesh's faces quickly.
    #[inline(always)]
    pub(crate) const fn translucent(self, mesh: &Mesh<'_>) -> Self {
        Self { face_bins: self.face_bins.saturating_add(super::distances::bin_count(mesh) as u16), ..self }
    }

    /// The words that an object cannot be drawn without.
    #[inline(always)]
    pub(crate) const fn least_words(&self) -> usize {
        Setup::WORDS + self.shading as usize
    }

    /// With the setup's own.
    #[inline(always)]
    pub(crate) const fn words(&self) -> usize {
        self.least_words() + self.face_bins as usize + self.edge_bins as usize + 2 * self.vertices as usize
    }
}

/// What is worked out once for an object. In the cache, its lists follow.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Setup {
    pub counts: Counts,
    /// 1 if front faces run clockwise on the screen, and otherwise 0. Only set for surfaces.
    pub mirrored: u8,
    /// A triangle is not drawn if its area times this is positive. Likewise.
    pub hidden_sign: i8,
    /// 1 if every vertex is cached and none needs clipping.
    pub is_simple: u16,
    /// The eye in the mesh's axes, with its weight last. Only set for lines that depend on which way faces turn.
    pub eye: [i16; 4],
    /// Holds all its pixels.
    pub bounds: Bounds,
    pub projection: Projection,
}

impl Setup {
    pub(crate) const WORDS: usize = size_of::<Self>() / 4;
    /// The most that [`Counts::least_words`] can be.
    pub(crate) const LIT_WORDS: usize = Self::WORDS + Shading::WORDS;

    /// From the words that start with one.
    #[inline(always)]
    pub(crate) fn read(words: &[u32]) -> Option<(&Self, &[u32])> {
        let (setup, rest) = words.split_first_chunk::<{ Self::WORDS }>()?;
        Some((bytemuck::must_cast_ref(setup), rest))
    }
}

/// An object that its style's passes are preparing.
pub(crate) struct Draft<'a> {
    pub view: &'a View,
    pub body: &'a Body<'a>,
    pub look: &'a Look,
    pub setup: &'a mut Setup,
    pub lists: Lists<'a>,
}

impl Draft<'_> {
    /// It as it would be drawn with no bins, and its bins for faces and for edges.
    #[inline(always)]
    pub(crate) fn split(&mut self) -> (Prepared<'_>, &mut [Bin], &mut [Bin]) {
        let Self { view, body: Body { mesh, .. }, look, setup, lists, .. } = self;
        let (vertices, shading, face_bins, edge_bins) = (&*lists.vertices, None, &[], &[]);
        (
            Prepared { view, mesh, look, setup, shading, vertices, face_bins, edge_bins, chosen_faces: None },
            lists.face_bins,
            lists.edge_bins,
        )
    }
}

/// An object that is ready to be drawn.
#[derive(Clone, Copy)]
pub(crate) struct Prepared<'a> {
    pub view: &'a View,
    pub mesh: &'a Mesh<'a>,
    pub look: &'a Look,
    pub setup: &'a Setup,
    /// Set if it is lit.
    pub shading: Option<&'a Shading>,
    pub vertices: &'a [Vertex],
    pub face_bins: &'a [Bin],
    pub edge_bins: &'a [Bin],
    /// Set to draw the faces that it gives, in that order, and no others.
    pub chosen_faces: Option<&'a dyn Fn() -> Option<usize>>,
}

impl<'a> Prepared<'a> {
    /// From the words that start with a [`Setup`].
    #[inline(always)]
    pub(crate) fn read(view: &'a View, mesh: &'a Mesh<'a>, look: &'a Look, words: &'a [u32]) -> Option<Self> {
        let (setup, rest) = Setup::read(words)?;
        let Counts { shading, face_bins, edge_bins, vertices } = setup.counts;
        let (shading, rest) = rest.split_at_checked(shading.into())?;
        let shading = shading.first_chunk::<{ Shading::WORDS }>().map(bytemuck::must_cast_ref);
        let (face_bins, rest) = rest.split_at_checked(face_bins.into())?;
        let (edge_bins, rest) = rest.split_at_checked(edge_bins.into())?;
        let vertices = bytemuck::must_cast_slice(rest.as_chunks::<2>().0.get(..vertices.into())?);
        let [face_bins, edge_bins] = [face_bins, edge_bins].map(bytemuck::must_cast_slice);
        Some(Self { view, mesh, look, setup, shading, vertices, face_bins, edge_bins, chosen_faces: None })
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

/// The lists after a [`Setup`]. They hold as much as there was room for.
pub(crate) struct Lists<'a> {
    pub shading: Option<&'a Shading>,
    pub face_bins: &'a mut [Bin],
    pub edge_bins: &'a mut [Bin],
    pub vertices: &'a mut [Vertex],
}

impl<'a> Lists<'a> {
    /// Divides some words among them, and lowers the counts to what fits.
    #[inline(always)]
    pub(crate) fn lay_out(counts: &mut Counts, mut rest: &'a mut [u32]) -> Self {
        fn take<'a, T>(rest: &mut &'a mut [T], count: &mut u16) -> &'a mut [T] {
            let (length, taken) = (rest.len().min((*count).into()), core::mem::take(rest));
            let (taken, left) = taken.split_at_mut(length);
            (*rest, *count) = (left, length as u16);
            taken
        }
        let shading = take(&mut rest, &mut counts.shading).first_chunk::<{ Shading::WORDS }>();
        Self {
            shading: shading.map(bytemuck::must_cast_ref),
            face_bins: bytemuck::must_cast_slice_mut(take(&mut rest, &mut counts.face_bins)),
            edge_bins: bytemuck::must_cast_slice_mut(take(&mut rest, &mut counts.edge_bins)),
            vertices: bytemuck::must_cast_slice_mut(take(&mut rest.as_chunks_mut::<2>().0, &mut counts.vertices)),
        }
    }
}

impl Mesh<'_> {
    /// The words of cache that let one object with this mesh be drawn at full speed, in any style.
    pub const fn cache_words(&self) -> usize {
        Slot::WORDS + Counts::wanted(self, true, true, true).translucent(self).words()
    }
}
