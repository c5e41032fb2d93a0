//! From faces to the runs of pixels that painters colour.

use super::{
    Prepared,
    faces::{Cut, for_each_face, visit_face, whole_face},
    recess::Recess,
};
use crate::{
    hint::{fence, rarely},
    pixel::Format,
    raster::{Basis, Bounds, Canvas, Extent, Gradient, Runs, Spot, Tracer, Vertex, area_of, center_of},
};

/// What a window shows of a face, or of one of the triangles that clipping left of it.
pub(crate) struct Piece<'a> {
    pub runs: Runs<'a>,
    pub basis: &'a Basis,
    pub corners: &'a [&'a Vertex; 3],
    pub face: usize,
    pub cut: Option<&'a Cut<'a>>,
    /// Whether it is the back that shows.
    pub back: bool,
}

impl Piece<'_> {
    /// The positions of the whole face.
    #[inline(always)]
    pub(crate) fn indices(&self, object: &Prepared<'_>) -> [u16; 3] {
        object.mesh.triangles.get(self.face).copied().unwrap_or_default()
    }

    /// The values at its corners, given those at the face's.
    #[inline(always)]
    pub(crate) fn blend(&self, values: [i32; 3]) -> [i32; 3] {
        self.cut.map_or(values, |[a, b, c]| [a.blend(&values), b.blend(&values), c.blend(&values)])
    }
}

/// Calls `paint` with each piece of an object on a canvas, in the mesh's order.
#[inline(always)]
pub(crate) fn paint_pieces<F: Format>(
    object: &Prepared<'_>,
    canvas: &mut Canvas<'_, F>,
    mut paint: impl FnMut(&Piece<'_>, &mut Canvas<'_, F>),
) {
    let (window, has_depth) = (canvas.window, canvas.has_depth());
    let columns = for_each_piece(object, &window, has_depth, &mut {
        let canvas = &mut *canvas;
        move |piece| paint(piece, canvas)
    });
    canvas.touch_columns(columns, &object.setup.bounds);
}

/// Calls `paint` with each piece in a window of up to [`Tracer::MAX_ROWS`], and gives the columns that they span.
#[inline(never)]
pub(crate) fn for_each_piece(
    object: &Prepared<'_>,
    window: &Bounds,
    has_depth: bool,
    paint: &mut dyn FnMut(&Piece<'_>),
) -> Extent {
    let (mirrored, recess) = (object.setup.mirrored != 0, object.look.recess.filter(|_| has_depth));
    let mut cutter = Cutter {
        has_depth,
        mirrored,
        recess,
        back: false,
        object,
        face: 0,
        paint,
        basis: Basis::new(window),
        tracer: Tracer::new(window),
    };
    if let Some(face) = object.only_face {
        cutter.unbinned(face);
        return cutter.tracer.columns;
    }
    // A face has no row in the window if all its corners are at or above the one, or below the other.
    let (above, below) = (Spot::new(-1, center_of(window.top)), Spot::new(-1, center_of(window.bottom - 1)));
    let (vertices, is_simple) = (object.vertices, object.setup.is_simple != 0);
    for_each_face(object, window, |face, indices| match whole_face(vertices, is_simple, indices) {
        Some([a, b, c]) => {
            let misses = match a.spot <= above {
                true => b.spot <= above && c.spot <= above,
                false => a.spot > below && b.spot > below && c.spot > below,
            };
            if !misses {
                cutter.face = face;
                cutter.triangle(&[a, b, c], None);
            }
        }
        None => cutter.unbinned(face),
    });
    cutter.tracer.columns
}

#[repr(C)]
struct Cutter<'a> {
    has_depth: bool,
    mirrored: bool,
    back: bool,
    recess: Option<Recess>,
    object: &'a Prepared<'a>,
    face: usize,
    paint: &'a mut dyn FnMut(&Piece<'_>),
    basis: Basis,
    tracer: Tracer,
}

impl Cutter<'_> {
    /// For a face that may need clipping or be turned away.
    #[inline(never)]
    fn unbinned(&mut self, face: usize) {
        self.face = face;
        let object = self.object;
        let Some(indices) = object.mesh.triangles.get(face) else { return };
        visit_face(object, indices, &mut |[a, b, c], cut| {
            if area_of([a.spot, b.spot, c.spot]).wrapping_mul(object.hidden_sign()) <= 0 {
                self.triangle(&[a, b, c], cut);
            }
        });
    }

    #[inline(always)]
    fn triangle(&mut self, corners: &[&Vertex; 3], cut: Option<&Cut<'_>>) {
        let [a, b, c] = *corners;
        let (first, mut second, mut third) = (a.spot, b.spot, c.spot);
        self.basis.start([first, second, third]);
        self.back = self.mirrored;
        if self.basis.area >= 0 {
            rarely();
            if self.basis.area == 0 {
                return;
            }
            (second, third, self.back) = (third, second, !self.mirrored);
        }
        let rows = self.tracer.trace(first, second, third);
        if rows.is_empty() {
            return;
        }
        self.basis.finish();
        fence();
        let mut depth = Gradient::default();
        if self.has_depth {
            depth = self.basis.gradient([a.depth.into(), b.depth.into(), c.depth.into()]);
        }
        let first_row = rows.start;
        let Some(rows) = self.tracer.runs(rows) else { return };
        let runs = Runs { first_row, rows, depth };
        let mut piece = Piece { runs, basis: &self.basis, corners, face: self.face, cut, back: self.back };
        if let Some(recess) = self.recess {
            return recess(self.object, &self.tracer.window, &mut piece, self.paint);
        }
        (self.paint)(&piece);
    }
}
