//! Setting many words. `fill` would become a plain loop or a library call on small cores.

use crate::hint::{keep_loop_rolled, rolled_mut};
use core::{hint::black_box, ops::Range};

/// The words that are set in one turn of a loop.
const BLOCK: usize = 8;

/// The words that one instruction can set.
type Quad = [u32; 4];

/// Rounds bytes up to a unit that is a power of two, in less code than `div_ceil` takes.
#[inline(always)]
pub(crate) const fn units_for(bytes: usize, unit: usize) -> usize {
    (bytes + (unit - 1)) >> unit.ilog2()
}

/// Sets the words that hold some columns of some rows, and a few beside them. It counts bytes.
#[inline(always)]
pub(crate) fn fill_columns(words: &mut [u32], rows: Range<usize>, stride: usize, columns: Range<usize>, word: u32) {
    const BYTES: usize = size_of::<Quad>();
    let (before, after) = (|bytes: usize| bytes / BYTES, |bytes: usize| units_for(bytes, BYTES));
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
    // Neither count is ever zero, but knowing that spares each row a test.
    for row in rows.quads.chunks_mut(rows.stride.max(1)) {
        let Some(row) = row.get_mut(..rows.length.max(1)) else { return };
        let mut row = row.iter_mut();
        let mut fill_next = || {
            row.next().map(|quad| {
                [quad[0], quad[1], quad[2], quad[3]] = [a, b, c, d];
                keep_loop_rolled();
            })
        };
        while fill_next().and_then(|()| fill_next()).is_some() {}
    }
}

/// Sets the words that hold some bytes, and a few others.
#[inline(always)]
pub(crate) fn fill_around(words: &mut [u32], bytes: Range<usize>, word: u32) {
    let (blocks, rest) = words.as_chunks_mut();
    let end = blocks.len().min(units_for(bytes.end, 4 * BLOCK));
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
    // Written out with a way out before each store, which costs less than a loop or than stores that overlap.
    let fill_up_to_three = |words: &mut [u32]| {
        let mut words = words.iter_mut();
        for _ in 0..3 {
            let Some(own) = words.next() else { return };
            *own = word;
        }
    };
    let (blocks, rest) = words.as_chunks_mut::<BLOCK>();
    fill_blocks(blocks, word);
    match rest {
        [a, b, c, d, last @ ..] => {
            [*a, *b, *c, *d] = [word; 4];
            keep_loop_rolled();
            fill_up_to_three(last);
        }
        last => fill_up_to_three(last),
    }
}
