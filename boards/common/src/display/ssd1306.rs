//! The SSD1306 and the SH1106. Both are written a page at a time, since the SH1106 has no other mode.

use super::script::Script;
use crate::{Controller, Panel, Rotation, Setup};
use ::ssd1306::command::{AddrMode, Command, VcomhLevel};
use mote3d::PageRun;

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

/// Everything but Display On. Sending it again changes nothing.
pub(crate) fn configure(setup: &Setup) -> Script {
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
    let script =
        script.oled(&[Command::EnableScroll(false), Command::AddressMode(AddrMode::Page), Command::ChargePump(true)]);
    if setup.panel == Panel::Ssd1306_72x40 { script.oled(&[Command::InternalIref(true, true)]) } else { script }
}

pub(crate) fn switch_on() -> Script {
    Script::default().oled(&[Command::DisplayOn(true)])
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
pub(crate) struct ChangedPages<'a> {
    setup: &'a Setup,
    columns: [u128; 8],
}

impl<'a> ChangedPages<'a> {
    /// From the runs of the picture that changed.
    pub fn new<'r>(setup: &'a Setup, runs: impl Iterator<Item = PageRun<'r>>) -> Self {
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

    pub fn any(&self) -> bool {
        self.columns != [0; 8]
    }

    pub fn add_page(&mut self, page: usize) {
        let (width, height) = self.setup.panel.size();
        if page < usize::from(height / 8) {
            self.columns[page] = span(0, u32::from(width) - 1);
        }
    }

    /// Takes the next run, joining those at most `gap` bytes apart, and gives its position and its bytes.
    pub fn next_run<'b>(
        &mut self,
        picture: &'b [u8],
        gap: u32,
        scratch: &'b mut [u8; 128],
    ) -> Option<(Script, &'b [u8])> {
        let (page, columns) = self.columns.iter_mut().enumerate().find(|(_, columns)| **columns != 0)?;
        let first = columns.trailing_zeros();
        let mut end = first;
        while *columns != 0 && columns.trailing_zeros() <= end + gap {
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
