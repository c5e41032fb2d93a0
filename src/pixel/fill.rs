//! Setting many words. `fill` would become a plain loop or a library call on small cores.

use crate::hint::{keep_loop_rolled, rolled_mut};
use core::{hint::black_box, ops::Range};

/// The words that are set in one turn of a loop.
const BLOCK: usize = 8;

/// The words that one instruction can set.
type Quad = [u32; 4];

/// Sets the words that hold some columns of some rows, and a few beside them. It counts bytes.
#[inline(always)]
pub(crate) fn fill_columns(words: &mut [u32], rows: Range<usize>, stride: usize, columns: Range<usize>, word: u32) {
    const BYTES: usize = size_of::<Quad>();
    let (before, after) = (|bytes: usize| bytes / BYTES, |bytes: usize| (bytes + (BYTES - 1)) / BYTES);
    let (quads, rest) = words.as_chunks_mut();
    fill_each(rest, word);
    let (start, end) = (before(rows.start + columns.start), after(rows.end).min(quads.len()));
    let Some(quads) = quads.get_mut(start..end) else { return };
    // Rows that are not whole quads are set as one.
    let (length, stride) = match stride % BYTES {
        0 => (after(columns.end) - before(columns.start), before(stride)),
        _ => (quads.len(), usize::MAX),
    };
    let [a, b, c, d] = black_box([word; 4]);
    fill_rows(a, b, c, d, black_box(&mut QuadRows { quads, length, stride }));
}

/// So many quads, at each stride from the first.
struct QuadRows<'a> {
    quads: &'a mut [Quad],
    length: usize,
    stride: usize,
}

/// Arguments that the compiler cannot tell are alike stay in four rising registers, which one instruction stores.
#[inline(never)]
fn fill_rows(a: u32, b: u32, c: u32, d: u32, rows: &mut QuadRows<'_>) {
    let mut quads = &mut *rows.quads;
    while let Some(row) = quads.get_mut(..rows.length) {
        let mut row = row.iter_mut();
        let mut fill_next = || {
            row.next().map(|quad| {
                [quad[0], quad[1], quad[2], quad[3]] = [a, b, c, d];
                keep_loop_rolled();
            })
        };
        while fill_next().and_then(|()| fill_next()).is_some() {}
        let Some(rest) = quads.get_mut(rows.stride..) else { return };
        quads = rest;
    }
}

/// Sets the words that hold some bytes, and a few others.
#[inline(always)]
pub(crate) fn fill_around(words: &mut [u32], bytes: Range<usize>, word: u32) {
    let (blocks, rest) = words.as_chunks_mut();
    let end = blocks.len().min((bytes.end + (4 * BLOCK - 1)) / (4 * BLOCK));
    if let Some(blocks) = blocks.get_mut(bytes.start / (4 * BLOCK)..end) {
        fill_blocks(blocks, word);
    }
    fill_each(rest, word);
}

#[inline(always)]
fn fill_each(words: &mut [u32], word: u32) {
    for own in rolled_mut(words) {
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
