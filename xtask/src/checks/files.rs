//! What goes into flash.

use super::Gallery;
use anyhow::{Context, Result, ensure};
use mote3d_boards::Board;

/// Reads the file as a boot ROM does. Writing it has already found the boot block, which decides the family.
pub fn uf2(gallery: &Gallery) -> Result<()> {
    let firmware = gallery.firmware("--model KNOT")?;
    let (file, mut flash) = (firmware.file()?, Vec::new());
    let family = if gallery.board == Board::Pico { 0xE48B_FF56 } else { 0xE48B_FF59 };
    for (index, block) in (0..).zip(file.chunks(512)) {
        let words: Vec<_> = block.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
        let (address, count) = (0x1000_0000 + 256 * index, file.len() as u32 / 512);
        let header = [0x0A32_4655, 0x9E5D_5157, 0x2000, address, 256, index, count, family];
        ensure!(words.starts_with(&header) && words.get(127) == Some(&0x0AB1_6F30), "block {index} is malformed");
        flash.extend(&block[32..][..256]);
    }
    ensure!(flash.starts_with(&firmware.image()?.bytes), "the file is not what is emulated");
    fits(gallery)
}

pub fn fits(gallery: &Gallery) -> Result<()> {
    /// What the emulated boards' stacks stay within, with room to spare.
    const STACK: usize = 32 << 10;
    let (board, (flash, ram)) = (gallery.board, gallery.firmware("--model KNOT")?.sizes()?);
    println!("{board}: {flash} bytes of flash, {ram} bytes of RAM and a stack");
    ensure!(flash <= board.flash() as usize && ram + STACK <= board.ram() as usize, "it does not fit");
    Ok(())
}

/// Every further style adds its data to the model, until it no longer fits a Blue Pill.
pub fn model_fits_or_is_refused(gallery: &Gallery) -> Result<()> {
    let line = "--model KNOT --style smooth,flat,outline --all-edges";
    let firmware = gallery.firmware(line)?;
    ensure!(firmware.file()?.len() <= gallery.board.flash() as usize, "the file is larger than the flash");
    firmware.model.and_then(|model| model.report.changes.simplified_from).context("the model was not simplified")?;
    let refusal = gallery.firmware(&format!("{line} --triangles 5000")).err().context("the model was not refused")?;
    ensure!(refusal.to_string().contains("bytes of flash"), "{refusal}");
    Ok(())
}
