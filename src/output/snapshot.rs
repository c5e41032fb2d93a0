use core::hash::{Hash, Hasher};

/// An exact copy of whatever a picture depends on, to tell when there is no need to draw or send it again.
///
/// It copies what `Hash` would feed a hasher, so there are no collisions. A scene takes about 100 bytes, each object
/// 200 more, and each pixel of a label 6; a mesh that is not [frozen](crate::Mesh::frozen) is copied whole. What does
/// not fit counts as changed.
///
/// ```
/// # use embedded_graphics::pixelcolor::Rgb565;
/// # use mote3d::*;
/// # let (camera, readout) = (Camera::orthographic(4), 7);
/// # let objects = [Object::<Rgb565>::new(&Mesh::CUBE, Style::flat(Color::WHITE))];
/// let mut shown = Snapshot::<512>::new();
/// let scene = Scene::new(&camera, &objects);
/// assert!(shown.update(&(scene, readout)));
/// assert!(!shown.update(&(scene, readout)));
/// ```
pub struct Snapshot<const BYTES: usize> {
    bytes: [u8; BYTES],
    length: Option<usize>,
}

impl<const BYTES: usize> Snapshot<BYTES> {
    /// Holds nothing, so anything counts as changed.
    pub const fn new() -> Self {
        Self { bytes: [0; BYTES], length: None }
    }

    /// Has the next update count as changed. Call it when a transfer fails.
    pub fn forget(&mut self) {
        self.length = None;
    }

    /// Copies a scene, or a tuple of a scene and what an overlay shows, and says whether it differs from the last.
    pub fn update(&mut self, picture: &impl Hash) -> bool {
        let mut recorder = Recorder { tape: &mut self.bytes, length: 0, changed: false };
        picture.hash(&mut recorder);
        let Recorder { length, changed, .. } = recorder;
        self.length.replace(length) != Some(length) || changed
    }
}

impl<const BYTES: usize> Default for Snapshot<BYTES> {
    fn default() -> Self {
        Self::new()
    }
}

struct Recorder<'a> {
    tape: &'a mut [u8],
    length: usize,
    changed: bool,
}

impl Hasher for Recorder<'_> {
    #[inline(never)]
    fn write(&mut self, bytes: &[u8]) {
        let end = self.length.saturating_add(bytes.len());
        match self.tape.get_mut(self.length..end) {
            Some(place) => {
                place.iter_mut().zip(bytes).for_each(|(old, new)| self.changed |= core::mem::replace(old, *new) != *new)
            }
            None => self.changed = true,
        }
        self.length = end;
    }

    // Taking numbers by value halves the code that hashes a scene.
    #[inline(never)]
    fn write_u8(&mut self, number: u8) {
        self.write(&[number]);
    }

    #[inline(never)]
    fn write_u32(&mut self, number: u32) {
        self.write(&number.to_ne_bytes());
    }

    /// Lengths, addresses and the variants of enums.
    #[inline(never)]
    fn write_usize(&mut self, number: usize) {
        self.write(&number.to_ne_bytes());
    }

    fn finish(&self) -> u64 {
        self.length as u64
    }
}
