//! The runner behind `cargo run` in a Pico project: `mote3d-flash FILE.elf`.

use anyhow::Context;
use std::{env, process::ExitCode};

fn main() -> ExitCode {
    let elf = env::args_os().nth(1).context("usage: mote3d-flash FILE.elf");
    match elf.and_then(|elf| mote3d_flash::flash(elf.as_ref())) {
        Ok(drive) => {
            println!("Copied to {}. The board restarts by itself.", drive.display());
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
