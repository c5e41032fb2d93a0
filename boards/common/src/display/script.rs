//! Commands that the driver crates have encoded, waiting to be sent.
//!
//! The `ssd1306` and `mipidsi` crates write to a blocking bus. Letting them write here first serves DMA buses too,
//! and puts a run of OLED commands into one I2C transfer.

use super::wires::Payload;
use display_interface::{DataFormat, DisplayError, WriteOnlyDataCommand};
use mipidsi::dcs::DcsCommand;

/// Room for the longest script, the OLED's configuration.
const CAPACITY: usize = 36;

/// OLED commands as they are sent; LCD commands each as a count of arguments, the instruction and the arguments.
#[derive(Default)]
pub struct Script(heapless::Vec<u8, CAPACITY>);

impl Script {
    /// An OLED takes arguments as command bytes too.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// An LCD takes arguments as data.
    pub(crate) fn lcd_transfers(&self) -> impl Iterator<Item = (Payload, &[u8])> {
        let (mut rest, mut arguments) = (&self.0[..], None);
        core::iter::from_fn(move || match (arguments.take(), rest) {
            (Some(count), _) => Some((Payload::Data, rest.split_off(..count)?)),
            (None, []) => None,
            (None, [count, ..]) => {
                arguments = Some(usize::from(*count));
                Some((Payload::Command, &rest.split_off(..2)?[1..]))
            }
        })
    }

    pub fn raw(mut self, bytes: &[u8]) -> Self {
        self.push(bytes);
        self
    }

    fn push(&mut self, bytes: &[u8]) {
        let fits = self.0.extend_from_slice(bytes).is_ok();
        debug_assert!(fits);
    }

    pub fn oled(mut self, commands: &[ssd1306::command::Command]) -> Self {
        commands.iter().for_each(|command| _ = command.send(&mut self));
        self
    }

    pub fn lcd(mut self, command: impl DcsCommand) -> Self {
        let mut arguments = [0; 4];
        let count = command.fill_params_buf(&mut arguments);
        self.push(&[count as u8, command.instruction()]);
        self.raw(&arguments[..count])
    }
}

impl WriteOnlyDataCommand for Script {
    fn send_commands(&mut self, commands: DataFormat<'_>) -> Result<(), DisplayError> {
        let DataFormat::U8(bytes) = commands else { return Err(DisplayError::DataFormatNotImplemented) };
        self.push(bytes);
        Ok(())
    }

    fn send_data(&mut self, _: DataFormat<'_>) -> Result<(), DisplayError> {
        Err(DisplayError::DataFormatNotImplemented)
    }
}
