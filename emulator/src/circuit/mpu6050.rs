//! An MPU-6050 that is held still.

const ACCELERATION_CONFIG: usize = 0x1C;
const ACCELERATION: usize = 0x3B;
const POWER: usize = 0x6B;
const WHO_AM_I: usize = 0x75;
const SLEEP: u8 = 0x40;

pub struct Mpu6050 {
    registers: [u8; 128],
    pointer: Option<usize>,
    /// What the accelerometer feels, in g.
    pub gravity: [f32; 3],
}

impl Mpu6050 {
    pub const ADDRESS: u8 = 0x68;

    pub fn new(gravity: [f32; 3]) -> Self {
        let mut registers = [0; 128];
        (registers[POWER], registers[WHO_AM_I]) = (SLEEP, Self::ADDRESS);
        Self { registers, pointer: None, gravity }
    }

    pub fn start(&mut self, read: bool) {
        if !read {
            self.pointer = None;
        } else if self.registers[POWER] & SLEEP == 0 {
            let per_g = f32::from(16384u16 >> (self.registers[ACCELERATION_CONFIG] >> 3 & 3));
            let sample = self.gravity.map(|g| ((g * per_g) as i16).to_be_bytes());
            self.registers[ACCELERATION..][..6].copy_from_slice(sample.as_flattened());
        }
    }

    pub fn write(&mut self, byte: u8) {
        match self.pointer {
            None => self.pointer = Some(usize::from(byte & 127)),
            Some(_) => *self.next() = byte,
        }
    }

    /// The register under the pointer, which moves on.
    pub fn next(&mut self) -> &mut u8 {
        let at = self.pointer.unwrap_or(0);
        self.pointer = Some((at + 1) % 128);
        &mut self.registers[at]
    }
}
