//! What `mote3d new` writes builds where it stands, and shows the model.

use crate::emulate::{Rig, WARM_UP};
use crate::firmware::{self, Elf};
use crate::shell::{self, root};
use anyhow::{Result, ensure};
use mote3d_boards::{Board, Panel, Setup};
use mote3d_flash::Image;
use std::{env, fs, process::Command};

pub fn check(board: Board, panel: Panel) -> Result<()> {
    let folder = firmware::folder().join(format!("new-{board}"));
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    // The tests have built the program already. `cargo run` would build its libraries again, with fewer features.
    shell::run(Command::new("cargo").current_dir(root()).args(["test", "--quiet", "--locked", "--no-run"]))?;
    let mut new = Command::new(env::current_exe()?.with_file_name("mote3d"));
    new.current_dir(root()).arg("new").arg(&folder);
    shell::run(new.args(["--board", board.name(), "--panel", panel.name(), "--model=models/gear.stl"]))?;
    // With the board's versions, its dependencies are built already.
    fs::copy(root().join("boards").join(board.folder()).join("Cargo.lock"), folder.join("Cargo.lock"))?;
    let mut build = firmware::cargo(board, "rustc");
    shell::run(build.current_dir(&folder).args(["--quiet", "--release", "--bin=firmware", "--", "-Dwarnings"]))?;

    let elf = Elf::read(&firmware::folder().join(board.target()).join("release/firmware"))?;
    let frames = Rig::new(&Setup::new(board, panel), &elf, &Image::from_elf(&elf.0)?)?.frames(WARM_UP)?;
    let (first, last) = (&frames[0].picture, &frames[WARM_UP - 1].picture);
    let lit = last.pixels.iter().filter(|&&pixel| pixel != 0).count();
    ensure!((2..60).contains(&(100 * lit / last.pixels.len())) && first != last, "a new crate shows a {last:?}");
    println!("{board}: a new crate: ok");
    Ok(())
}
