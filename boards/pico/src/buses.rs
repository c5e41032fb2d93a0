//! The chip's I2C and SPI blocks, on pins that are chosen at run time.

use embassy_rp::peripherals::*;
use embassy_rp::{Peri, bind_interrupts, clocks, dma, i2c, spi};
use embassy_time::{Duration, with_timeout};
use embedded_hal_async::i2c::{ErrorKind, Operation};
use mote3d_boards::{Setup, Signal};

bind_interrupts!(struct Irqs {
    DMA_IRQ_0 => dma::InterruptHandler<DMA_CH0>;
    I2C0_IRQ => i2c::InterruptHandler<I2C0>;
    I2C1_IRQ => i2c::InterruptHandler<I2C1>;
});

/// Ten times what an OLED's page takes at 100 kHz.
const I2C_PATIENCE: Duration = Duration::from_millis(120);
/// Up to this many bytes, waiting for the SPI FIFO is quicker than a DMA and its interrupt.
const SHORT_WRITE: usize = 4;

/// Evaluates `$body` with `$pin` as the typed pin whose number is `$number`, or returns `None`.
macro_rules! with_pin {
    ($number:expr, [$($n:literal $type:ident),*], |$pin:ident| $body:expr) => {
        match $number {
            $($n => {
                // SAFETY: `Pins` gives a pin to one signal only, and `run` uses no pin that `Pins` does not name.
                let $pin = unsafe { $type::steal() };
                $body
            })*
            _ => return None,
        }
    };
}

/// Evaluates `$body` with `$bus` as whichever of the two blocks is in use.
macro_rules! either {
    ($self:ident, |$bus:ident| $body:expr) => {
        match $self {
            Self::First($bus) => $body,
            Self::Second($bus) => $body,
        }
    };
}

/// I2C driven by interrupts, with a time limit in case a line is held low.
pub enum I2c {
    First(i2c::I2c<'static, I2C0, i2c::Async>),
    Second(i2c::I2c<'static, I2C1, i2c::Async>),
}

impl I2c {
    #[rustfmt::skip]
    pub fn new(setup: &Setup, first: Peri<'static, I2C0>, second: Peri<'static, I2C1>) -> Option<Self> {
        let (sda, scl) = (setup.pins.get(Signal::Sda)?, setup.pins.get(Signal::Scl)?);
        let mut config = i2c::Config::default();
        // embassy-rp divides the peripheral clock, but the block runs from the system clock.
        config.frequency = setup.i2c_hz / (clocks::clk_sys_freq() / 1_000_000) * (clocks::clk_peri_freq() / 1_000_000);
        Some(if sda & 2 == 0 {
            with_pin!(sda, [0 PIN_0, 4 PIN_4, 8 PIN_8, 12 PIN_12, 16 PIN_16, 20 PIN_20, 24 PIN_24, 28 PIN_28], |sda|
            with_pin!(scl, [1 PIN_1, 5 PIN_5, 9 PIN_9, 13 PIN_13, 17 PIN_17, 21 PIN_21, 25 PIN_25, 29 PIN_29], |scl|
                Self::First(i2c::I2c::new_async(first, scl, sda, Irqs, config))))
        } else {
            with_pin!(sda, [2 PIN_2, 6 PIN_6, 10 PIN_10, 14 PIN_14, 18 PIN_18, 22 PIN_22, 26 PIN_26], |sda|
            with_pin!(scl, [3 PIN_3, 7 PIN_7, 11 PIN_11, 15 PIN_15, 19 PIN_19, 23 PIN_23, 27 PIN_27], |scl|
                Self::Second(i2c::I2c::new_async(second, scl, sda, Irqs, config))))
        })
    }
}

impl embedded_hal_async::i2c::ErrorType for I2c {
    type Error = ErrorKind;
}

impl embedded_hal_async::i2c::I2c for I2c {
    async fn transaction(&mut self, address: u8, operations: &mut [Operation<'_>]) -> Result<(), ErrorKind> {
        let transfer = async { either!(self, |bus| bus.transaction(address, operations).await) };
        with_timeout(I2C_PATIENCE, transfer).await.or(Err(ErrorKind::Bus))?.or(Err(ErrorKind::Other))
    }
}

/// SPI that sends by DMA and has no input pin.
pub enum Spi {
    First(spi::Spi<'static, SPI0, spi::Async>),
    Second(spi::Spi<'static, SPI1, spi::Async>),
}

impl Spi {
    #[rustfmt::skip]
    pub fn new(
        setup: &Setup,
        first: Peri<'static, SPI0>,
        second: Peri<'static, SPI1>,
        dma: Peri<'static, DMA_CH0>,
    ) -> Option<Self> {
        let (sck, mosi) = (setup.pins.get(Signal::Sck)?, setup.pins.get(Signal::Mosi)?);
        let mut config = spi::Config::default();
        config.frequency = setup.spi_hz;
        (config.polarity, config.phase) = (spi::Polarity::IdleHigh, spi::Phase::CaptureOnSecondTransition);
        Some(if sck & 8 == 0 {
            with_pin!(sck, [2 PIN_2, 6 PIN_6, 18 PIN_18, 22 PIN_22], |sck|
            with_pin!(mosi, [3 PIN_3, 7 PIN_7, 19 PIN_19, 23 PIN_23], |mosi|
                Self::First(spi::Spi::new_txonly(first, sck, mosi, dma, Irqs, config))))
        } else {
            with_pin!(sck, [10 PIN_10, 14 PIN_14, 26 PIN_26], |sck|
            with_pin!(mosi, [11 PIN_11, 15 PIN_15, 27 PIN_27], |mosi|
                Self::Second(spi::Spi::new_txonly(second, sck, mosi, dma, Irqs, config))))
        })
    }
}

impl embedded_hal_async::spi::ErrorType for Spi {
    type Error = spi::Error;
}

impl embedded_hal_async::spi::SpiBus for Spi {
    async fn write(&mut self, bytes: &[u8]) -> Result<(), spi::Error> {
        either!(self, |bus| if bytes.len() <= SHORT_WRITE { bus.blocking_write(bytes) } else { bus.write(bytes).await })
    }

    async fn flush(&mut self) -> Result<(), spi::Error> {
        either!(self, |bus| bus.flush())
    }

    async fn read(&mut self, bytes: &mut [u8]) -> Result<(), spi::Error> {
        either!(self, |bus| bus.blocking_read(bytes))
    }

    async fn transfer(&mut self, read: &mut [u8], write: &[u8]) -> Result<(), spi::Error> {
        either!(self, |bus| bus.blocking_transfer(read, write))
    }

    async fn transfer_in_place(&mut self, bytes: &mut [u8]) -> Result<(), spi::Error> {
        either!(self, |bus| bus.blocking_transfer_in_place(bytes))
    }
}
