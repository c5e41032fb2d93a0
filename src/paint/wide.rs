//! Wide or anti-aliased lines, and round dots.

use super::pen::Pen;
use crate::{
    hint::{fence, on_stack},
    math::int::headroom,
    pixel::Format,
    raster::{Canvas, Capsule, Fragment, SUBPIXELS, Vertex},
};

/// A pen with a round tip.
pub(super) struct WidePen<F: Format> {
    pub pen: Pen<F>,
    /// In subpixels.
    width: i32,
    is_antialiased: bool,
}

impl<F: Format> WidePen<F> {
    #[inline(always)]
    pub(super) fn new(pen: Pen<F>, width: i32, is_antialiased: bool) -> Self {
        Self { pen, width, is_antialiased }
    }

    #[inline(always)]
    fn is_antialiased(&self) -> bool {
        self.is_antialiased && !F::ONE_BIT
    }

    #[inline(never)]
    pub(super) fn draw(&self, a: &Vertex, b: &Vertex, canvas: &mut Canvas<'_, F>) {
        let reach = (self.width + if self.is_antialiased() { SUBPIXELS } else { 0 }) >> 1;
        let bounds = Capsule::bounds(a, b, reach).within(&canvas.window);
        if bounds.is_empty() {
            return;
        }
        canvas.touch(&bounds);
        // Each painter makes it on its own stack, where a small core reaches it without a register.
        let capsule = || Capsule::new(a, b, reach, &bounds);
        match (self.pen.is_solid(), self.is_antialiased()) {
            (true, false) => cover(capsule, self.pen.ink, canvas),
            (true, true) if !canvas.see_through => feather(capsule, self.pen.ink, canvas),
            _ => self.paint(capsule, canvas),
        }
    }

    /// With every option.
    #[inline(never)]
    fn paint(&self, capsule: impl FnOnce() -> Capsule, canvas: &mut Canvas<'_, F>) {
        let mut capsule = capsule();
        // The dots of a wide line are about as long as it is wide: 2 to this power.
        let (dot_bits, is_steep) = (31 - headroom(self.width as u32 / SUBPIXELS as u32), capsule.is_steep());
        for_each_pixel(
            &mut capsule,
            self.is_antialiased(),
            canvas,
            #[inline(always)]
            |fragment, coverage| {
                let step = |at: &Fragment<'_, F>| (if is_steep { at.y } else { at.x }) >> dot_bits;
                self.pen.paint(fragment, coverage.min(255) as u8, step);
            },
        );
    }
}

/// For a solid pen, with no anti-aliasing.
#[inline(never)]
fn cover<F: Format>(capsule: impl FnOnce() -> Capsule, ink: F::Ink, canvas: &mut Canvas<'_, F>) {
    let mut capsule = capsule();
    on_stack(&mut capsule);
    while capsule.advance() {
        let columns = capsule.covered_columns();
        fence();
        let mut offset = capsule.offset(columns.start);
        canvas.along_row(capsule.y, columns, |mut fragment| {
            fragment.depth = capsule.depth(offset);
            offset = capsule.next(offset);
            if fragment.is_visible() {
                fragment.stroke(ink);
            }
        });
    }
}

/// For a solid pen with anti-aliasing, where every pixel can blend.
#[inline(never)]
fn feather<F: Format>(capsule: impl FnOnce() -> Capsule, ink: F::Ink, canvas: &mut Canvas<'_, F>) {
    for_each_pixel(
        &mut capsule(),
        true,
        canvas,
        #[inline(always)]
        |fragment, coverage| {
            if fragment.is_visible() {
                fragment.cover_partly(ink, coverage);
            }
        },
    );
}

/// Visits each pixel that has any coverage.
#[inline(always)]
fn for_each_pixel<F: Format>(
    capsule: &mut Capsule,
    is_antialiased: bool,
    canvas: &mut Canvas<'_, F>,
    visit: impl Fn(Fragment<'_, F>, u32),
) {
    on_stack(capsule);
    while capsule.advance() {
        let mut offset = capsule.offset(capsule.columns.start);
        canvas.along_row(
            capsule.y,
            capsule.columns.clone(),
            #[inline(always)]
            |mut fragment| {
                let coverage = capsule.coverage(offset, is_antialiased);
                if coverage != 0 {
                    fragment.depth = capsule.depth(offset);
                    visit(fragment, coverage);
                }
                fence();
                offset = capsule.next(offset);
            },
        );
    }
}
