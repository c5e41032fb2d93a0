//! From faces to the runs of pixels that painters colour.

use super::{
    Prepared,
    faces::{Cut, for_each_face, visit_face, whole_face},
};
use crate::{
    hint::{keep_loop_rolled, rarely},
    pixel::Format,
    raster::{Basis, Bounds, Canvas, Extent, Gradient, Runs, SUBPIXELS, Vertex, Walk, area_of, center_of},
};

/// A painter gets at most this many rows at a time.
const ROWS: usize = 32;

/// Some rows of a face, or of one of the triangles that clipping left of it. At least one has a pixel.
pub(crate) struct Piece<'a> {
    pub runs: Runs<'a>,
    pub basis: Basis,
    pub corners: [&'a Vertex; 3],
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
        #[inline(never)]
        fn blend_cut([a, b, c]: &Cut<'_>, values: &[i32; 3]) -> [i32; 3] {
            [a.blend(values), b.blend(values), c.blend(values)]
        }
        self.cut.map_or(values, |cut| blend_cut(cut, &values))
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
    let columns = for_each_piece(object, &window, has_depth, &mut |piece| paint(piece, canvas));
    canvas.touch_columns(columns, &object.bounds);
}

/// Calls `paint` with each piece in a window, and gives the columns that they span.
#[inline(never)]
pub(crate) fn for_each_piece(
    object: &Prepared<'_>,
    window: &Bounds,
    has_depth: bool,
    paint: &mut dyn FnMut(&Piece<'_>),
) -> Extent {
    let hidden_sign = object.hidden_sign();
    let sides = Extent { least: window.left * SUBPIXELS + 1, most: window.right * SUBPIXELS - 1 };
    let mut cutter = Cutter {
        object,
        window: *window,
        sides,
        hidden_sign,
        has_depth,
        face: 0,
        columns: Extent::NONE,
        rows: [[0; 2]; ROWS],
        paint,
    };
    if let Some(face) = object.only_face {
        cutter.clipped(face);
        return cutter.columns;
    }
    // A face has no row in the window if all its corners are at or above the one, or below the other.
    let (above, below) = (center_of(window.top), center_of(window.bottom - 1));
    let (vertices, is_simple) = (object.vertices, object.setup.is_simple != 0);
    for_each_face(object, window, |face, indices| match whole_face(vertices, is_simple, indices) {
        Some([a, b, c]) => {
            let [a_y, b_y, c_y] = [&a.y, &b.y, &c.y];
            let is_over = |y: &i16| i32::from(*y) <= above;
            let is_under = |y: &i16| i32::from(*y) > below;
            if !(is_over(a_y) && is_over(b_y) && is_over(c_y) || is_under(a_y) && is_under(b_y) && is_under(c_y)) {
                cutter.face = face;
                cutter.triangle(a, b, c, None);
            }
        }
        None => cutter.clipped(face),
    });
    cutter.columns
}

#[repr(C)]
struct Cutter<'a> {
    object: &'a Prepared<'a>,
    window: Bounds,
    /// A triangle within these stays in the window's columns, however its edges round.
    sides: Extent,
    hidden_sign: i32,
    face: usize,
    columns: Extent,
    paint: &'a mut dyn FnMut(&Piece<'_>),
    has_depth: bool,
    rows: [[u16; 2]; ROWS],
}

impl Cutter<'_> {
    #[inline(never)]
    fn clipped(&mut self, face: usize) {
        self.face = face;
        visit_face(self.object, face, &mut |[a, b, c], cut| self.triangle(a, b, c, cut));
    }

    #[inline(never)]
    fn triangle(&mut self, a: &Vertex, b: &Vertex, c: &Vertex, cut: Option<&Cut<'_>>) {
        let (corners, area) = ([a, b, c], area_of([a, b, c]));
        if area == 0 || area.wrapping_mul(self.hidden_sign) > 0 {
            return;
        }
        let walk = Walk::new(corners, area);
        let mut rows = walk.rows(&self.window);
        while let Some(columns) = self.rows.get_mut(..rows.len().min(ROWS)).filter(|columns| !columns.is_empty()) {
            let top = rows.start;
            rows.start += ROWS as i32;
            walk.trace(top, self.window.left, columns);
            let across = Extent::of(a.x.into(), b.x.into(), c.x.into());
            if across.least < self.sides.least || across.most > self.sides.most {
                rarely();
                trim(columns, self.window.width());
            }
            if columns.iter().all(|[first, after]| first >= after) {
                continue;
            }
            self.columns.join(across);

            let basis = Basis::new(corners, area);
            let mut depth = Gradient::default();
            if self.has_depth {
                depth = basis.gradient([a.depth.into(), b.depth.into(), c.depth.into()]);
                if self.object.look.recessed {
                    depth.origin = depth.origin.wrapping_sub(recess(self.object, corners, &depth) << 16);
                }
            }
            let back = self.object.is_back(area);
            (self.paint)(&Piece { runs: Runs { top, columns, depth }, basis, corners, face: self.face, cut, back });
        }
    }
}

/// Brings columns that are beside a window onto its edges.
#[inline(never)]
fn trim(columns: &mut [[u16; 2]], width: usize) {
    for column in columns.as_flattened_mut() {
        *column = (*column as i16).max(0).min(width as i16) as u16;
        keep_loop_rolled();
    }
}

/// How far a face steps back so that the lines on it show whole. A line's pixels lie beside the edge itself, where a
/// slanted face is nearer, and a neighbouring face can be nearer by about a pixel's width.
#[inline(never)]
fn recess(object: &Prepared<'_>, [a, b, c]: [&Vertex; 3], depth: &Gradient) -> i32 {
    let Extent { least: farthest, most: nearest } = Extent::of(a.depth.into(), b.depth.into(), c.depth.into());
    let reach = (i32::from(object.look.line_width) + SUBPIXELS) / 2;
    let slant = (((depth.per_x.unsigned_abs() >> 16) + (depth.per_y.unsigned_abs() >> 16)) as i32 * reach) >> 4;
    let recess = slant.min(2 * (nearest - farthest)) + object.view.depth.across(object.view, nearest as u16, reach) + 4;
    recess.min(farthest - 256)
}
