//! The `mote3d` program.

mod convert;
mod export;
mod info;
mod new;
mod pointer;
mod preview;
mod screen;
mod sensor;
mod session;
mod terminal;
mod watch;
mod window;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand, parser::ValueSource};
use std::process::ExitCode;

/// Fast 3D for microcontrollers: see demos and your own models just as a small panel will show them.
///
/// With no command it opens the gallery of demos, in a window or else in the terminal.
#[derive(Parser)]
#[command(name = "mote3d", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    gallery: preview::GalleryArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Run one demo
    Demo(preview::DemoArgs),
    /// Show a model file, turning, and reload it when it changes
    View(preview::ViewArgs),
    /// Print a model file's figures, and what it would cost in flash and RAM
    Info(info::InfoArgs),
    /// Write a model file as a .m3d mesh, for `include_mesh!`
    Convert(convert::ConvertArgs),
    /// Write a firmware crate of your own, which shows a model file
    New(new::NewArgs),
}

const EXAMPLES: &str = "\
Examples:
  mote3d                                    the gallery; Tab is the next demo, p the next panel
  mote3d demo voxels --panel st7789-320x240
  mote3d view part.stl --panel ssd1306      your model, as a 128x64 OLED shows it
  mote3d view part.stl --gif part.gif
  mote3d convert part.stl -o part.m3d
  mote3d new spinner --board pico --panel ssd1306 --model part.stl";

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        // A reader such as `head` has seen all that it wants.
        Err(error) if error.downcast_ref().is_some_and(is_broken_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn is_broken_pipe(error: &std::io::Error) -> bool {
    error.kind() == std::io::ErrorKind::BrokenPipe
}

fn run() -> Result<()> {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches)?;
    match cli.command {
        None => preview::gallery(cli.gallery),
        Some(Command::Demo(args)) => preview::demo(args),
        Some(Command::Info(args)) => info::run(args),
        Some(Command::Convert(args)) => convert::run(args),
        Some(Command::New(args)) => new::run(args),
        Some(Command::View(args)) => {
            let panel = matches.subcommand_matches("view").and_then(|view| view.value_source("panel"));
            preview::view(args, panel == Some(ValueSource::CommandLine))
        }
    }
}
