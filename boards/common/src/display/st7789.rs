//! The ST7789, in RGB565.

use super::family::{Driver, Hint, SHARES};
use super::script::Script;
use super::wires::{BusError, Payload, Wires};
use crate::{Controller, Panel, Setup};
use embedded_graphics::{pixelcolor::Rgb565, prelude::*, primitives::Rectangle};
use embedded_hal::digital::OutputPin;
use embedded_hal_async::{i2c::I2c, spi::SpiBus};
use mipidsi::dcs::{self, BitsPerPixel, PixelFormat};
use mipidsi::options::{ColorInversion, ColorOrder, Orientation, RefreshOrder, Rotation};
use mote3d::{Changes, Strip};

/// The controller takes no command for this long after Sleep Out.
pub(crate) const DEAF_MS: u16 = 6;

/// Quarter turns from the controller's own axes, in which oblong glass stands on end.
fn turns(setup: &Setup) -> usize {
    (setup.rotation as usize + usize::from(setup.panel != Panel::St7789)) % 4
}

pub(crate) fn reset() -> Script {
    Script::default().lcd(dcs::SoftReset)
}

pub(crate) fn wake() -> Script {
    Script::default().lcd(dcs::ExitSleepMode)
}

impl Driver for Rgb565 {
    const IS_OLED: bool = false;
    type Record = Changes<320>;

    fn forget(changes: &mut Changes<320>) {
        changes.forget();
    }

    fn configure(setup: &Setup) -> Script {
        let mut orientation = Orientation::new();
        // mipidsi mirrors the controller's columns, which are the picture's rows after an odd number of turns.
        let turns = (turns(setup) + 2 * usize::from(setup.mirror) * turns(setup)) % 4;
        orientation.rotation = [Rotation::Deg0, Rotation::Deg90, Rotation::Deg180, Rotation::Deg270][turns];
        orientation.mirrored = setup.mirror;
        let order = if setup.swap_red_blue { ColorOrder::Bgr } else { ColorOrder::Rgb };
        // IPS glass shows a negative unless the controller inverts.
        let inversion = if setup.invert { ColorInversion::Normal } else { ColorInversion::Inverted };
        Script::default()
            .lcd(dcs::SetAddressMode::new(order, orientation, RefreshOrder::default()))
            .lcd(dcs::SetPixelFormat::new(PixelFormat::with_all(BitsPerPixel::Sixteen)))
            .lcd(dcs::SetInvertMode::new(inversion))
            .lcd(dcs::EnterNormalMode)
    }

    fn switch_on() -> Script {
        Script::default().lcd(dcs::SetDisplayOn)
    }

    async fn send(
        wires: &mut Wires<impl I2c, impl SpiBus, impl OutputPin>,
        script: &Script,
        pixels: &[u8],
    ) -> Result<(), BusError> {
        for (payload, bytes) in script.lcd_transfers().chain([(Payload::Data, pixels)]) {
            if !bytes.is_empty() {
                wires.send_spi(payload, bytes).await?;
            }
        }
        Ok(())
    }

    async fn send_strip(
        setup: &Setup,
        wires: &mut Wires<impl I2c, impl SpiBus, impl OutputPin>,
        changes: &mut Changes<320>,
        strip: &mut Strip<'_, Self>,
        hint: Hint,
    ) -> Result<bool, BusError> {
        let changed = changes.update(strip);
        if hint.due_share != Some(hint.index % SHARES) {
            if hint.is_still || changed.is_zero_sized() {
                return Ok(!hint.is_still);
            }
            strip.crop(&changed);
        }
        Self::send(wires, &window(setup, &strip.bounding_box()), strip.bytes()).await?;
        Ok(!hint.is_still)
    }
}

/// The address of the picture's top left pixel.
fn origin(setup: &Setup) -> (u16, u16) {
    let ((ram_columns, ram_rows), (rows, columns)) = (Controller::St7789.ram_size(), setup.panel.size());
    let [left, top] = setup.offset;
    // The unused RAM on each side of the glass, clockwise.
    let margins = [left, top, (ram_columns - columns).saturating_sub(left), (ram_rows - rows).saturating_sub(top)];
    (margins[(turns(setup) + 2 * usize::from(setup.mirror)) % 4], margins[(turns(setup) + 1) % 4])
}

/// Aims the next bytes at a rectangle that is not empty.
fn window(setup: &Setup, area: &Rectangle) -> Script {
    let (left, top) = origin(setup);
    let (x, y) = (left + area.top_left.x as u16, top + area.top_left.y as u16);
    Script::default()
        .lcd(dcs::SetColumnAddress::new(x, x + area.size.width as u16 - 1))
        .lcd(dcs::SetPageAddress::new(y, y + area.size.height as u16 - 1))
        .lcd(dcs::WriteMemoryStart)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Board;

    #[test]
    fn offsets_agree_with_tft_espi() {
        // For MADCTL 0x00, 0x60, 0xC0 and 0xA0.
        let published = [
            (Panel::St7789_320x240, [(0, 0); 4]),
            (Panel::St7789_280x240, [(0, 20), (20, 0), (0, 20), (20, 0)]),
            (Panel::St7789, [(0, 0), (0, 0), (0, 80), (80, 0)]),
            (Panel::St7789_320x172, [(34, 0), (0, 34), (34, 0), (0, 34)]),
            (Panel::St7789_240x135, [(52, 40), (40, 53), (53, 40), (40, 52)]),
        ];
        for (panel, offsets) in published {
            for &rotation in crate::Rotation::ALL {
                let setup = Setup { rotation, ..Setup::new(Board::Pico, panel) };
                let madctl = Rgb565::configure(&setup).lcd_transfers().nth(1).unwrap().1[0];
                let index = [0x00, 0x60, 0xC0, 0xA0].iter().position(|&known| known == madctl).unwrap();
                assert_eq!(origin(&setup), offsets[index], "{panel} at {rotation}");
            }
        }
    }
}
