//! One scene through each way out, with the real drivers on buses that take no time.
//!
//! The renderer's own share is what it takes to draw on a target that only reads each colour.

use super::{MESHES, Output, ROCK, ROOMY, alone, case, cubes};
use core::{convert::Infallible, hint::black_box, marker::PhantomData};
use embedded_graphics::{
    pixelcolor::{BinaryColor, Rgb565},
    prelude::*,
    primitives::Rectangle,
};
use embedded_hal::{delay::DelayNs, digital, i2c, spi};
use mote3d::{Color, Object, PanelColor, Renderer, Scene, Style};
use mote3d_bench::{CAMERA, OLED, PEACH, TFT};
use ssd1306::{I2CDisplayInterface, Ssd1306, prelude::*};

/// A bus, a pin and a delay that do nothing.
struct Idle;

impl spi::ErrorType for Idle {
    type Error = Infallible;
}

impl spi::SpiDevice for Idle {
    fn transaction(&mut self, operations: &mut [spi::Operation<'_, u8>]) -> Result<(), Infallible> {
        black_box(operations);
        Ok(())
    }
}

impl i2c::ErrorType for Idle {
    type Error = Infallible;
}

impl i2c::I2c for Idle {
    fn transaction(&mut self, _address: u8, operations: &mut [i2c::Operation<'_>]) -> Result<(), Infallible> {
        black_box(operations);
        Ok(())
    }
}

impl digital::ErrorType for Idle {
    type Error = Infallible;
}

impl digital::OutputPin for Idle {
    fn set_low(&mut self) -> Result<(), Infallible> {
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

impl DelayNs for Idle {
    fn delay_ns(&mut self, _: u32) {}
}

/// Reads every colour that it is handed, and does nothing more.
struct Reader<C>(Size, PhantomData<C>);

impl<C> OriginDimensions for Reader<C> {
    fn size(&self) -> Size {
        self.0
    }
}

impl<C: PixelColor> DrawTarget for Reader<C> {
    type Color = C;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        pixels.into_iter().for_each(|pixel| _ = black_box(pixel));
        Ok(())
    }

    fn fill_contiguous<I: IntoIterator<Item = C>>(&mut self, _: &Rectangle, colors: I) -> Result<(), Infallible> {
        colors.into_iter().for_each(|color| _ = black_box(color));
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: C) -> Result<(), Infallible> {
        black_box((area, color));
        Ok(())
    }
}

fn through<D: DrawTarget<Color: PanelColor>>(name: &str, display: &mut D, style: Style<D::Color>) {
    fn run<D: DrawTarget<Color: PanelColor>>(name: &[&str], display: &mut D, style: Style<D::Color>, over: bool) {
        let mut renderer = Renderer::new();
        case(name, |pose| {
            let objects = [Object::new(ROCK, style).with_pose(pose)];
            let scene = Scene::new(&CAMERA, &objects);
            let result = if over { renderer.draw_over(&scene, display) } else { renderer.draw(&scene, display) };
            assert!(result.is_ok());
            black_box(&mut *display);
        });
    }
    run(&["out/", name, "-draw"], display, style, false);
    run(&["out/", name, "-draw-over"], display, style, true);
    run(&["out/", name, "-draw-own-share"], &mut Reader(display.bounding_box().size, PhantomData), style, false);
}

pub fn measure() {
    let outline = Style::<BinaryColor>::outline(Color::WHITE);
    alone(&["out/ssd1306-strips"], Output(OLED, 64, ROOMY), ROCK, outline);
    let oled = Ssd1306::new(I2CDisplayInterface::new(Idle), DisplaySize128x64, DisplayRotation::Rotate0);
    through("ssd1306", &mut oled.into_buffered_graphics_mode(), outline);

    let (smooth, mut staging) = (Style::<Rgb565>::smooth(PEACH), [0; 512]);
    alone(&["out/mipidsi-strips"], Output(TFT, 16, ROOMY), ROCK, smooth);
    let bus = mipidsi::interface::SpiInterface::new(Idle, Idle, &mut staging);
    let tft = mipidsi::Builder::new(mipidsi::models::ST7789, bus).display_size(240, 240).init(&mut Idle);
    through("mipidsi", &mut tft.ok().unwrap(), smooth);

    // Scenes that outgrow the default renderer's cache.
    let mut renderer = Renderer::new();
    let mut draw = |objects: &[Object<'_, Rgb565>]| {
        let Ok(()) = renderer.draw(&Scene::new(&CAMERA, objects), &mut Reader(TFT, PhantomData));
    };
    for (name, style) in [("smooth", smooth), ("wire", Style::wire(PEACH))] {
        case(&["default-memory/", name, "-10000"], |pose| draw(&[Object::new(&MESHES[2].1, style).with_pose(pose)]));
    }
    let cubes = cubes(-7, -20);
    case(&["default-memory/200-cubes"], |_| draw(&cubes));
}
