//! Making a surface give way to the lines and points that lie on it.

use super::{Prepared, pieces::Piece};
use crate::{
    hint::keep_loop_rolled,
    raster::{Bounds, Extent, Gradient, Runs, SUBPIXELS, Tracer},
};

/// Hands a piece on to its painter, after changing it.
pub(crate) type Recess = fn(&Prepared<'_>, &Bounds, &mut Piece<'_>, &mut dyn FnMut(&Piece<'_>));

/// No face is moved back beyond this depth.
const BACKSTOP: i32 = 512;

/// Paints a face moved back, so that the lines on it show whole. A line's pixels lie beside the edge itself, where a
/// slanted face is nearer, and a neighbouring face can be nearer by about a pixel's width.
pub(crate) fn paint_recessed(
    object: &Prepared<'_>,
    window: &Bounds,
    piece: &mut Piece<'_>,
    paint: &mut dyn FnMut(&Piece<'_>),
) {
    let [a, b, c] = *piece.corners;
    let (a, b, c) = (i32::from(a.depth), i32::from(b.depth), i32::from(c.depth));
    let Extent { least: farthest, most: nearest } = Extent::of(a, b, c);
    // On a deep face under two pixels wide, the depth's own gradient wraps round.
    let (depth, down) = match nearest - farthest < 8192 {
        true => (piece.runs.depth, 16),
        false => (piece.basis.fine_gradient([a << 10, b << 10, c << 10]), 10),
    };
    let slope = ((depth.per_x.unsigned_abs() >> down) + (depth.per_y(window).unsigned_abs() >> down)).min(1 << 17);
    let reach = (i32::from(object.look.line_width) + SUBPIXELS) / 2;
    let slant = ((slope as i32 * reach) >> 4).min(2 * (nearest - farthest));
    let recess = slant + object.view.depth.across(object.view, nearest as u16, reach) + 4;
    piece.runs.depth.origin = piece.runs.depth.origin.wrapping_sub(recess << 16);
    if recess > farthest - BACKSTOP { paint_in_two(piece, recess, paint) } else { paint(piece) }
}

/// Paints the pixels that were moved beyond the backstop at that depth, and then the others.
#[cold]
#[inline(never)]
fn paint_in_two(piece: &Piece<'_>, recess: i32, paint: &mut dyn FnMut(&Piece<'_>)) {
    let (&Runs { first_row, rows, depth }, mut part) = (&piece.runs, [[0; 2]; Tracer::MAX_ROWS]);
    for (far, own_depth) in [(true, Gradient { origin: BACKSTOP << 16, ..Gradient::default() }), (false, depth)] {
        for ((row, &[mut start, mut end]), part) in (first_row..).zip(rows).zip(&mut part) {
            let is_other = |index: u16| {
                let unmoved = depth.at(index.into(), row).wrapping_add(recess << 16) as u32 >> 16;
                ((unmoved as i32) < recess + BACKSTOP) != far
            };
            if start < end && is_other(start) && is_other(end - 1) {
                end = start;
            }
            while start < end && is_other(start) {
                start += 1;
                keep_loop_rolled();
            }
            while start < end && is_other(end - 1) {
                end -= 1;
                keep_loop_rolled();
            }
            *part = [start, end];
        }
        let rows = part.get(..rows.len()).unwrap_or_default();
        paint(&Piece { runs: Runs { first_row, rows, depth: own_depth }, ..*piece });
    }
}
