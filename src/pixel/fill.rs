//! Setting many words. `fill` would become a plain loop or a library call on small cores.

use crate::hint::{in_memory, keep_loop_rolled};
use core::hint::black_box;

/// The words that are set in one turn of a loop.
pub(crate) const BLOCK: usize = 8;

/// Four copies of a word. The compiler cannot tell that they are alike, so it keeps them in four registers, which one
/// instruction stores.
pub(crate) struct Pattern([u32; 4]);

impl Pattern {
    #[inline(always)]
    pub(crate) fn new(word: u32) -> Self {
        black_box(Self([word; 4]))
    }

    #[inline(always)]
    pub(crate) fn set_blocks(&self, blocks: &mut [[u32; BLOCK]]) {
        let [a, b, c, d] = in_memory(self).0;
        for block in blocks {
            keep_loop_rolled();
            [block[0], block[1], block[2], block[3]] = [a, b, c, d];
            keep_loop_rolled();
            [block[4], block[5], block[6], block[7]] = [a, b, c, d];
        }
    }
}

/// Sets exactly these words.
#[inline(always)]
pub(crate) fn fill_words(words: &mut [u32], word: u32) {
    // The last stores overlap the others, which costs less than counting out what is left.
    if let Some(last) = words.last_chunk_mut::<3>() {
        [last[0], last[1], last[2]] = [word; 3];
        for block in words.as_chunks_mut::<4>().0 {
            [block[0], block[1], block[2], block[3]] = [word; 4];
            keep_loop_rolled();
        }
    } else if let Some(last) = words.last_mut() {
        *last = word;
        words[0] = word;
    }
}
