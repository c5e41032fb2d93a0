//! The simulator in a pseudo-terminal.
#![cfg(target_os = "linux")]

use rustix::{
    process::{Pid, Signal, kill_process},
    pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt},
    termios::{LocalModes, tcgetattr},
};
use std::{
    fs::{self, File},
    io::{Read, Write},
    path::Path,
    process::{Child, Command},
    sync::mpsc::{Receiver, channel},
    thread,
    time::{Duration, Instant},
};

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\n";

struct Terminal {
    keyboard: File,
    output: Receiver<Vec<u8>>,
    unread: String,
    program: Child,
}

impl Terminal {
    fn run(folder: &Path, arguments: &str) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let keyboard = File::from(openpt(flags).unwrap());
        unlockpt(&keyboard).unwrap();
        let end = || ioctl_tiocgptpeer(&keyboard, flags).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_mote3d"));
        command.args(arguments.split_whitespace()).current_dir(folder).env_remove("DISPLAY");
        let program = command.stdin(end()).stdout(end()).stderr(end()).spawn().unwrap();

        let ((sender, output), mut screen) = (channel(), keyboard.try_clone().unwrap());
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while screen.read(&mut bytes).is_ok_and(|count| count > 0 && sender.send(bytes[..count].to_vec()).is_ok()) {
            }
        });
        Self { keyboard, output, unread: String::new(), program }
    }

    /// Waits until the program writes this, and skips what came before.
    fn expect(&mut self, text: &str) {
        let deadline = Instant::now() + Duration::from_secs(30);
        while !self.unread.contains(text) {
            let bytes = self.output.recv_timeout(Duration::from_secs(30)).ok().filter(|_| Instant::now() < deadline);
            self.unread += &String::from_utf8_lossy(&bytes.unwrap_or_else(|| panic!("{text:?} never came")));
        }
        self.unread.drain(..self.unread.find(text).unwrap() + text.len());
    }

    fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    fn is_cooked(&self) -> bool {
        tcgetattr(&self.keyboard)
            .unwrap()
            .local_modes
            .contains(LocalModes::ECHO | LocalModes::ICANON | LocalModes::ISIG)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.program.kill().and_then(|()| self.program.wait()).ok();
    }
}

#[test]
fn the_terminal_is_restored_after_ctrl_c_and_after_signals() {
    for signal in [None, Some(Signal::INT), Some(Signal::TERM)] {
        let mut terminal = Terminal::run(Path::new("."), "");
        terminal.expect("cube on");
        assert!(!terminal.is_cooked());
        match signal {
            None => terminal.press("\x03"),
            Some(signal) => kill_process(Pid::from_child(&terminal.program), signal).unwrap(),
        }
        // The mouse is let go, lines wrap, the cursor shows, and the first screen is back.
        ["\x1b[?1000l", "\x1b[?7h", "\x1b[?25h", "\x1b[?1049l"].into_iter().for_each(|code| terminal.expect(code));
        assert!(terminal.program.wait().unwrap().success() && terminal.is_cooked());
    }
}

#[test]
fn keys_change_the_demo_and_the_panel() {
    let mut terminal = Terminal::run(Path::new("."), "demo cube --terminal --panel st7789");
    terminal.expect("cube on st7789");
    for (keys, title) in [("\t", "move on st7789"), ("p", "move on ssd1306"), ("bb", "testcard on ssd1306")] {
        terminal.press(keys);
        terminal.expect(title);
    }
}

#[test]
fn view_follows_its_file_through_a_broken_save() {
    let folder = tempfile::tempdir().unwrap();
    let save = |more: &str| fs::write(folder.path().join("part.obj"), [TRIANGLE, more].concat()).unwrap();
    save("");
    let mut terminal = Terminal::run(folder.path(), "view part.obj --terminal --panel st7789");
    terminal.expect("smooth, 1 triangle");
    save("f 1 2 99\n");
    terminal.expect("99 is out of range");
    save("f 1 3 4\n");
    terminal.expect("smooth, 2 triangles");
    terminal.press("p");
    terminal.expect("ssd1306: outline");
    // With no texture, there is no textured style to stop at.
    for style in ["flat", "smooth", "points"] {
        terminal.press(" ");
        terminal.expect(&format!("ssd1306: {style}"));
    }
}
