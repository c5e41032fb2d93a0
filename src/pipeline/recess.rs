//! Making a surface give way to the lines and points that lie on it.

use super::{
    Prepared,
    pieces::{Paint, Piece, for_each_piece},
};
use crate::{
    hint::keep_loop_rolled,
    raster::{Bounds, Edge, Extent, Gradient, Run, Runs, SUBPIXELS, Trapezoid},
};

/// No face is moved back beyond this depth.
const BACKSTOP: i32 = 512;

/// As [`for_each_piece`], with each moved back.
pub(crate) fn for_each_recessed(object: &Prepared<'_>, window: &Bounds, paint: Paint<'_>) -> Extent {
    for_each_piece(object, window, &mut |piece| paint_recessed(object, window, piece, paint))
}

/// Paints a face moved back, so that the lines on it show whole. A line's pixels lie beside the edge itself, where a
/// slanted face is nearer, and a neighbouring face can be nearer by about a pixel's width.
fn paint_recessed(object: &Prepared<'_>, window: &Bounds, piece: &mut Piece, paint: Paint<'_>) {
    piece.is_recessed = false;
    let room = &mut None;
    let (basis, [a, b, c]) = (piece.slant_inline(room), piece.fan.depths());
    piece.is_recessed = true;
    let Extent { least: farthest, most: nearest } = Extent::of(a, b, c);
    // On a deep face under two pixels wide, the depth's own gradient wraps round.
    let (depth, down) = match nearest - farthest < 8192 {
        true => (piece.runs.depth, 16),
        false => (basis.fine_gradient([a << 10, b << 10, c << 10]), 10),
    };
    let slope = ((depth.per_x.unsigned_abs() >> down) + (depth.per_y(window).unsigned_abs() >> down)).min(1 << 17);
    let reach = (i32::from(object.look.line_width) + SUBPIXELS) / 2;
    let slant = ((slope as i32 * reach) >> 4).min(2 * (nearest - farthest));
    let recess = slant + object.view.depth.across(object.view, nearest as u16, reach) + 4;
    piece.runs.depth.origin = piece.runs.depth.origin.wrapping_sub(recess << 16);
    if recess > farthest - BACKSTOP { paint_in_two(piece, recess, paint) } else { paint(piece) }
}

/// Paints the pixels that were moved beyond the backstop at that depth, and the others as they are.
#[cold]
#[inline(never)]
fn paint_in_two(piece: &mut Piece, recess: i32, paint: Paint<'_>) {
    let whole = piece.runs;
    whole.for_each(false, |Run { row, mut start, end, .. }| {
        let is_far = |index: usize| {
            let unmoved = whole.depth.at(index, row).wrapping_add(recess << 16) as u32 >> 16;
            (unmoved as i32) < recess + BACKSTOP
        };
        while start < end {
            let (far, mut after) = (is_far(start), start + 1);
            while after < end && is_far(after) == far {
                after += 1;
                keep_loop_rolled();
            }
            let run = Trapezoid { edges: [Edge::at(start), Edge::at(after)], rows: [row, row + 1] };
            let depth = if far { Gradient::level(BACKSTOP as u16) } else { whole.depth };
            piece.runs = Runs { parts: [run, Trapezoid::none()], depth };
            paint(piece);
            start = after;
        }
    });
    piece.runs = whole;
}
