//! Time and peak memory at 100,000 and 1,000,000 triangles, beside `assimp info` where that is installed.
//!
//! `cargo bench -p mote3d-import [-- TRIANGLES...]`. Each figure is a whole process, the quickest of three.

#[path = "../tests/common/mod.rs"]
mod common;

use std::process::Command;
use std::time::Instant;

use mote3d_import::{Info, Model, Options};

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [job, path] if job == "info" || job == "import" => work(job, path),
        // `cargo test --all-targets` runs this program too, without the flag.
        _ if arguments.iter().any(|argument| argument == "--bench") => {
            let sizes: Vec<u32> = arguments.iter().filter_map(|argument| argument.parse().ok()).collect();
            compare(if sizes.is_empty() { &[100_000, 1_000_000] } else { &sizes });
        }
        _ => {}
    }
}

/// Prints the peak memory in MiB, where the system tells.
fn work(job: &str, path: &str) {
    let model = Model::read(path).unwrap();
    if job == "import" {
        model.import(&Options::default(), |_| {}).unwrap();
    } else {
        std::hint::black_box(Info::new(&model, &Options::default()));
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<u64>().ok());
    print!("{}", peak.map_or("?".to_owned(), |kib| (kib / 1024).to_string()));
}

fn compare(sizes: &[u32]) {
    let (folder, this) = (tempfile::tempdir().unwrap(), std::env::current_exe().unwrap());
    println!("| File | Triangles | `info`, s | `info`, MiB | `convert`, s | `convert`, MiB | `assimp info`, s |");
    println!("|---|---:|---:|---:|---:|---:|---:|");
    for &triangles in sizes {
        for (name, bytes) in common::Shape::ring(triangles / 500, 250).every_format() {
            let path = folder.path().join(name);
            std::fs::write(&path, bytes).unwrap();
            let [read, whole] =
                ["info", "import"].map(|job| quickest(Command::new(&this).arg(job).arg(&path)).unwrap());
            let is_compared = name.ends_with("stl") || name.ends_with("obj");
            let assimp = is_compared.then(|| quickest(Command::new("assimp").arg("info").arg(&path))).flatten();
            let assimp = assimp.map_or(String::new(), |(seconds, _)| format!("{seconds:.2}"));
            println!("| {name} | {triangles} | {:.2} | {} | {:.2} | {} | {assimp} |", read.0, read.1, whole.0, whole.1);
        }
    }
}

/// Seconds, and what it printed.
fn quickest(command: &mut Command) -> Option<(f64, String)> {
    let runs = (0..3).filter_map(|_| {
        let start = Instant::now();
        let output = command.output().ok().filter(|output| output.status.success())?;
        Some((start.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stdout).into_owned()))
    });
    runs.min_by(|a, b| a.0.total_cmp(&b.0))
}
