//! Setting many words. `fill` would become a plain loop or a library call on small cores.

use crate::hint::{fence, keep_loop_rolled, rolled_mut};
use core::{hint::black_box, ops::Range};

/// The words that are set in one turn of a loop.
const BLOCK: usize = 8;

/// Rounds bytes up to blocks, in less code than `div_ceil` takes.
#[inline(always)]
pub(crate) fn blocks_for(bytes: usize) -> usize {
    (bytes + (4 * BLOCK - 1)) >> (4 * BLOCK).ilog2()
}

/// Rows of so many blocks, one at each stride from a start up to an end. Those three count bytes.
pub(crate) struct BlockRows<'a> {
    pub words: &'a mut [u32],
    pub blocks: usize,
    pub start: usize,
    pub end: usize,
    pub stride: usize,
}

impl BlockRows<'_> {
    /// A row that would pass the last word is moved back, and if it is longer than all of them, they are all set.
    #[inline(always)]
    pub(crate) fn fill(&mut self, word: u32) {
        if self.words.len() < self.blocks * BLOCK {
            return self.words.iter_mut().for_each(|own| {
                *own = word;
                keep_loop_rolled();
            });
        }
        let [a, b, c, d] = black_box([word; 4]);
        fill_rows(a, b, c, d, black_box(self));
    }
}

/// Arguments that the compiler cannot tell are alike stay in four rising registers, which one instruction stores.
#[inline(never)]
fn fill_rows(a: u32, b: u32, c: u32, d: u32, rows: &mut BlockRows<'_>) {
    let mut rows = BlockRows { words: rows.words, ..*rows };
    crate::hint::on_stack(&mut rows);
    while rows.start < rows.end {
        let start = rows.start;
        rows.start += rows.stride;
        fence();
        let Some(last_start) = rows.words.len().checked_sub(rows.blocks * BLOCK) else { return };
        let start = last_start.min(start / 4);
        fence();
        let Some(row) = rows.words.get_mut(start..).and_then(|rest| rest.get_mut(..rows.blocks * BLOCK)) else {
            return;
        };
        for block in row.as_chunks_mut::<BLOCK>().0 {
            keep_loop_rolled();
            [block[0], block[1], block[2], block[3]] = [a, b, c, d];
            keep_loop_rolled();
            [block[4], block[5], block[6], block[7]] = [a, b, c, d];
        }
    }
}

/// Sets the words that hold some bytes, and a few others.
#[inline(always)]
pub(crate) fn fill_around(words: &mut [u32], bytes: Range<usize>, word: u32) {
    let (blocks, rest) = words.as_chunks_mut();
    let end = blocks.len().min(blocks_for(bytes.end));
    if let Some(blocks) = blocks.get_mut(bytes.start / (4 * BLOCK)..end) {
        fill_blocks(blocks, word);
    }
    for own in rolled_mut(rest) {
        *own = word;
        keep_loop_rolled();
    }
}

#[inline(always)]
fn fill_blocks(blocks: &mut [[u32; BLOCK]], word: u32) {
    for block in blocks {
        [block[0], block[1], block[2], block[3], block[4], block[5], block[6], block[7]] = [word; BLOCK];
        keep_loop_rolled();
    }
}

/// Sets exactly these words.
#[inline(always)]
pub(crate) fn fill_words(words: &mut [u32], word: u32) {
    // The last stores overlap the others, which costs less than counting out what is left.
    if let Some(last) = words.last_chunk_mut::<3>() {
        [last[0], last[1], last[2]] = [word; 3];
        let (blocks, rest) = words.as_chunks_mut::<BLOCK>();
        if let Some(half) = rest.first_chunk_mut::<4>() {
            [half[0], half[1], half[2], half[3]] = [word; 4];
        }
        fill_blocks(blocks, word);
    } else if let Some(last) = words.last_mut() {
        *last = word;
        words[0] = word;
    }
}
