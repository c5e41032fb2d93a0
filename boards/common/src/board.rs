//! The boards that have firmware.

use crate::named::named_enum;

named_enum! {
    /// A microcontroller board.
    pub enum Board {
        /// Raspberry Pi Pico: RP2040, two Cortex-M0+ cores.
        Pico = "pico",
        /// Raspberry Pi Pico 2: RP2350, two Cortex-M33 cores.
        Pico2 = "pico2",
        /// Blue Pill: STM32F103C8, one Cortex-M3 core.
        BluePill = "bluepill",
        /// Any ESP32-C3 board with 4 MiB of flash: one RISC-V core.
        Esp32c3 = "esp32c3",
    }
}

impl Board {
    /// The Rust target that its firmware is compiled for.
    pub const fn target(self) -> &'static str {
        match self {
            Self::Pico => "thumbv6m-none-eabi",
            Self::Pico2 => "thumbv8m.main-none-eabihf",
            Self::BluePill => "thumbv7m-none-eabi",
            Self::Esp32c3 => "riscv32imc-unknown-none-elf",
        }
    }

    /// The folder in `boards/` that holds its firmware. The crate there is `mote3d-` and this name.
    pub const fn folder(self) -> &'static str {
        if matches!(self, Self::Pico2) { Self::Pico.name() } else { self.name() }
    }

    /// Whether `cargo xtask emulate` can run its firmware.
    pub const fn is_emulated(self) -> bool {
        !matches!(self, Self::Esp32c3)
    }

    /// Flash for the program and its models, in bytes.
    pub const fn flash(self) -> u32 {
        1024 * match self {
            Self::Pico => 2048,
            Self::Pico2 => 4096,
            Self::BluePill => 64,
            // The bootloader and the partition table take the first 64 KiB.
            Self::Esp32c3 => 4096 - 64,
        }
    }

    /// Whether the on-board LED lights when its pin is low.
    pub const fn led_is_active_low(self) -> bool {
        matches!(self, Self::BluePill | Self::Esp32c3)
    }

    /// RAM for data and stacks, in bytes.
    pub const fn ram(self) -> u32 {
        1024 * match self {
            Self::Pico => 264,
            Self::Pico2 => 520,
            Self::BluePill => 20,
            // Of 400 KiB, the rest belongs to the instruction cache and the bootloader.
            Self::Esp32c3 => 313,
        }
    }
}
