/// Scratch memory that records what is nearest at each pixel while a strip is drawn. One serves any number of
/// [`Strip`](crate::Strip)s on one core.
#[derive(Default)]
pub struct DepthBuffer<'a> {
    /// All zero between strips.
    pub(super) words: &'a mut [u32],
}

impl<'a> DepthBuffer<'a> {
    /// The words that hold this many rows.
    pub const fn words(width: u32, rows: u32) -> usize {
        (width as usize * rows as usize).div_ceil(2)
    }

    /// Takes over some memory and clears it, so keep the buffer from frame to frame. For scenes that
    /// [need no depth](crate::Frame::needs_depth), `DepthBuffer::default()` has none.
    pub fn new(words: &'a mut [u32]) -> Self {
        words.fill(0);
        Self { words }
    }

    /// In pixels.
    #[inline(always)]
    pub(super) fn capacity(&self) -> usize {
        2 * self.words.len()
    }
}
