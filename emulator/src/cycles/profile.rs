//! Cycles per function, not counting callees.

use super::Elf;
use anyhow::Result;
use std::{cmp::Reverse, ops::Range};

pub struct Profile<'a> {
    /// Sorted by address. Each function is taken to end where the next begins.
    functions: Vec<Function<'a>>,
    current: usize,
    current_range: Range<u32>,
}

struct Function<'a> {
    start: u32,
    name: &'a str,
    cycles: u64,
}

impl<'a> Profile<'a> {
    /// Counts every address as one function.
    pub fn unnamed() -> Self {
        Self { functions: vec![Function { start: 0, name: "?", cycles: 0 }], current: 0, current_range: 0..0 }
    }

    pub fn new(elf: &Elf<'a>) -> Result<Self> {
        let mut profile = Self::unnamed();
        if let Some((symbols, names)) = elf.symbol_table()? {
            for symbol in symbols.iter().filter(|s| s.st_symtype() == elf::abi::STT_FUNC) {
                let name = names.get(symbol.st_name as usize)?;
                profile.functions.push(Function { start: symbol.st_value as u32 & !1, name, cycles: 0 });
            }
        }
        profile.functions.sort_by_key(|f| f.start);
        Ok(profile)
    }

    pub fn add(&mut self, pc: u32, cycles: u64) {
        if !self.current_range.contains(&pc) {
            let next = self.functions.partition_point(|f| f.start <= pc);
            let end = self.functions.get(next).map_or(u32::MAX, |f| f.start);
            self.current = next - 1;
            self.current_range = self.functions[self.current].start..end;
        }
        self.functions[self.current].cycles += cycles;
    }

    /// The functions that ran, costliest first.
    pub fn ranking(mut self) -> Vec<(String, u64)> {
        self.functions.retain(|f| f.cycles > 0);
        self.functions.sort_by_key(|f| Reverse(f.cycles));
        self.functions.iter().map(|f| (format!("{:#}", rustc_demangle::demangle(f.name)), f.cycles)).collect()
    }
}
