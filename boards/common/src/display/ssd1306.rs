//! The SSD1306 and the SH1106. Both are written a page at a time, since the SH1106 has no other mode.

use super::family::{Driver, Hint};
use super::script::Script;
use super::wires::{BusError, Payload, Wires};
use crate::{Bus, Controller, Panel, Rotation, Setup};
use ::ssd1306::command::{AddrMode, Command, VcomhLevel};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_hal::digital::OutputPin;
use embedded_hal_async::{i2c::I2c, spi::SpiBus};
use mote3d::{PageCopy, PageRun, Strip};

/// What it costs on I2C to start a new run of bytes.
const SEEK_BYTES: u32 = 7;
const NORMAL_CONTRAST: u8 = 0x8F;
/// Some modules go dark at 0.
const DIM_CONTRAST: u8 = 0x01;
const SH1106_CONVERTER_ON: [u8; 2] = [0xAD, 0x8B];

/// Whether the segments and the commons are reversed. With both, a module is upright.
fn remaps(setup: &Setup) -> (bool, bool) {
    match setup.rotation {
        Rotation::Deg0 => (!setup.mirror, true),
        Rotation::Deg90 => (false, !setup.mirror),
        Rotation::Deg180 => (setup.mirror, false),
        Rotation::Deg270 => (true, setup.mirror),
    }
}

impl Driver for BinaryColor {
    const IS_OLED: bool = true;
    type Record = PageCopy;

    fn forget(copy: &mut PageCopy) {
        copy.forget();
    }

    fn configure(setup: &Setup) -> Script {
        let (segments, commons) = remaps(setup);
        let script = Script::default().oled(&[
            // A command that a failed transfer cut short takes these as its arguments.
            Command::Noop,
            Command::Noop,
            Command::DisplayClockDiv(8, 0),
            Command::Multiplex(setup.panel.size().1 as u8 - 1),
            Command::DisplayOffset(setup.offset[1] as u8),
            Command::StartLine(0),
            Command::ComPinConfig(setup.panel != Panel::Ssd1306_128x32, false),
            Command::SegmentRemap(segments),
            Command::ReverseComDir(commons),
            Command::Contrast(NORMAL_CONTRAST),
            Command::PreChargePeriod(1, 2),
            Command::VcomhDeselect(VcomhLevel::Auto),
            Command::AllOn(false),
            Command::Invert(setup.invert),
        ]);
        if setup.panel.controller() == Controller::Sh1106 {
            return script.raw(&SH1106_CONVERTER_ON);
        }
        let script = script.oled(&[
            Command::EnableScroll(false),
            Command::AddressMode(AddrMode::Page),
            Command::ChargePump(true),
        ]);
        if setup.panel == Panel::Ssd1306_72x40 { script.oled(&[Command::InternalIref(true, true)]) } else { script }
    }

    fn switch_on() -> Script {
        Script::default().oled(&[Command::DisplayOn(true)])
    }

    async fn send(
        wires: &mut Wires<impl I2c, impl SpiBus, impl OutputPin>,
        script: &Script,
        pixels: &[u8],
    ) -> Result<(), BusError> {
        for (payload, bytes) in [(Payload::Command, script.bytes()), (Payload::Data, pixels)] {
            match wires.bus {
                _ if bytes.is_empty() => {}
                Bus::I2c => wires.send_i2c(payload, bytes).await?,
                Bus::Spi => wires.send_spi(payload, bytes).await?,
            }
        }
        Ok(())
    }

    async fn send_strip(
        setup: &Setup,
        wires: &mut Wires<impl I2c, impl SpiBus, impl OutputPin>,
        copy: &mut PageCopy,
        strip: &mut Strip<'_, Self>,
        hint: Hint,
    ) -> Result<bool, BusError> {
        let mut pages = ChangedPages::new(setup, copy.update(strip, SEEK_BYTES as usize));
        let (has_changed, mut bytes) = (pages.any(), [0; 128]);
        if let Some(page) = hint.due_share {
            pages.add_page(page as usize);
        }
        while let Some((seek, run)) = pages.next_run(strip.bytes(), &mut bytes) {
            Self::send(wires, &seek, run).await?;
        }
        Ok(has_changed)
    }
}

pub(crate) fn contrast(dim: bool) -> Script {
    Script::default().oled(&[Command::Contrast(if dim { DIM_CONTRAST } else { NORMAL_CONTRAST })])
}

pub(crate) fn ping() -> Script {
    Script::default().oled(&[Command::Noop])
}

/// Aims the next bytes at a column of a page.
fn seek(setup: &Setup, page: usize, column: usize) -> Script {
    let spare = setup.panel.controller().ram_size().0 - setup.panel.size().0;
    let offset = if remaps(setup).0 { setup.offset[0] } else { spare.saturating_sub(setup.offset[0]) };
    Script::default()
        .oled(&[Command::PageStart((page as u8 % 8 * 8).into()), Command::ColStart((column as u16 + offset) as u8)])
}

/// The columns of each of the panel's pages that must be sent.
///
/// The controller can mirror but cannot exchange its axes, so a sideways picture is transposed here.
struct ChangedPages<'a> {
    setup: &'a Setup,
    columns: [u128; 8],
}

impl<'a> ChangedPages<'a> {
    /// From the runs of the picture that changed.
    fn new<'r>(setup: &'a Setup, runs: impl Iterator<Item = PageRun<'r>>) -> Self {
        let mut columns = [0; 8];
        for PageRun { page, column, bytes } in runs {
            let last = column + bytes.len() as u32 - 1;
            if setup.rotation.is_sideways() {
                (column / 8..=last / 8).for_each(|block| columns[block as usize % 8] |= 0xFF << (8 * page));
            } else {
                columns[page as usize % 8] |= span(column, last);
            }
        }
        Self { setup, columns }
    }

    fn any(&self) -> bool {
        self.columns != [0; 8]
    }

    fn add_page(&mut self, page: usize) {
        let (width, height) = self.setup.panel.size();
        if page < usize::from(height / 8) {
            self.columns[page] = span(0, u32::from(width) - 1);
        }
    }

    /// Takes the next run, joining those that are close, and gives its position and its bytes.
    fn next_run<'b>(&mut self, picture: &'b [u8], scratch: &'b mut [u8; 128]) -> Option<(Script, &'b [u8])> {
        let (page, columns) = self.columns.iter_mut().enumerate().find(|(_, columns)| **columns != 0)?;
        let first = columns.trailing_zeros();
        let mut end = first;
        while *columns != 0 && columns.trailing_zeros() <= end + SEEK_BYTES {
            let start = columns.trailing_zeros();
            end = start + (*columns >> start).trailing_ones();
            *columns &= !span(start, end - 1);
        }
        let (run, width) = (first as usize..end as usize, usize::from(self.setup.size().0));
        let bytes = if self.setup.rotation.is_sideways() {
            for y in run.clone() {
                let row = picture.get(y / 8 * width + 8 * page..)?.first_chunk::<8>()?;
                scratch[y] = row.iter().rev().fold(0, |bits, byte| bits << 1 | byte >> (y % 8) & 1);
            }
            &scratch[..]
        } else {
            picture.get(page * width..)?
        };
        Some((seek(self.setup, page, run.start), bytes.get(run)?))
    }
}

/// The bits from `first` to `last`.
fn span(first: u32, last: u32) -> u128 {
    u128::MAX << first & u128::MAX >> (127 - last)
}
