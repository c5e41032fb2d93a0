//! From faces to the runs of pixels that painters colour.

use super::{
    Prepared,
    cache::Setup,
    depth::FARTHEST,
    faces::{RowTest, for_each_face, whole_face},
    fan::Fan,
};
use crate::{
    hint::{fence, keep_loop_rolled, on_stack},
    pixel::Format,
    raster::{Basis, Bounds, Canvas, Extent, Gradient, Grid, Runs, Tracer, Trapezoid},
};
use core::hint::cold_path;

/// What a window shows of a face, or of one of the triangles that clipping left of it.
#[repr(C)]
pub(crate) struct Piece {
    /// Whether it is the back that shows.
    pub back: bool,
    /// Whether its runs have their depth already, since it has been moved back.
    pub is_recessed: bool,
    pub face: usize,
    pub runs: Runs,
    grid: Grid,
    pub fan: Fan,
}

pub(crate) type Paint<'a> = &'a mut dyn FnMut(&mut Piece);
pub(crate) type ForEachPiece = fn(&Prepared<'_>, &Bounds, Paint<'_>) -> Extent;

/// Calls `paint` with each piece of an object on a canvas, in the mesh's order. It has to [slant](Piece::slant) them.
#[inline(always)]
pub(crate) fn paint_pieces<F: Format>(
    object: &Prepared<'_>,
    canvas: &mut Canvas<'_, F>,
    mut paint: impl FnMut(&mut Piece, &mut Canvas<'_, F>),
) {
    let window = canvas.window;
    let columns = object.look.recess.unwrap_or(for_each_piece)(object, &window, &mut {
        let canvas = &mut *canvas;
        move |piece| paint(piece, canvas)
    });
    canvas.touch_columns(columns, &object.setup.bounds);
}

/// Calls `paint` with each piece in a window of up to [`Tracer::max_rows`], and gives the columns that they span.
#[inline(never)]
pub(crate) fn for_each_piece(object: &Prepared<'_>, window: &Bounds, paint: Paint<'_>) -> Extent {
    let runs = Runs { parts: [Trapezoid::none(); 2], depth: Gradient::level(FARTHEST) };
    let mut piece = Piece { back: false, is_recessed: false, face: 0, runs, grid: Grid::of(window), fan: Fan::new() };
    let mut tracer = Tracer::new(window);
    let rows = RowTest::of(window);
    let (vertices, is_simple) = (object.vertices, object.setup.is_simple != 0);
    for_each_face(object, window, |face, indices| {
        if let Some([a, b, c]) = whole_face(vertices, is_simple, indices) {
            if rows.misses([a, b, c]) {
                return;
            }
            piece.fan.corners = [*a, *b, *c];
        } else if !piece.fan.start(object, indices) {
            return;
        }
        piece.face = face;
        loop {
            if piece.trace(&tracer, object.setup) {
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
    /// The positions of the whole face.
    #[inline(always)]
    pub(crate) fn indices(&self, object: &Prepared<'_>) -> [u16; 3] {
        object.mesh.triangles.get(self.face).copied().unwrap_or_default()
    }

    /// Finds its pixels from its corners. Says no if it has none.
    #[inline(always)]
    fn trace(&mut self, tracer: &Tracer, setup: &Setup) -> bool {
        let [first, mut second, mut third] = self.fan.spots();
        // Unless it is two-sided or mirrored, all that is drawn runs counter-clockwise.
        if setup.hidden_sign <= 0 {
            cold_path();
            let area = self.fan.area();
            self.back = setup.is_back(area);
            if area > 0 {
                (second, third) = (third, second);
            }
        }
        let has_rows = tracer.trace([first, second, third], &mut self.runs.parts);
        fence();
        has_rows && !self.runs.is_short_and_empty()
    }

    /// Gives its runs the depths of its corners, and gives the basis for other gradients. That is kept in the
    /// caller's `room`, where a small core reaches it without a register.
    #[inline(always)]
    pub(crate) fn slant_inline<'a>(&mut self, room: &'a mut Option<Basis>) -> &'a Basis {
        on_stack(room);
        let basis = room.insert(Basis::new(self.fan.spots(), &self.grid));
        if basis.area >= 0 {
            cold_path();
            basis.turn_over();
        }
        basis.finish();
        if !self.is_recessed {
            self.runs.depth = basis.gradient(self.fan.depths());
        }
        basis
    }

    /// [`slant_inline`](Self::slant_inline), in less code and more time.
    #[inline(never)]
    pub(crate) fn slant<'a>(&mut self, room: &'a mut Option<Basis>) -> &'a Basis {
        self.slant_inline(room)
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
