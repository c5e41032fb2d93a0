//! The MPU-6050 accelerometer and gyroscope.

use embedded_hal_async::i2c::{I2c, Operation};

/// Register and value: leave sleep on the gyroscope's clock; filter at 21 Hz, since it is read once a frame;
/// ±1000°/s; ±4 g.
const SETTINGS: [[u8; 2]; 4] = [[0x6B, 0x01], [0x1A, 0x04], [0x1B, 0x10], [0x1C, 0x08]];
const FIRST_READING: u8 = 0x3B;

/// A reading along the sensor's own x, y and z.
#[derive(Clone, Copy)]
pub(crate) struct Motion {
    acceleration: [i16; 3],
    spin: [i16; 3],
}

impl Motion {
    /// In metres a second squared.
    pub fn acceleration(&self) -> [f32; 3] {
        self.acceleration.map(|raw| f32::from(raw) * (4.0 * 9.806_65 / 32768.0))
    }

    /// In radians a second.
    pub fn spin(&self) -> [f32; 3] {
        self.spin.map(|raw| f32::from(raw) * const { 1000_f32.to_radians() / 32768.0 })
    }
}

#[derive(Default)]
pub(crate) struct Mpu6050 {
    is_awake: bool,
    is_at_second_address: bool,
}

impl Mpu6050 {
    /// A sensor that is absent, or has lost power, is looked for and set up again on the next call.
    pub async fn read(&mut self, i2c: &mut impl I2c) -> Option<Motion> {
        let address = 0x68 + u8::from(self.is_at_second_address);
        if !core::mem::take(&mut self.is_awake) {
            for setting in &SETTINGS {
                if i2c.transaction(address, &mut [Operation::Write(setting)]).await.is_err() {
                    self.is_at_second_address ^= true;
                    return None;
                }
            }
        }
        let mut words = [[0; 2]; 7];
        i2c.transaction(address, &mut [Operation::Write(&[FIRST_READING]), Operation::Read(words.as_flattened_mut())])
            .await
            .ok()?;
        let [ax, ay, az, _temperature, x, y, z] = words.map(i16::from_be_bytes);
        self.is_awake = [ax, ay, az] != [0; 3];
        self.is_awake.then_some(Motion { acceleration: [ax, ay, az], spin: [x, y, z] })
    }
}
