//! Everything outside the chip: the panel, a sensor, buttons and the LED, on their wires.

mod lcd;
mod mpu6050;
mod oled;
mod picture;

use crate::{MICROSECOND, Time};
use lcd::Lcd;
use mote3d_boards::{Bus, Controller, Panel, Pins, Signal};
use mpu6050::Mpu6050;
use oled::Oled;
pub use picture::Picture;

const FASTEST_I2C: u64 = 400_000;

/// What uninitialised RAM holds.
fn noise(address: usize) -> u16 {
    ((address as u32).wrapping_mul(0x9E37_79B1) >> 13) as u16
}

/// Running totals of what the chip has done to the circuit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    /// Bytes on the panel's bus, I2C addresses included.
    pub bus_bytes: u64,
    /// Bytes that reached the panel's RAM.
    pub pixel_bytes: u64,
    /// Times that the LED's pin changed.
    pub led_changes: u64,
}

enum Module {
    Oled(Box<Oled>),
    Lcd(Lcd),
}

/// Who is listening on the I2C bus.
#[derive(Clone, Copy, PartialEq)]
enum Listener {
    Nobody,
    Sensor,
    /// The OLED, waiting for a control byte.
    Control,
    /// The OLED, after this control byte.
    Payload(u8),
}

/// A panel module and whatever else is wired to the chip. It sees only pin levels and bus bytes.
pub struct Circuit {
    panel: Panel,
    bus: Bus,
    pins: Pins,
    module: Option<Module>,
    sensor: Option<Mpu6050>,
    listener: Listener,
    /// The pins that the chip drives high.
    high: u64,
    /// The pins that a button holds low.
    pressed: u64,
    reset_since: Time,
    pub(crate) now: Time,
    /// The address that an I2C OLED answers to.
    pub oled_address: u8,
    /// Makes the OLED refuse one I2C byte, after this many more bytes of pixels.
    pub refuse_after: Option<u64>,
    /// Whether something holds the I2C clock low, so that no transfer ends.
    pub i2c_stuck: bool,
    /// The totals so far.
    pub traffic: Traffic,
    /// The last datasheet limit that the firmware broke. The bytes concerned were lost.
    pub violation: Option<String>,
}

impl Circuit {
    /// A panel that is plugged in. Without a CS wire, CS is tied low; without RST or BL, those are tied high.
    pub fn new(panel: Panel, bus: Bus, pins: Pins) -> Self {
        let mut circuit = Self {
            panel,
            bus,
            pins,
            module: None,
            sensor: None,
            listener: Listener::Nobody,
            high: 0,
            pressed: 0,
            reset_since: 0,
            now: 0,
            oled_address: 0x3C,
            refuse_after: None,
            i2c_stuck: false,
            traffic: Traffic::default(),
            violation: None,
        };
        circuit.plug_in();
        circuit
    }

    /// Gives the panel power: it starts from reset, with noise in its RAM.
    pub fn plug_in(&mut self) {
        self.module = Some(match self.panel.is_monochrome() {
            true => Module::Oled(Box::new(Oled::new(self.panel))),
            false => Module::Lcd(Lcd::new(self.panel, self.now)),
        });
        self.listener = Listener::Nobody;
    }

    /// Takes the panel away.
    pub fn unplug(&mut self) {
        self.module = None;
    }

    /// Wires an MPU-6050 to the I2C bus, or tilts it. `gravity` is what its accelerometer feels, in g.
    pub fn hold_sensor(&mut self, gravity: [f32; 3]) {
        self.sensor.get_or_insert_with(|| Mpu6050::new(gravity)).gravity = gravity;
    }

    /// Holds these buttons down and releases the others.
    pub fn press(&mut self, buttons: &[Signal]) {
        self.pressed = buttons.iter().filter_map(|&button| self.pin(button)).fold(0, |mask, pin| mask | 1 << pin);
    }

    /// What the glass shows now.
    pub fn picture(&self) -> Picture {
        let (width, height) = self.panel.size();
        match self.module.as_ref().filter(|_| !self.is_in_reset()) {
            Some(Module::Oled(oled)) => oled.picture(self.now),
            Some(Module::Lcd(lcd)) => lcd.picture(self.level(Signal::Bl).unwrap_or(true)),
            None => Picture::from_fn(width.into(), height.into(), |_, _| 0),
        }
    }

    /// An OLED's contrast setting.
    pub fn contrast(&self) -> Option<u8> {
        match &self.module {
            Some(Module::Oled(oled)) => Some(oled.contrast),
            _ => None,
        }
    }

    pub(crate) fn pin(&self, signal: Signal) -> Option<u8> {
        self.pins.get(signal)
    }

    pub(crate) fn pressed(&self) -> u64 {
        self.pressed
    }

    fn level(&self, signal: Signal) -> Option<bool> {
        self.pin(signal).map(|pin| self.high >> pin & 1 != 0)
    }

    fn is_in_reset(&self) -> bool {
        self.level(Signal::Rst) == Some(false)
    }

    /// Takes the pins that the chip drives high. Every other pin counts as low.
    pub(crate) fn drive(&mut self, high: u64) {
        let (was_in_reset, led) = (self.is_in_reset(), self.level(Signal::Led));
        self.high = high;
        self.traffic.led_changes += u64::from(self.level(Signal::Led) != led);
        let shortest_pulse = if self.panel.is_monochrome() { 3 } else { 10 } * MICROSECOND;
        match (was_in_reset, self.is_in_reset()) {
            (false, true) => self.reset_since = self.now,
            (true, false) if self.module.is_some() && self.now >= self.reset_since + shortest_pulse => self.plug_in(),
            _ => {}
        }
    }

    /// Takes a byte whose last bit has just left, which is when the panel looks at D/C and CS.
    pub(crate) fn spi_byte(&mut self, byte: u8, hz: u64, mode: u32) {
        self.traffic.bus_bytes += 1;
        let fastest = match self.panel.controller() {
            Controller::Ssd1306 => 10_000_000,
            Controller::Sh1106 => 4_000_000,
            Controller::St7789 => 62_500_000,
        };
        if hz > fastest {
            self.violation = Some(format!("SPI runs at {hz} Hz, over the controller's {fastest}"));
        } else if mode != 3 && (mode != 0 || self.pin(Signal::Cs).is_none()) {
            self.violation = Some(format!("SPI mode {mode}: the panel needs mode 3, or mode 0 with a CS wire"));
        } else if self.bus == Bus::Spi && self.level(Signal::Cs) != Some(true) {
            self.deliver(byte, self.level(Signal::Dc) == Some(true));
        }
    }

    fn deliver(&mut self, byte: u8, is_data: bool) {
        let is_running = !self.is_in_reset();
        match (self.module.as_mut().filter(|_| is_running), is_data) {
            (Some(Module::Oled(oled)), false) => oled.command(byte, self.now),
            (Some(Module::Oled(oled)), true) => {
                oled.data(byte);
                self.traffic.pixel_bytes += 1;
            }
            (Some(Module::Lcd(lcd)), false) => lcd.command(byte, self.now),
            (Some(Module::Lcd(lcd)), true) => self.traffic.pixel_bytes += u64::from(lcd.data(byte, self.now)),
            (None, _) => {}
        }
    }

    /// Takes a START and an address. Returns whether anyone acknowledges.
    pub(crate) fn i2c_start(&mut self, address: u8, read: bool, hz: u64) -> bool {
        self.traffic.bus_bytes += u64::from(self.bus == Bus::I2c);
        self.listener = Listener::Nobody;
        if hz > FASTEST_I2C {
            self.violation = Some(format!("I2C runs at {hz} Hz, over the devices' {FASTEST_I2C}"));
        } else if let Some(sensor) = self.sensor.as_mut().filter(|_| address == Mpu6050::ADDRESS) {
            sensor.start(read);
            self.listener = Listener::Sensor;
        } else if self.bus == Bus::I2c && address == self.oled_address && self.module.is_some() && !self.is_in_reset() {
            self.listener = Listener::Control;
        }
        self.listener != Listener::Nobody
    }

    /// Returns whether the byte is acknowledged.
    pub(crate) fn i2c_write(&mut self, byte: u8) -> bool {
        const IS_DATA: u8 = 0x40;
        const SINGLE_BYTE: u8 = 0x80;
        self.traffic.bus_bytes += u64::from(self.bus == Bus::I2c);
        match (self.listener, &mut self.sensor) {
            (Listener::Sensor, Some(sensor)) => sensor.write(byte),
            (Listener::Control, _) if self.module.is_some() => self.listener = Listener::Payload(byte),
            (Listener::Payload(control), _) if self.module.is_some() => {
                if control & IS_DATA != 0 && self.refuse_after.is_some() {
                    self.refuse_after = self.refuse_after.and_then(|left| left.checked_sub(1));
                    if self.refuse_after.is_none() {
                        return false;
                    }
                }
                self.deliver(byte, control & IS_DATA != 0);
                if control & SINGLE_BYTE != 0 {
                    self.listener = Listener::Control;
                }
            }
            _ => return false,
        }
        true
    }

    pub(crate) fn i2c_read(&mut self) -> u8 {
        self.sensor.as_mut().filter(|_| self.listener == Listener::Sensor).map_or(0xFF, |sensor| *sensor.next())
    }
}

#[cfg(test)]
mod tests;
