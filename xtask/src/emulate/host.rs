//! The picture that a firmware should show, drawn here through the renderer's plain `DrawTarget` interface.

use crate::firmware::Firmware;
use anyhow::Result;
use embedded_graphics::{pixelcolor::BinaryColor, pixelcolor::Rgb565, prelude::*};
use mote3d::{Mesh, Renderer};
use mote3d_boards::{Board, Family, Input, Show};
use mote3d_emulator::Picture;
use mote3d_gallery::{Exhibit, Model};
use std::{convert::Infallible, marker::PhantomData};

/// The frames at these ticks, with these buttons held.
pub fn pictures(firmware: &Firmware, script: &[(u32, Input)]) -> Result<Vec<Picture>> {
    match firmware.launch.setup.panel.is_monochrome() {
        true => pictures_in::<BinaryColor>(firmware, script),
        false => pictures_in::<Rgb565>(firmware, script),
    }
}

fn pictures_in<C: Family + Into<Rgb565>>(firmware: &Firmware, script: &[(u32, Input)]) -> Result<Vec<Picture>> {
    let Firmware { launch, model, .. } = firmware;
    let model = match model {
        Some(model) => Some(launch.model_of(Mesh::from_bytes(&model.bytes)?)),
        None => None,
    };
    let few = mote3d_gallery::few::<C>();
    let is_short_tour = launch.setup.board == Board::BluePill && launch.demo().is_none();
    let models = if model.is_some() { model.as_slice() } else { Model::SAMPLES };
    let mut tour = launch.tour(if is_short_tour { &few } else { Exhibit::ALL }, models);

    let (width, height) = launch.setup.size();
    let mut renderer = Renderer::<{ 128 << 10 }>::sized();
    let draw = |(tick, input): &(u32, Input)| {
        let mut screen = Screen(Picture::from_fn(width.into(), height.into(), |_, _| 0), PhantomData);
        tour.advance(*tick, input);
        tour.scene(&mut |scene| _ = renderer.draw(scene, &mut screen));
        screen.0
    };
    Ok(script.iter().map(draw).collect())
}

struct Screen<C>(Picture, PhantomData<C>);

impl<C> OriginDimensions for Screen<C> {
    fn size(&self) -> Size {
        Size::new(self.0.width as u32, self.0.height() as u32)
    }
}

impl<C: PixelColor + Into<Rgb565>> DrawTarget for Screen<C> {
    type Color = C;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        for Pixel(at, color) in pixels {
            self.0.pixels[at.y as usize * self.0.width + at.x as usize] = color.into().into_storage();
        }
        Ok(())
    }
}
