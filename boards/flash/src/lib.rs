//! From a linked ELF file to a Pico's flash.
#![forbid(unsafe_code)]
#![warn(missing_docs)]

use anyhow::{Context, Result, bail, ensure};
use elf::{ElfBytes, abi, endian::LittleEndian};
use std::{env, fs, path::Path, path::PathBuf, process::ExitCode};

const PICO_FLASH: u32 = 0x1000_0000;
/// No supported board has more flash.
const LARGEST_IMAGE: u64 = 16 << 20;

/// What a program puts in flash.
#[derive(Clone)]
pub struct Image {
    /// Where it starts.
    pub address: u32,
    /// Its bytes, with gaps erased.
    pub bytes: Vec<u8>,
}

/// The chip of a Pico.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// The Pico's.
    Rp2040 = 0x56,
    /// The Pico 2's, running Arm code.
    Rp2350 = 0x59,
}

impl Family {
    /// The number that marks a UF2 block as being for this chip.
    pub const fn id(self) -> u32 {
        0xE48B_FF00 | self as u32
    }

    /// The label and `Board-ID` of the boot ROM's drive.
    const fn drive(self) -> &'static str {
        match self {
            Self::Rp2040 => "RPI-RP2",
            Self::Rp2350 => "RP2350",
        }
    }
}

impl Image {
    /// Lays out the loadable segments by physical address.
    pub fn from_elf(file: &[u8]) -> Result<Self> {
        let elf = ElfBytes::<LittleEndian>::minimal_parse(file).context("not an ELF file")?;
        let headers = elf.segments().into_iter().flatten();
        let segments: Vec<_> = headers.filter(|s| s.p_type == abi::PT_LOAD && s.p_filesz > 0).collect();
        let start =
            segments.iter().map(|s| s.p_paddr).min().context("nothing to load: is the linker script missing?")?;
        let mut bytes = Vec::new();
        for segment in segments {
            let (at, data) = (segment.p_paddr - start, elf.segment_data(&segment)?);
            ensure!(at < LARGEST_IMAGE, "the segment at {:#x} is not in flash", segment.p_paddr);
            bytes.resize(bytes.len().max(at as usize + data.len()), 0xFF);
            bytes[at as usize..][..data.len()].copy_from_slice(data);
        }
        Ok(Self { address: start as u32, bytes })
    }

    /// The chip whose boot ROM would start this image, by the tests that the ROMs apply.
    pub fn family(&self) -> Result<Family> {
        ensure!(self.address == PICO_FLASH, "the program starts at {:#x}, not in a Pico's flash", self.address);
        let words: Vec<_> = self.bytes.as_chunks().0.iter().take(1024).map(|&word| u32::from_le_bytes(word)).collect();
        let boot2_sum = self.bytes.get(..252).map(|code| crc::Crc::<u32>::new(&crc::CRC_32_MPEG_2).checksum(code));
        // A block of one item, "secure Arm executable for the RP2350", that links to itself.
        let image_definition = [0xFFFF_DED3, 0x1021_0142, 0x0000_01FF, 0, 0xAB12_3579];
        if boot2_sum.is_some() && boot2_sum == words.get(63).copied() {
            Ok(Family::Rp2040)
        } else if words.windows(5).any(|block| block == image_definition) {
            Ok(Family::Rp2350)
        } else {
            bail!("the program has no boot block, so a Pico would not start it")
        }
    }

    /// The image as a UF2 file for its chip.
    pub fn uf2(&self) -> Result<Vec<u8>> {
        const HAS_FAMILY: u32 = 0x2000;
        let (family, count) = (self.family()?.id(), self.bytes.len().div_ceil(256) as u32);
        let mut file = Vec::new();
        for (index, page) in (0..).zip(self.bytes.chunks(256)) {
            let header = [0x0A32_4655, 0x9E5D_5157, HAS_FAMILY, self.address + 256 * index, 256, index, count, family];
            file.extend(header.iter().flat_map(|word| word.to_le_bytes()));
            file.extend(page);
            file.resize(512 * index as usize + 508, 0);
            file.extend(0x0AB1_6F30_u32.to_le_bytes());
        }
        Ok(file)
    }
}

/// Where Linux, macOS and Windows mount a USB drive.
fn mount_points() -> impl Iterator<Item = PathBuf> {
    let patterns = ["/media/*", "/media/*/*", "/run/media/*/*", "/mnt/*", "/Volumes/*"];
    let letters = ('D'..='Z').filter(|_| cfg!(windows)).map(|letter| format!("{letter}:\\").into());
    patterns.into_iter().flat_map(glob::glob).flatten().flatten().chain(letters)
}

fn find_drive(family: Family, mut places: impl Iterator<Item = PathBuf>) -> Option<PathBuf> {
    places.find(|place| fs::read_to_string(place.join("INFO_UF2.TXT")).is_ok_and(|info| info.contains(family.drive())))
}

/// The `main` of a Cargo runner. It writes a UF2 beside the ELF file that is its argument, and copies it to a Pico
/// that was plugged in with BOOTSEL held.
pub fn run() -> ExitCode {
    let elf = env::args_os().nth(1).context("name the ELF file to flash");
    match elf.and_then(|elf| flash(elf.as_ref())) {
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

/// Returns the drive that the program went to.
fn flash(elf: &Path) -> Result<PathBuf> {
    let image = fs::read(elf).map_err(Into::into).and_then(|file| Image::from_elf(&file));
    let image = image.with_context(|| elf.display().to_string())?;
    let (family, uf2, path) = (image.family()?, image.uf2()?, elf.with_extension("uf2"));
    fs::write(&path, &uf2).with_context(|| path.display().to_string())?;
    let Some(drive) = find_drive(family, mount_points()) else {
        let (name, path) = (family.drive(), path.display());
        bail!(
            "no {name} drive is mounted. Hold BOOTSEL while you plug the board in, then run this again or drag {path} onto the drive"
        )
    };
    fs::write(drive.join("mote3d.uf2"), uf2).with_context(|| drive.display().to_string())?;
    Ok(drive)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_image_without_a_boot_block_is_refused() {
        let error = Image { address: PICO_FLASH, bytes: vec![0; 4096] }.uf2().unwrap_err();
        assert!(error.to_string().contains("no boot block"));
    }

    #[test]
    fn only_the_right_chips_drive_is_chosen() {
        let root = std::env::temp_dir().join(format!("mote3d-drives-{}", std::process::id()));
        let places = ["stick", "pico2", "pico"].map(|name| root.join(name));
        places.iter().for_each(|place| fs::create_dir_all(place).unwrap());
        fs::write(places[1].join("INFO_UF2.TXT"), "UF2 Bootloader v1.0\nBoard-ID: RP2350\n").unwrap();
        fs::write(places[2].join("INFO_UF2.TXT"), "UF2 Bootloader v3.0\nBoard-ID: RPI-RP2\n").unwrap();
        let found = [Family::Rp2350, Family::Rp2040].map(|family| find_drive(family, places.iter().cloned()));
        fs::remove_dir_all(root).unwrap();
        assert_eq!(found, [Some(places[1].clone()), Some(places[2].clone())]);
    }
}
