//! Compiling a board's folder, and reading the ELF file that comes of it.

use crate::shell;
use anyhow::{Context, Result, bail, ensure};
use elf::{ElfBytes, abi, endian::LittleEndian};
use mote3d_boards::{Board, Setup, StyleName};
use std::{fs, ops::Range, path::Path, path::PathBuf, process::Command};

/// Cargo in a board's folder. All boards share one target folder, so that macros and build scripts are built once.
pub fn cargo(board: Board, subcommand: &str) -> Command {
    let mut command = Command::new("cargo");
    command.arg(subcommand).current_dir(shell::root().join("boards").join(board.folder()));
    command.env("CARGO_TARGET_DIR", folder());
    command
}

pub fn folder() -> PathBuf {
    shell::root().join("target/firmware")
}

/// A linked program.
#[derive(Clone)]
pub struct Elf(pub Vec<u8>);

impl Elf {
    /// Builds the gallery. Only the Blue Pill's depends on the panel and what is shown, since it has no room for more.
    pub fn build(setup: &Setup, demo: Option<&str>, model_style: Option<StyleName>) -> Result<Self> {
        let (board, target) = (setup.board, setup.board.target());
        ensure!(shell::has_rust_target(target)?, "{board} needs `rustup target add {target}`");

        let command = |profile| {
            let mut command = cargo(board, "build");
            command.args(["--profile", profile, "--target", target]);
            command
        };
        let built = |profile| Self::read(&folder().join(target).join(profile).join("gallery"));
        if board != Board::BluePill {
            return shell::run(&mut command("release")).and_then(|()| built("release"));
        }
        ensure!(demo != Some("model") || model_style.is_some(), "{board} has no room for the samples; use --model");
        // The second is a few kilobytes smaller, and half as fast.
        for profile in ["release", "tiny"] {
            eprintln!("Building for {board} with the {profile} profile");
            let mut command = command(profile);
            command.args((!setup.panel.is_monochrome()).then_some("--features=color"));
            command.env_remove("MOTE3D_DEMO").envs(demo.map(|name| ("MOTE3D_DEMO", name)));
            command.env_remove("MOTE3D_MODEL_STYLE").envs(model_style.map(|it| ("MOTE3D_MODEL_STYLE", it.name())));
            let output = command.output().context("starting cargo")?;
            if output.status.success() {
                return built(profile);
            }
            let errors = String::from_utf8_lossy(&output.stderr);
            ensure!(errors.contains("will not fit in region 'FLASH'"), "the firmware did not build:\n{errors}");
        }
        bail!("{} does not fit in the {} bytes of flash of {board}", demo.unwrap_or("the tour"), board.flash())
    }

    pub fn read(path: &Path) -> Result<Self> {
        fs::read(path).map(Self).with_context(|| path.display().to_string())
    }

    pub fn parse(&self) -> Result<ElfBytes<'_, LittleEndian>> {
        ElfBytes::minimal_parse(&self.0).context("not an ELF file")
    }

    /// The addresses of the symbol whose name holds this.
    pub fn symbol(&self, name: &str) -> Result<Range<u32>> {
        let (symbols, names) = self.parse()?.symbol_table()?.context("the firmware has no symbols")?;
        let found = symbols.iter().find(|symbol| names.get(symbol.st_name as usize).is_ok_and(|it| it.contains(name)));
        let symbol = found.with_context(|| format!("the firmware has no {name}"))?;
        Ok(symbol.st_value as u32..(symbol.st_value + symbol.st_size) as u32)
    }

    /// Overwrites the start of a constant.
    pub fn patch(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let place = self.symbol(name)?;
        ensure!(bytes.len() <= place.len(), "{name} has room for {} bytes, not {}", place.len(), bytes.len());
        let start = u64::from(place.start);
        let mut segments = self.parse()?.segments().into_iter().flatten();
        let segment = segments.find(|it| (it.p_vaddr..it.p_vaddr + it.p_filesz).contains(&start));
        let at =
            segment.map(|it| it.p_offset + start - it.p_vaddr).with_context(|| format!("{name} is not in flash"))?;
        self.0[at as usize..][..bytes.len()].copy_from_slice(bytes);
        Ok(())
    }

    /// Bytes of flash, and of RAM without the main stack.
    pub fn sizes(&self) -> Result<(usize, usize)> {
        let (sections, names) = self.parse()?.section_headers_with_strtab()?;
        let (sections, names) = sections.zip(names).context("the firmware has no sections")?;
        let (mut flash, mut ram) = (0, 0);
        for section in sections.iter().filter(|section| section.sh_flags & u64::from(abi::SHF_ALLOC) != 0) {
            let name = names.get(section.sh_name as usize)?;
            flash += if section.sh_type == abi::SHT_NOBITS { 0 } else { section.sh_size as usize };
            let is_ram = [".data", ".bss", ".uninit", ".rwtext"].iter().any(|kind| name.starts_with(kind));
            ram += if is_ram && !name.ends_with("dummy") { section.sh_size as usize } else { 0 };
        }
        Ok((flash, ram))
    }
}
