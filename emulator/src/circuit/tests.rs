//! The models are strict: a start-up sequence written from the datasheets works, and each mistake in it shows.

use super::*;
use crate::MILLISECOND;
use mote3d_boards::Board;

#[derive(Clone)]
enum Step {
    Wait(u64),
    Command(Vec<u8>),
    Data(Vec<u8>),
}
use Step::*;

fn pins() -> Pins {
    Pins::standard(Board::Pico, Bus::Spi)
}

/// Plays the steps on a chip that uses the standard pins, to a panel that is on `wired`.
fn play(panel: Panel, wired: Pins, (hz, mode): (u64, u32), steps: &[Step]) -> Picture {
    let bit = |signal| 1 << pins().get(signal).unwrap();
    let idle = bit(Signal::Rst) | bit(Signal::Bl);
    let mut circuit = Circuit::new(panel, Bus::Spi, wired);
    circuit.now += MILLISECOND;
    circuit.drive(idle);
    for step in steps {
        match step {
            Wait(ms) => circuit.now += ms * MILLISECOND,
            Command(bytes) | Data(bytes) => {
                circuit.drive(if matches!(step, Data(_)) { idle | bit(Signal::Dc) } else { idle });
                bytes.iter().for_each(|&byte| circuit.spi_byte(byte, hz, mode));
            }
        }
    }
    circuit.picture()
}

const SLOW: (u64, u32) = (1_000_000, 0);

fn dot(x: usize, y: usize) -> bool {
    (x * x + 3 * y) % 7 < 2
}

fn oled_picture(width: usize, height: usize) -> Picture {
    Picture::from_fn(width, height, |x, y| if dot(x, y) { 0xFFFF } else { 0 })
}

fn oled_byte(x: usize, page: usize) -> u8 {
    (0..8).map(|bit| u8::from(dot(x, page * 8 + bit)) << bit).sum()
}

/// The 72×40 module, which needs the most setting up.
fn small_oled(first_column: u8) -> Vec<Step> {
    let commands: [&[u8]; 9] = [
        &[0xA8, 39],
        &[0xAD, 0x30],
        &[0x8D, 0x14],
        &[0xA1],
        &[0xC8],
        &[0x20, 0],
        &[0x21, first_column, first_column + 71],
        &[0x22, 0, 4],
        &[0xAF],
    ];
    let mut steps: Vec<_> = commands.map(|bytes| Command(bytes.into())).into();
    steps.extend([Data((0..360).map(|at| oled_byte(at % 72, at / 72)).collect()), Wait(100)]);
    steps
}

fn lcd_picture() -> Picture {
    Picture::from_fn(240, 135, |x, y| (x * 251 + y * 17) as u16)
}

fn small_lcd(madctl: u8, (x, y): (u16, u16)) -> Vec<Step> {
    let span = |first: u16, count: u16| Data([first, first + count - 1].map(u16::to_be_bytes).concat());
    let pixels = Data(lcd_picture().pixels.iter().flat_map(|pixel| pixel.to_be_bytes()).collect());
    let command = |byte| Command(vec![byte]);
    let wake = [Wait(120), command(0x11), Wait(120), command(0x21), command(0x29)];
    let format = [command(0x36), Data(vec![madctl]), command(0x3A), Data(vec![0x55])];
    let draw = [command(0x2A), span(x, 240), command(0x2B), span(y, 135), command(0x2C), pixels];
    [&wake[..], &format, &draw].concat()
}

#[test]
fn every_start_up_step_is_needed() {
    let oled = (Panel::Ssd1306_72x40, small_oled(28), oled_picture(72, 40));
    let lcd = (Panel::St7789_240x135, small_lcd(0x60, (40, 53)), lcd_picture());
    for (panel, steps, expected) in [oled, lcd] {
        assert_eq!(play(panel, pins(), SLOW, &steps), expected);
        for missing in 0..steps.len() {
            let mut steps = steps.clone();
            // The page window only matters once a write wraps.
            if !matches!(steps.remove(missing), Command(bytes) if bytes[0] == 0x22) {
                assert_ne!(play(panel, pins(), SLOW, &steps), expected, "{panel} without step {missing}");
            }
        }
    }
}

#[test]
fn a_wrong_offset_or_colour_order_shows() {
    assert_ne!(play(Panel::Ssd1306_72x40, pins(), SLOW, &small_oled(30)), oled_picture(72, 40));
    let lcd = |madctl, offset| play(Panel::St7789_240x135, pins(), SLOW, &small_lcd(madctl, offset));
    assert_ne!(lcd(0x60, (40, 52)), lcd_picture());
    assert_ne!(lcd(0x68, (40, 53)), lcd_picture());
    assert_eq!(lcd(0xA0, (40, 52)).upright(mote3d_boards::Rotation::Deg180), lcd_picture());
}

#[test]
fn a_wrong_pin_clock_or_mode_shows() {
    let lcd = |wired, clock| play(Panel::St7789_240x135, wired, clock, &small_lcd(0x60, (40, 53)));
    for signal in [Signal::Dc, Signal::Rst, Signal::Bl] {
        assert_ne!(lcd(pins().with(&[(signal, 0)]), SLOW), lcd_picture(), "{signal}");
    }
    assert_ne!(lcd(pins(), (75_000_000, 0)), lcd_picture());
    assert_ne!(lcd(pins(), (1_000_000, 1)), lcd_picture());
    assert_ne!(lcd(pins().without(Signal::Cs), (62_500_000, 0)), lcd_picture());
    assert_eq!(lcd(pins().without(Signal::Cs), (62_500_000, 3)), lcd_picture());
}

#[test]
fn the_sh1106_has_only_page_addressing_and_starts_at_column_2() {
    let show = |panel, draw: &[Step]| {
        let wake = [Command(vec![0x8D, 0x14, 0xA1, 0xC8, 0xAF]), Wait(100)];
        play(panel, pins(), SLOW, &[&wake[..], draw].concat())
    };
    let page = |page| Data((0..128).map(|x| oled_byte(x, page)).collect());
    let by_page =
        |column| -> Vec<_> { (0..8).flat_map(|p| [Command(vec![0xB0 + p as u8, column, 0x10]), page(p)]).collect() };
    let by_column = [Command(vec![0x20, 1]), Data((0..1024).map(|at| oled_byte(at / 8, at % 8)).collect())];
    let expected = oled_picture(128, 64);
    assert_eq!(show(Panel::Ssd1306, &by_page(0)), expected);
    assert_eq!(show(Panel::Ssd1306, &by_column), expected);
    assert_eq!(show(Panel::Sh1106, &by_page(2)), expected);
    assert_ne!(show(Panel::Sh1106, &by_page(0)), expected);
    assert_ne!(show(Panel::Sh1106, &by_column), expected);
}
