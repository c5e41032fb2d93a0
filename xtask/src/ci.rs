//! `cargo xtask ci`: everything that must pass for a change to land.

use crate::{bench, checks, shell};
use anyhow::Result;
use mote3d_boards::Board;
use std::{process::Command, time::Instant};

fn cargo(arguments: &str) -> Command {
    let mut command = Command::new("cargo");
    command.args(arguments.split(' ')).current_dir(shell::root()).env("RUSTDOCFLAGS", "-D warnings");
    command
}

fn install_targets() -> Result<()> {
    for target in Board::ALL.iter().map(|board| board.target()) {
        if !shell::has_rust_target(target)? {
            shell::run(Command::new("rustup").args(["target", "add", target]))?;
        }
    }
    Ok(())
}

#[derive(clap::Args)]
pub struct Args {
    /// Leave out a step: targets, format, tests, clippy, docs, features, benchmark or firmware
    #[arg(long, value_name = "STEP")]
    skip: Vec<String>,
}

pub fn run(args: &Args) -> Result<()> {
    let steps: [(&str, &dyn Fn() -> Result<()>); 8] = [
        ("targets", &install_targets),
        ("format", &|| shell::run(&mut cargo("fmt --check"))),
        ("tests", &|| shell::run(&mut cargo("test --locked"))),
        ("clippy", &|| shell::run(&mut cargo("clippy --quiet --locked --all-targets --all-features -- -D warnings"))),
        ("docs", &|| shell::run(&mut cargo("doc --quiet --locked --no-deps --all-features"))),
        ("features", &|| {
            shell::run(&mut cargo("test --quiet --locked --features mint --test mint"))?;
            shell::run(&mut cargo("check --quiet --locked -p mote3d --all-features --target thumbv6m-none-eabi"))
        }),
        ("benchmark", &bench::check),
        ("firmware", &checks::run),
    ];
    for (name, step) in steps.into_iter().filter(|(name, _)| !args.skip.iter().any(|skipped| skipped == name)) {
        let start = Instant::now();
        step()?;
        println!("== {name}: ok in {:.0?}", start.elapsed());
    }
    Ok(())
}
