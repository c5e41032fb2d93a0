//! Faces with a colour at each corner: vertex colours, highlights, dither and translucency.

use super::surface;
use crate::{
    Color,
    pipeline::{
        Prepared,
        faces::{Piece, for_each_piece},
    },
    pixel::{Format, dither},
    raster::Canvas,
};

#[inline(never)]
pub(super) fn draw<F: Format>(object: &Prepared<'_>, canvas: &mut Canvas<'_, F>) {
    let window = canvas.window;
    for_each_piece(object, &window, &mut |piece| paint(object, piece, canvas));
}

/// The colour at each corner of the whole face.
#[inline(never)]
fn lit_colors(object: &Prepared<'_>, piece: &Piece<'_>, back: bool, background: Color) -> [Color; 3] {
    let mut colors = [surface::face_color(object, piece.face, background); 3];
    let (own, shades) = (surface::corner_colors(object, piece), surface::corner_shades(object, piece, back));
    for (corner, color) in colors.iter_mut().enumerate() {
        *color = own.map_or(*color, |own| own[corner].tinted(*color)).shaded(shades[corner] as u8);
        if object.look.specular > 0 && object.look.lit {
            let at_corner = object.mesh.normals.get(usize::from(piece.indices[corner])).filter(|_| object.look.smooth);
            let normal = at_corner.copied().unwrap_or_else(|| object.mesh.face_normal(piece.face));
            let gloss = object.setup.shading.gloss(&normal, back);
            *color = color.zip(Color::WHITE.shaded(gloss).shaded(object.look.specular), |a, b| (a + b).min(255));
        }
        crate::keep_loop_rolled();
    }
    colors
}

fn paint<F: Format>(object: &Prepared<'_>, piece: &Piece<'_>, canvas: &mut Canvas<'_, F>) {
    let Some((triangle, back)) = surface::triangle(object, piece, &canvas.window) else { return };
    let (colors, inverse_area) = (lit_colors(object, piece, back, canvas.background), triangle.inverse_area());
    let bands = if object.look.dithered { F::BANDS.map(u32::from) } else { [0; 3] };
    // Each channel is a level times 2^22, from the middle of its step, and leaves room above for its dither.
    let channel = |band: u32, level: fn(&Color) -> u8| {
        let scaled = colors.each_ref().map(|color| i32::from(level(color)) * (256 - band as i32) + 128);
        triangle.fine_gradient(inverse_area, piece.blend(scaled).map(|level| level << 14))
    };
    let channels =
        [channel(bands[0], |color| color.r), channel(bands[1], |color| color.g), channel(bands[2], |color| color.b)];
    let depth = canvas.has_depth().then(|| surface::depth(object, piece, &triangle, inverse_area));

    let (opacity, see_through, dithered) = (object.look.opacity, canvas.see_through, bands != [0; 3]);
    let step = |[r, g, b]: [i32; 3]| {
        [r.wrapping_add(channels[0].per_x), g.wrapping_add(channels[1].per_x), b.wrapping_add(channels[2].per_x)]
    };
    canvas.spans(&triangle, depth, |span| {
        let start = channels.each_ref().map(|channel| channel.at(span.x, span.y));
        span.paint(start, step, |fragment, mut levels| {
            if dithered {
                let threshold = i32::from(dither::threshold(fragment.x, fragment.y)) << 14;
                levels = [0, 1, 2].map(|at| levels[at].wrapping_add(threshold * i32::from(F::BANDS[at])));
            }
            if (levels[0] | levels[1] | levels[2]) >> 30 != 0 {
                levels = levels.map(|level| level.clamp(0, (1 << 30) - 1));
            }
            let color = Color::new((levels[0] >> 22) as u8, (levels[1] >> 22) as u8, (levels[2] >> 22) as u8);
            if opacity == 255 { fragment.cover(F::ink(color)) } else { fragment.blend(color, opacity, see_through) }
        });
    });
}
