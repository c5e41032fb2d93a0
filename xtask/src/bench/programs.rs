//! Building, running and inspecting the benchmark's programs.

use super::meshes;
use crate::firmware::Elf;
use anyhow::{Context, Result};
use elf::abi;
use mote3d_emulator::cycles::{self, Core, Report};
use std::{fs, process::Command};

/// A core and a profile.
pub struct Build {
    pub name: &'static str,
    pub core: Core,
    pub target: &'static str,
    profile: &'static str,
}

impl Build {
    pub const M0: Self = Self { name: "m0", core: Core::M0, target: "thumbv6m-none-eabi", profile: "release" };
    pub const M33: Self = Self { name: "m33", core: Core::M33, target: "thumbv8m.main-none-eabihf", ..Self::M0 };
    /// With `opt-level = "s"`.
    pub const M0_SMALL: Self = Self { name: "m0-small", profile: "small", ..Self::M0 };

    /// Builds programs, and leaves each as `target/bench/BUILD/NAME.elf`.
    pub fn programs(&self, names: &[&'static str]) -> Result<Vec<Program>> {
        let mut command = cargo("build");
        command.args(["--quiet", "--locked", "--profile", self.profile, "--target", self.target]);
        crate::shell::run(command.args(names.iter().flat_map(|name| ["--bin", name])))?;

        let folder = crate::shell::root().join("target/bench");
        fs::create_dir_all(folder.join(self.name))?;
        let load = |&name| {
            let elf = fs::read(folder.join("build").join(self.target).join(self.profile).join(name))?;
            fs::write(folder.join(self.name).join(name).with_extension("elf"), &elf)?;
            Ok(Program { name, core: self.core, elf: Elf(elf) })
        };
        names.iter().map(load).collect()
    }
}

pub fn cargo(subcommand: &str) -> Command {
    let (mut command, root) = (Command::new("cargo"), crate::shell::root());
    command.arg(subcommand).current_dir(root.join("bench"));
    command.env("CARGO_TARGET_DIR", root.join("target/bench/build")).env("MOTE3D_BENCH_MESHES", meshes::folder());
    command
}

/// Needs the meshes in place.
pub fn lint() -> Result<()> {
    crate::shell::run(cargo("fmt").arg("--check"))?;
    crate::shell::run(cargo("clippy").args(["--quiet", "--locked", "--", "-D", "warnings"]))?;
    super::peers::lint()
}

pub struct Program {
    pub name: &'static str,
    pub core: Core,
    pub elf: Elf,
}

impl Program {
    pub fn run(&self) -> Result<Report> {
        cycles::run(self.core, &self.elf.0).with_context(|| format!("running {}", self.name))
    }

    pub fn functions(&self) -> Result<Vec<String>> {
        let (symbols, names) = self.elf.parse()?.symbol_table()?.context("no symbols")?;
        let functions = symbols.iter().filter(|symbol| symbol.st_symtype() == abi::STT_FUNC);
        functions
            .map(|symbol| Ok(format!("{:#}", rustc_demangle::demangle(names.get(symbol.st_name as usize)?))))
            .collect()
    }
}
