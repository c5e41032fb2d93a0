//! The commands that show pictures: the gallery, `demo` and `view`.

use crate::{
    export,
    screen::{Screen, parse_size},
    sensor::{Mounting, Sensor},
    session::Session,
    terminal,
    watch::Watched,
    window,
};
use anyhow::{Result, ensure};
use clap::{
    Args,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
    value_parser,
};
use embedded_graphics::{pixelcolor::Rgb888, prelude::Size};
use mote3d_boards::Panel;
use mote3d_demos::{Exhibit, TICKS_PER_SECOND};
use mote3d_import::Options;
use std::{
    io::{IsTerminal, stdin, stdout},
    path::PathBuf,
};

/// A day. Reaching a frame means living through every one before it.
const LAST_FRAME: i64 = 24 * 60 * 60 * TICKS_PER_SECOND as i64;

#[derive(Args)]
pub struct GalleryArgs {
    /// The panel to imitate [default: st7789]
    #[arg(long, ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Panel::NAMES).try_map(|name| name.parse::<Panel>()))]
    panel: Option<Panel>,
    #[command(flatten)]
    output: Output,
}

#[derive(Args)]
pub struct DemoArgs {
    /// The demo to run
    #[arg(value_parser = demo_names(), ignore_case = true)]
    name: String,
    #[command(flatten)]
    gallery: GalleryArgs,
    #[command(flatten)]
    mounting: Mounting,
}

#[derive(Args)]
pub struct ViewArgs {
    /// An STL, OBJ, PLY, glTF, 3MF or .m3d file
    file: PathBuf,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    output: Output,
}

#[derive(Args)]
struct Output {
    /// Draw in 24-bit colour at this size, up to 1024x1024, in place of a panel
    #[arg(long, value_name = "WxH", value_parser = parse_size, conflicts_with = "panel")]
    size: Option<Size>,
    /// The frame to save or to start at; there are 60 a second
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u32).range(..=LAST_FRAME))]
    frame: u32,
    /// Save one frame, pixel for pixel, and open no window
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Save an animation at 30 frames a second, and open no window
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// The length of the animation
    #[arg(long, value_name = "N", default_value_t = 6, requires = "gif", value_parser = value_parser!(u32).range(1..=600))]
    seconds: u32,
    /// Draw in the terminal, at its own size unless a panel or a size is given
    #[arg(long, conflicts_with_all = ["png", "gif"])]
    terminal: bool,
}

fn demo_names() -> impl TypedValueParser<Value = String> {
    let names = Exhibit::<Rgb888>::ALL.iter().map(|demo| PossibleValue::new(demo.name).help(demo.about));
    PossibleValuesParser::new(names).map(|name| name.to_ascii_lowercase())
}

pub fn gallery(args: GalleryArgs) -> Result<()> {
    args.output.show(Session::gallery(), args.panel)
}

pub fn demo(DemoArgs { name, gallery: GalleryArgs { panel, output }, mounting }: DemoArgs) -> Result<()> {
    let mut session = Session::demo(&name);
    if name == "attitude" && !stdin().is_terminal() {
        session.sensor = Some(Sensor::on_standard_input(mounting));
    }
    output.show(session, panel)
}

pub fn view(args: ViewArgs, panel_is_chosen: bool) -> Result<()> {
    let panel = panel_is_chosen.then_some(args.options.panel);
    let file = Watched::open(args.file, args.options)?;
    for path in args.output.png.iter().chain(&args.output.gif) {
        ensure!(!file.is_read_from(path), "cannot write {path:?}: the model is read from it");
    }
    args.output.show(Session::view(file), panel)
}

impl Output {
    fn show(self, mut session: Session, panel: Option<Panel>) -> Result<()> {
        let chosen = self.size.map(Screen::Plain).or(panel.map(Screen::Panel));
        if let Some(screen) = chosen {
            session.set_screen(screen);
        }
        session.advance_to(self.frame);

        if let Some(path) = &self.png {
            export::png(&mut session, path)?;
        }
        if let Some(path) = &self.gif {
            export::gif(&mut session, path, self.seconds)?;
        }
        if self.png.is_some() || self.gif.is_some() {
            return Ok(());
        }

        if !self.terminal {
            match window::open() {
                Ok(window) => return window::run(window, session),
                Err(error) => eprintln!("There is no window ({error}), so the picture is text."),
            }
        }
        if stdout().is_terminal() {
            terminal::run(session, chosen.is_none())
        } else {
            terminal::print(session, chosen.is_none())
        }
    }
}
