//! The recorded cycle counts, which guard against slowing down.

use super::Row;
use anyhow::{Result, ensure};
use std::{fs, path::PathBuf, process::Command};

const ALLOWED_RISE_PERCENT: u64 = 3;

fn path() -> PathBuf {
    crate::shell::root().join("bench/recorded.tsv")
}

fn compiler() -> Result<String> {
    let version = crate::shell::output(Command::new("rustc").arg("--version"))?;
    Ok(format!("# {}", version.trim()))
}

pub fn write(rows: &[Row]) -> Result<()> {
    let lines = rows.iter().map(|row| format!("{}\t{}\t{}\n", row.build, row.name, row.cycles));
    Ok(fs::write(path(), format!("{}\n{}", compiler()?, lines.collect::<String>()))?)
}

pub fn compare(rows: &[Row]) -> Result<()> {
    let recorded = fs::read_to_string(path())?;
    if recorded.lines().next() != Some(&compiler()?) {
        println!("skipped: comparing cycle counts, since bench/recorded.tsv is from another compiler");
        return Ok(());
    }
    let faults = risen(rows, &recorded);
    ensure!(faults.is_empty(), "{}\nIf that is intended, run `cargo xtask bench --record`.", faults.join("\n"));
    Ok(())
}

fn risen(rows: &[Row], recorded: &str) -> Vec<String> {
    let fault = |Row { build, name, cycles }: &Row| {
        let key = format!("{build}\t{name}\t");
        match recorded.lines().find_map(|line| line.strip_prefix(&key)?.parse::<u64>().ok()) {
            None => Some(format!("{build} {name} has no recorded count")),
            Some(before) if cycles * 100 > before * (100 + ALLOWED_RISE_PERCENT) => {
                Some(format!("{build} {name} rose from {before} to {cycles} cycles"))
            }
            Some(_) => None,
        }
    };
    rows.iter().filter_map(fault).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rise_over_three_percent_or_a_new_row_is_a_fault() {
        let row = |name: &str, cycles| Row { build: "m0", name: name.into(), cycles };
        let recorded = "# rustc\nm0\tcube\t1000\nm33\tball\t1000\n";
        assert!(risen(&[row("cube", 1030), row("cube", 500)], recorded).is_empty());
        assert_eq!(
            risen(&[row("cube", 1031), row("ball", 1)], recorded),
            ["m0 cube rose from 1000 to 1031 cycles", "m0 ball has no recorded count"]
        );
    }
}
