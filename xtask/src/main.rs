//! The project's tasks: `cargo xtask --help`.

mod bench;
mod checks;
mod ci;
mod emulate;
mod firmware;
mod pictures;
mod shell;

use anyhow::Result;
use clap::Parser;
use mote3d_emulator::cycles;
use std::{io::Write, path::PathBuf, process::ExitCode};

/// Builds, emulates, measures and checks mote3d.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build a .uf2 or .bin file for a board and a panel
    Firmware(firmware::Args),
    /// Run that firmware on an emulated board, and compare its pictures with the host's
    Emulate(emulate::Args),
    /// Build and lint every board, and test the emulated ones
    CheckFirmware,
    /// Count the renderer's cycles, RAM and flash on emulated cores
    Bench(bench::Args),
    /// Run every check that a change must pass, after installing any missing Rust targets
    Ci(ci::Args),
    /// Draw the pictures of the README and the manual again
    Pictures,
    /// Count the cycles between the markers of a bare-metal ELF file, and list its costliest functions
    Cycles {
        #[arg(value_parser = ["m0", "m33"])]
        core: String,
        elf: PathBuf,
    },
}

fn print_cycles(core: &str, elf: PathBuf) -> Result<()> {
    let core = if core == "m0" { cycles::Core::M0 } else { cycles::Core::M33 };
    let report = cycles::run(core, &std::fs::read(elf)?)?;
    let mut out = std::io::stdout().lock();
    writeln!(out, "regions {:?}\nmean_cycles {}", report.regions, report.mean_cycles())?;
    writeln!(out, "peak_stack_bytes {}", report.peak_stack)?;
    let total = report.regions.iter().sum::<u64>() as f64;
    for (function, cycles) in report.profile {
        writeln!(out, "{:6.2}% {function}", 100.0 * cycles as f64 / total)?;
    }
    Ok(())
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Firmware(args) => firmware::run(&args),
        Task::Emulate(args) => emulate::run(&args),
        Task::CheckFirmware => checks::run(),
        Task::Bench(args) => bench::run(&args),
        Task::Ci(args) => ci::run(&args),
        Task::Pictures => pictures::run(),
        Task::Cycles { core, elf } => print_cycles(&core, elf),
    };
    result.inspect_err(|error| eprintln!("error: {error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
