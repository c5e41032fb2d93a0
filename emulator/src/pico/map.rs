//! Where the RP2040 and the RP2350 keep the same things.

#[derive(Clone, Copy, PartialEq)]
pub enum Block {
    Sio,
    Dma,
    Clocks,
    Resets,
    Crystal,
    Pll,
    Functions,
    Pads,
    Timer,
    Spi(usize),
    I2c(usize),
    /// A block whose registers only need to read back.
    Inert,
}

pub struct Map {
    pub clocks: u32,
    pub resets: u32,
    crystal: u32,
    pub plls: [u32; 2],
    pub functions: u32,
    pub pads: u32,
    timer: u32,
    pub spi: [u32; 2],
    i2c: [u32; 2],
    /// The power state machine, watchdog, ring oscillator, regulator and tick generators.
    inert: &'static [u32],
    pub pad_at_reset: u32,
    /// The distance between the write, set, clear and toggle registers of the pins.
    pub sio_stride: u32,
    pub timer_interrupts: u32,
    pub spi_reset_bit: usize,
    pub i2c_reset_bit: usize,
    pub i2c_interrupt: usize,
    pub dma_interrupt: u32,
    pub dma_abort: u32,
    pub dma_busy_bit: u32,
    pub dma_request_shift: u32,
    pub spi_requests: [u32; 2],
}

pub const RP2040: Map = Map {
    clocks: 0x4000_8000,
    resets: 0x4000_C000,
    crystal: 0x4002_4000,
    plls: [0x4002_8000, 0x4002_C000],
    functions: 0x4001_4000,
    pads: 0x4001_C000,
    timer: 0x4005_4000,
    spi: [0x4003_C000, 0x4004_0000],
    i2c: [0x4004_4000, 0x4004_8000],
    inert: &[0x4001_0000, 0x4005_8000, 0x4006_0000, 0x4006_4000],
    pad_at_reset: 0x56,
    sio_stride: 4,
    timer_interrupts: 0x34,
    spi_reset_bit: 16,
    i2c_reset_bit: 3,
    i2c_interrupt: 23,
    dma_interrupt: 11,
    dma_abort: 0x444,
    dma_busy_bit: 24,
    dma_request_shift: 15,
    spi_requests: [16, 18],
};

pub const RP2350: Map = Map {
    clocks: 0x4001_0000,
    resets: 0x4002_0000,
    crystal: 0x4004_8000,
    plls: [0x4005_0000, 0x4005_8000],
    functions: 0x4002_8000,
    pads: 0x4003_8000,
    timer: 0x400B_0000,
    spi: [0x4008_0000, 0x4008_8000],
    i2c: [0x4009_0000, 0x4009_8000],
    inert: &[0x4001_8000, 0x400D_8000, 0x400E_8000, 0x4010_0000, 0x4010_8000],
    pad_at_reset: 0x116,
    sio_stride: 8,
    timer_interrupts: 0x3C,
    spi_reset_bit: 18,
    i2c_reset_bit: 4,
    i2c_interrupt: 36,
    dma_interrupt: 10,
    dma_abort: 0x464,
    dma_busy_bit: 26,
    dma_request_shift: 17,
    spi_requests: [24, 26],
};

impl Map {
    pub fn block(&self, address: u32) -> Option<Block> {
        let base = address & !0x3FFF;
        let blocks = [
            (0xD000_0000, Block::Sio),
            (super::DMA, Block::Dma),
            (self.timer, Block::Timer),
            (self.spi[0], Block::Spi(0)),
            (self.spi[1], Block::Spi(1)),
            (self.i2c[0], Block::I2c(0)),
            (self.i2c[1], Block::I2c(1)),
            (self.clocks, Block::Clocks),
            (self.resets, Block::Resets),
            (self.crystal, Block::Crystal),
            (self.plls[0], Block::Pll),
            (self.plls[1], Block::Pll),
            (self.functions, Block::Functions),
            (self.pads, Block::Pads),
        ];
        let named = blocks.into_iter().find(|&(at, _)| at == base).map(|(_, block)| block);
        named.or_else(|| self.inert.contains(&base).then_some(Block::Inert))
    }
}
