//! Faces with a colour at each corner: vertex colours, highlights, dither and translucency.

use super::surface;
use crate::hint::keep_loop_rolled;
use crate::{
    Color,
    hint::rarely,
    pipeline::{
        Prepared,
        pieces::{Piece, paint_pieces},
    },
    pixel::{Format, dither},
    raster::{Canvas, Gradient},
};

#[inline(never)]
pub(super) fn draw<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    paint_pieces(object, canvas, |piece, canvas| paint(object, piece, canvas));
}

/// The colour at each corner of the whole face.
#[inline(never)]
fn lit_colors(object: &Prepared<'_>, piece: &Piece<'_>, background: Color) -> [Color; 3] {
    let mut colors = [surface::face_color(object, piece.face, background); 3];
    let (own, shades) = (surface::corner_colors(object, piece), surface::corner_shades(object, piece));
    for (corner, color) in colors.iter_mut().enumerate() {
        *color = own.map_or(*color, |own| own[corner].tinted(*color)).shaded(shades[corner] as u8);
        if object.look.specular > 0 && object.look.lit {
            let at_corner =
                object.mesh.normals.get(usize::from(piece.indices(object)[corner])).filter(|_| object.look.smooth);
            let normal = at_corner.copied().unwrap_or_else(|| object.mesh.face_normal(piece.face));
            let gloss = object.setup.shading.gloss(&normal, piece.back);
            *color = color.zip(Color::WHITE.shaded(gloss).shaded(object.look.specular), |a, b| (a + b).min(255));
        }
        keep_loop_rolled();
    }
    colors
}

#[inline(always)]
fn paint<F: Format>(object: &Prepared<'_>, piece: &Piece<'_>, canvas: &mut Canvas<'_, F>) {
    let colors: [[u8; 3]; 3] = bytemuck::must_cast(lit_colors(object, piece, canvas.background));
    let dithered = object.look.dithered && F::BANDS != [0; 3];
    // Each channel is a level times 2^22, from the middle of its step, and leaves room above for its dither.
    let mut channels = [Gradient::default(); 3];
    for (at, channel) in channels.iter_mut().enumerate() {
        let room = 256 - if dithered { i32::from(F::BANDS[at]) } else { 0 };
        let levels = piece.blend([0, 1, 2].map(|corner| i32::from(colors[corner][at]) * room + 128));
        *channel = piece.basis.shared_gradient([levels[0] >> 2, levels[1] >> 2, levels[2] >> 2]);
        keep_loop_rolled();
    }

    let (opacity, see_through) = (object.look.opacity, canvas.see_through);
    let step = |levels: [i32; 3]| [0, 1, 2].map(|at| levels[at].wrapping_add(channels[at].per_x));
    canvas.any_spans(&piece.runs, &mut |span| {
        let start = [0, 1, 2].map(|at| channels[at].at(span.index, span.row));
        span.take(span.cells.len()).paint_compactly(start, step, |fragment, mut levels| {
            if dithered {
                let threshold = i32::from(dither::threshold(fragment.x, fragment.y)) << 14;
                levels = [0, 1, 2].map(|at| levels[at].wrapping_add(threshold * i32::from(F::BANDS[at])));
            }
            if (levels[0] | levels[1] | levels[2]) >> 30 != 0 {
                rarely();
                levels = levels.map(|level| level.clamp(0, (1 << 30) - 1));
            }
            let color = Color::new((levels[0] >> 22) as u8, (levels[1] >> 22) as u8, (levels[2] >> 22) as u8);
            if opacity == 255 { fragment.cover(F::ink(color)) } else { fragment.blend(color, opacity, see_through) }
        });
    });
}
