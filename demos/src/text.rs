//! Text that suits the screen.

use crate::demo::is_one_bit;
use embedded_graphics::{
    mono_font::{MonoFont, MonoTextStyle, ascii},
    prelude::*,
    text::{Alignment, Baseline, Text, TextStyleBuilder},
};
use mote3d::{Color, PanelColor};

pub(crate) type Caption<'a, C> = Text<'a, MonoTextStyle<'static, C>>;

/// A font that can be read on a screen whose shorter side is this long.
pub(crate) fn font_for(side: i32) -> &'static MonoFont<'static> {
    match side {
        ..100 => &ascii::FONT_4X6,
        100..200 => &ascii::FONT_6X10,
        200.. => &ascii::FONT_9X15,
    }
}

/// Text with its top left corner at a point. On a 1-bit panel every colour is on.
pub(crate) fn caption<'a, C: PanelColor>(
    text: &'a str,
    corner: Point,
    font: &'static MonoFont,
    color: Color,
) -> Caption<'a, C> {
    let color = if is_one_bit::<C>() { Color::WHITE } else { color };
    Text::with_baseline(text, corner, MonoTextStyle::new(font, color.into()), Baseline::Top)
}

/// A [`caption`] with its middle at a point.
pub(crate) fn centered<'a, C: PanelColor>(
    text: &'a str,
    middle: Point,
    font: &'static MonoFont,
    color: Color,
) -> Caption<'a, C> {
    let text_style = TextStyleBuilder::new().alignment(Alignment::Center).baseline(Baseline::Middle).build();
    Text { text_style, ..caption(text, middle, font, color) }
}
