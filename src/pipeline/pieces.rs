//! From faces to the runs of pixels that painters colour.

use super::{
    Prepared,
    depth::FARTHEST,
    faces::{for_each_face, whole_face},
    fan::Fan,
};
use crate::{
    hint::{fence, keep_loop_rolled},
    pixel::Format,
    raster::{Basis, Bounds, Canvas, Extent, Gradient, Runs, Spot, Tracer, center_of},
};
use core::hint::cold_path;

/// What a window shows of a face, or of one of the triangles that clipping left of it.
#[repr(C)]
pub(crate) struct Piece {
    /// Whether it is the back that shows.
    pub back: bool,
    pub face: usize,
    pub runs: Runs,
    pub basis: Basis,
    pub fan: Fan,
}

pub(crate) type Paint<'a> = &'a mut dyn FnMut(&mut Piece);
/// [`Piece::slant`], if a piece needs it before it is painted.
pub(crate) type Solve = Option<fn(&mut Piece)>;
pub(crate) type ForEachPiece = fn(&Prepared<'_>, &Bounds, Solve, Paint<'_>) -> Extent;

impl Piece {
    /// The positions of the whole face.
    #[inline(always)]
    pub(crate) fn indices(&self, object: &Prepared<'_>) -> [u16; 3] {
        object.mesh.triangles.get(self.face).copied().unwrap_or_default()
    }
}

/// Calls `paint` with each piece of an object on a canvas, in the mesh's order. Its basis may not be finished.
#[inline(always)]
pub(crate) fn paint_plain_pieces<F: Format>(
    object: &Prepared<'_>,
    canvas: &mut Canvas<'_, F>,
    mut paint: impl FnMut(&Piece, &mut Canvas<'_, F>),
) {
    paint_solved(object, canvas, object.view.depth.code.slant, move |piece, canvas| paint(piece, canvas));
}

/// As [`paint_plain_pieces`], for a painter that takes gradients.
#[inline(always)]
pub(crate) fn paint_pieces<F: Format>(
    object: &Prepared<'_>,
    canvas: &mut Canvas<'_, F>,
    mut paint: impl FnMut(&Piece, &mut Canvas<'_, F>),
) {
    paint_solved(object, canvas, Some(Piece::slant), move |piece, canvas| paint(piece, canvas));
}

/// As [`paint_pieces`], in more code and less time.
#[inline(always)]
pub(crate) fn paint_pieces_quickly<F: Format>(
    object: &Prepared<'_>,
    canvas: &mut Canvas<'_, F>,
    mut paint: impl FnMut(&Piece, &mut Canvas<'_, F>),
) {
    // Moving a piece back takes its depth, so that cannot wait.
    let solve = object.look.recess.and(object.view.depth.code.slant);
    let is_late = solve.is_none();
    paint_solved(object, canvas, solve, move |piece, canvas| {
        if is_late {
            piece.slant();
        }
        paint(piece, canvas);
    });
}

#[inline(always)]
fn paint_solved<F: Format>(
    object: &Prepared<'_>,
    canvas: &mut Canvas<'_, F>,
    solve: Solve,
    mut paint: impl FnMut(&mut Piece, &mut Canvas<'_, F>),
) {
    let window = canvas.window;
    let columns = object.look.recess.unwrap_or(for_each_piece)(object, &window, solve, &mut {
        let canvas = &mut *canvas;
        move |piece| paint(piece, canvas)
    });
    canvas.touch_columns(columns, &object.setup.bounds);
}

/// Calls `paint` with each piece in a window of up to [`Tracer::max_rows`], and gives the columns that they span.
#[inline(never)]
pub(crate) fn for_each_piece(object: &Prepared<'_>, window: &Bounds, solve: Solve, paint: Paint<'_>) -> Extent {
    let runs = Runs { depth: Gradient::level(FARTHEST), ..Runs::default() };
    let mut piece = Piece { back: false, face: 0, runs, basis: Basis::new(window), fan: Fan::new() };
    let (mut tracer, mirrored) = (Tracer::new(window), object.setup.mirrored != 0);
    // A face has no row in the window if all its corners are at or above the one, or below the other.
    let (above, below) = (Spot::end_of_row(center_of(window.top)), Spot::end_of_row(center_of(window.bottom - 1)));
    let (vertices, is_simple) = (object.vertices, object.setup.is_simple != 0);
    for_each_face(object, window, |face, indices| {
        if let Some([a, b, c]) = whole_face(vertices, is_simple, indices) {
            let misses = match a.spot <= above {
                true => b.spot <= above && c.spot <= above,
                false => a.spot > below && b.spot > below && c.spot > below,
            };
            if misses {
                return;
            }
            piece.fan.corners = [*a, *b, *c];
        } else {
            cold_path();
            if !piece.fan.start(object, indices) {
                return;
            }
        }
        piece.face = face;
        loop {
            fence();
            if piece.trace(&tracer, mirrored) {
                solve.inspect(|solve| solve(&mut piece));
                fence();
                if tracer.fits(&piece.fan.corners, window) {
                    paint(&mut piece);
                } else {
                    paint_inside(&mut piece, window.width(), paint);
                }
            }
            if !(piece.fan.is_cut() && piece.fan.advance(object)) {
                return;
            }
            cold_path();
        }
    });
    tracer.columns
}

impl Piece {
    /// Finds its pixels from its corners. Says no if it has none.
    #[inline(always)]
    fn trace(&mut self, tracer: &Tracer, mirrored: bool) -> bool {
        /// Twice the area of three pixels. Larger triangles seldom miss every pixel's centre.
        const SMALL: i32 = 3 * 512;
        self.basis.start(self.fan.spots());
        fence();
        let [first, mut second, mut third] = self.fan.spots();
        self.back = mirrored;
        if self.basis.area >= 0 {
            cold_path();
            if self.basis.area == 0 {
                return false;
            }
            (second, third, self.back) = (third, second, !mirrored);
            self.basis.turn_over();
        }
        let has_rows = tracer.trace([first, second, third], &mut self.runs.parts);
        fence();
        has_rows && !(self.basis.area > -SMALL && self.runs.is_empty())
    }

    /// Finishes its basis, and gives it the depths of its corners.
    #[inline(always)]
    pub(super) fn slant(&mut self) {
        self.basis.finish();
        fence();
        self.runs.depth = self.basis.gradient(self.fan.depths());
    }
}

/// Paints the part of a piece that is between the window's sides.
#[inline(never)]
fn paint_inside(piece: &mut Piece, width: usize, paint: Paint<'_>) {
    let mut whole = piece.runs.parts;
    while whole[0].rows[0] < whole[0].rows[1] || whole[1].rows[0] < whole[1].rows[1] {
        for (whole, part) in whole.iter_mut().zip(&mut piece.runs.parts) {
            whole.take_inside(width, part);
            keep_loop_rolled();
        }
        paint(piece);
    }
}
