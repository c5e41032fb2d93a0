//! A firmware on an emulated board, wired as its setup says.

use super::host;
use crate::firmware::{Elf, Firmware};
use anyhow::{Context, Result, bail, ensure};
use mote3d_boards::{Input, Setup};
use mote3d_emulator::{Circuit, Machine, Picture, Program, Traffic};
use mote3d_flash::Image;
use std::time::Duration;

/// Far longer than a panel takes to start, or a frame to draw.
const PATIENCE: Duration = Duration::from_secs(5);

/// For what a run has not reached, such as clipping a triangle.
const STACK_MARGIN: u32 = 640;

/// A frame as it was on the glass.
pub struct Frame {
    pub tick: u32,
    pub time: Duration,
    /// Upright.
    pub picture: Picture,
    /// The totals up to its end.
    pub traffic: Traffic,
}

pub struct Rig {
    pub machine: Machine,
    setup: Setup,
    /// The bytes that each core has for its stack.
    stack_room: [u32; 2],
}

impl Rig {
    pub fn of(firmware: &Firmware) -> Result<Self> {
        Self::new(&firmware.launch.setup, &firmware.elf, &firmware.image()?)
    }

    pub fn new(setup: &Setup, elf: &Elf, image: &Image) -> Result<Self> {
        let shown_tick = elf.symbol("MOTE3D_SHOWN_TICK")?.start;
        let program = Program { board: setup.board, address: image.address, flash: &image.bytes, shown_tick };
        let machine = Machine::new(&program, Circuit::new(setup.panel, setup.bus, setup.pins))?;
        let main_stack = elf.symbol("_stack_start")?.start - elf.symbol("__euninit")?.start;
        let stack_room = [main_stack, elf.symbol("CORE1_STACK").map_or(0, |stack| stack.len() as u32)];
        Ok(Self { machine, setup: *setup, stack_room })
    }

    pub fn circuit(&mut self) -> &mut Circuit {
        self.machine.circuit()
    }

    /// Runs until a frame is shown, or for this long. Breaking a datasheet's limit or a stack is an error.
    pub fn try_frame(&mut self, patience: Duration) -> Result<Option<Frame>> {
        let shown = self.machine.next_frame(patience);
        self.check_stacks()?;
        let (rotation, circuit) = (self.setup.rotation, self.circuit());
        if let Some(violation) = &circuit.violation {
            bail!("{violation}");
        }
        let frame =
            |tick, time| Frame { tick, time, picture: circuit.picture().upright(rotation), traffic: circuit.traffic };
        Ok(shown?.map(|shown| frame(shown.tick, shown.time)))
    }

    /// Fails if a stack has come near its end.
    pub fn check_stacks(&mut self) -> Result<()> {
        for (core, (peak, room)) in self.machine.peak_stacks().into_iter().zip(self.stack_room).enumerate() {
            let needed = if peak == 0 { 0 } else { peak + STACK_MARGIN };
            ensure!(needed <= room, "core {core} needs {needed} bytes of RAM for its stack, and has {room}");
        }
        Ok(())
    }

    pub fn frames(&mut self, count: usize) -> Result<Vec<Frame>> {
        (0..count).map(|_| self.try_frame(PATIENCE)?.context("the firmware shows no frame")).collect()
    }

    /// Runs for this long, and gives the frames that were shown meanwhile.
    pub fn wait(&mut self, time: Duration) -> Result<Vec<Frame>> {
        let (end, mut frames) = (self.machine.now() + time, Vec::new());
        while let Some(left) = end.checked_sub(self.machine.now()).filter(|left| !left.is_zero()) {
            frames.extend(self.try_frame(left)?);
        }
        Ok(frames)
    }
}

/// The first of these frames that is not what the host draws at its tick, with no button pressed.
pub fn first_mismatch<'a>(firmware: &Firmware, frames: &'a [Frame]) -> Result<Option<&'a Frame>> {
    let script: Vec<_> = frames.iter().map(|frame| (frame.tick, Input::default())).collect();
    let expected = host::pictures(firmware, &script)?;
    Ok(frames.iter().zip(expected).find(|(frame, expected)| frame.picture != *expected).map(|(frame, _)| frame))
}
