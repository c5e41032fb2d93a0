//! `image FIRMWARE.elf OUT.bin`: the bootloader, the partition table and the firmware as one file, to write at
//! address 0 with any ESP flashing tool.

use espflash::flasher::{FlashData, FlashSettings};
use espflash::image_format::idf::IdfBootloaderFormat;
use espflash::target::{Chip, XtalFrequency};
use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let (elf, out) = env::args_os().nth(1).zip(env::args_os().nth(2)).ok_or("usage: image FIRMWARE.elf OUT.bin")?;
    let elf = fs::read(elf)?;
    let flash = FlashData::new(FlashSettings::default(), 0, None, Chip::Esp32c3, XtalFrequency::_40Mhz);
    let mut image = Vec::new();
    for segment in IdfBootloaderFormat::new(&elf, &flash, None, None, None, None)?.flash_segments() {
        image.resize(segment.addr as usize, 0xFF);
        image.extend(segment.data());
    }
    Ok(fs::write(out, image)?)
}
