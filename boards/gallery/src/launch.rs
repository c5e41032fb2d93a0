//! What a firmware shows, and on which panel.

use crate::{Exhibit, Model, Tour};
use embedded_graphics::prelude::Size;
use mote3d::Mesh;
use mote3d_boards::{Family, Setup, StyleName};
use mote3d_demos::Gallery;

const NAME_BYTES: usize = 14;

/// A block in flash that `cargo xtask firmware` rewrites, so that one build serves every panel, wiring and model.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "bytemuck", derive(bytemuck::NoUninit))]
#[repr(C)]
pub struct Launch {
    /// The panel and its wiring.
    pub setup: Setup,
    /// The address and length of a `.m3d` file in flash; zeros for none.
    model: [u32; 2],
    /// The name of the demo to stay on, padded with zeros; only zeros for a tour of them all.
    demo: [u8; NAME_BYTES],
    style: StyleName,
    /// See [`mote3d_boards::Show::is_paced`].
    pub is_paced: bool,
}

impl Launch {
    /// A tour of the demos.
    pub const fn new(setup: Setup) -> Self {
        Self { setup, model: [0; 2], demo: [0; NAME_BYTES], style: StyleName::Smooth, is_paced: true }
    }

    /// Starts on this demo and stays there.
    pub fn with_demo(mut self, name: &str) -> Self {
        self.demo = core::array::from_fn(|at| name.as_bytes().get(at).copied().unwrap_or(0));
        self
    }

    /// Says where in flash the user's model is. Only for a block that is about to be written into such an image.
    #[cfg(feature = "bytemuck")]
    pub fn with_model(self, address: u32, length: u32, style: StyleName) -> Self {
        Self { model: [address, length], style, ..self }
    }

    /// The block as it is in flash, which may not be as it was compiled.
    pub fn read(&'static self) -> Self {
        // SAFETY: it is a reference. The read is volatile only so that the compiled value is not used instead.
        unsafe { core::ptr::read_volatile(self) }
    }

    /// The user's model, if the block names one.
    #[cfg(target_os = "none")]
    pub fn model(&self) -> Option<Model<'static>> {
        let [address, length] = Some(self.model).filter(|&model| model != [0; 2])?;
        // SAFETY: only the tool that wrote a model into flash names one, and flash does not change.
        let bytes = unsafe { core::slice::from_raw_parts(address as *const u8, length as usize) };
        Some(self.model_of(Mesh::from_bytes(bytes).ok()?))
    }

    /// A mesh, with the look that the block gives the user's model.
    pub fn model_of<'a>(&self, mesh: Mesh<'a>) -> Model<'a> {
        Model::new(mesh, Some(self.style))
    }

    /// The name of the demo to stay on, unless it is a tour.
    pub fn demo(&self) -> Option<&[u8]> {
        self.demo.split(|&byte| byte == 0).next().filter(|name| !name.is_empty())
    }

    /// A gallery of these demos and models, open at the block's demo and worked by buttons and a motion sensor.
    pub fn tour<'a, C: Family>(&self, exhibits: &'a [Exhibit<C>], models: &'a [Model<'a>]) -> Tour<'a, C> {
        let (width, height) = self.setup.size();
        let mut gallery = Gallery::new(exhibits, Size::new(width.into(), height.into())).with_models(models);
        if let Some(exhibit) = exhibits.iter().find(|exhibit| Some(exhibit.name.as_bytes()) == self.demo()) {
            gallery.open(exhibit.name);
        }
        Tour::new(gallery, self.is_paced)
    }
}
