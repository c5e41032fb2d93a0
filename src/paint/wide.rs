//! Wide or anti-aliased lines, and round dots.

use super::pen::Pen;
use crate::{
    hint::{fence, in_memory},
    pixel::Format,
    raster::{Canvas, Capsule, Line, Row, SUBPIXELS, Vertex},
};

#[repr(C)]
struct Stroke<F: Format> {
    capsule: Capsule,
    pen: Pen<F>,
    /// The dots of a wide line are about as long as it is wide: 2 to this power.
    dot_bits: u32,
}

#[inline(never)]
pub(super) fn draw_wide<F: Format>(
    a: &Vertex,
    b: &Vertex,
    width: i32,
    antialiased: bool,
    pen: Pen<F>,
    canvas: &mut Canvas<'_, F>,
) {
    let window = canvas.window;
    if !Line::bounds(a, b).grown(width / SUBPIXELS + 1).overlaps(&window) {
        return;
    }
    let paint = if pen.is_solid() && !antialiased { Stroke::cover } else { Stroke::paint };
    let dot_bits = (width / SUBPIXELS).max(1).ilog2();
    let stroke = Stroke { capsule: Capsule::new(a, b, width, antialiased), pen, dot_bits };
    canvas.touch(&stroke.capsule.bounds);
    stroke.capsule.for_each_row(&window, &mut |row| paint(&stroke, row, canvas));
}

impl<F: Format> Stroke<F> {
    /// For a solid pen, with no anti-aliasing.
    #[inline(never)]
    fn cover(&self, row: &mut Row, canvas: &mut Canvas<'_, F>) {
        let Self { capsule, pen, .. } = in_memory(self);
        capsule.trim(row);
        fence();
        let mut offset = row.first;
        canvas.along_row(row.y, row.columns.clone(), |mut fragment| {
            fragment.depth = capsule.depth(offset);
            offset = capsule.moved(offset, 1);
            if fragment.is_visible() {
                fragment.stroke(pen.ink);
            }
        });
    }

    #[inline(never)]
    fn paint(&self, row: &mut Row, canvas: &mut Canvas<'_, F>) {
        let (Self { capsule, pen, dot_bits }, row) = in_memory((self, row));
        canvas.along_row(
            row.y,
            row.columns.clone(),
            #[inline(always)]
            |mut fragment| {
                let offset = row.first;
                row.first = capsule.moved(offset, 1);
                fence();
                let coverage = capsule.coverage(offset);
                fence();
                if coverage != 0 {
                    fragment.depth = capsule.depth(offset);
                    fence();
                    pen.paint(fragment, coverage, |at| (if capsule.is_steep() { at.y } else { at.x }) >> *dot_bits);
                }
            },
        );
    }
}
