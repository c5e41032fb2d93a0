//! Fast 3D for microcontrollers, on any [`embedded_graphics`] `DrawTarget`. It needs no allocator, no frame buffer
//! and no floating point, and every chip draws the same pixels.
//!
//! ```
//! # use embedded_graphics::{mock_display::MockDisplay, pixelcolor::Rgb565};
//! use mote3d::{Angle, Camera, Color, Mesh, Object, Renderer, Scene, Style, Vec3, vec3};
//!
//! # let mut display = MockDisplay::<Rgb565>::new();
//! # display.set_allow_overdraw(true);
//! let mut renderer = Renderer::new();
//! let camera = Camera::perspective(Angle::degrees(60)).at(vec3!(0, 2, 3)).look_at(Vec3::ZERO);
//! let mut cube = Object::new(&Mesh::CUBE, Style::flat(Color::hex(0x40C0FF)));
//! for _ in 0..180 {
//!     cube.pose.rotate_y(Angle::degrees(2));
//!     renderer.draw(&Scene::new(&camera, &[cube]), &mut display)?;
//! }
//! # Ok::<(), core::convert::Infallible>(())
//! ```
//!
//! Import [`Angle`] by name, since `embedded_graphics::prelude` has one too. Space is right-handed, with y up and z
//! towards the viewer, and the front of a face is counter-clockwise.
//!
//! # Where to look
//!
//! | To | Use |
//! |---|---|
//! | Describe a picture | A [`Scene`] of [`Object`]s, with a [`Camera`], [`Light`]s and [`Label`]s |
//! | Place an object | [`Pose`], from [`Vec3`], [`Quat`], [`Angle`] and [`Fixed`]; or a [`Mat4`] |
//! | Choose how it looks | [`Style`], [`Color`], [`Texture`] |
//! | Get a shape | [`Mesh::CUBE`] and the like, [`include_mesh!`], [`mesh!`], [`MeshBuilder`] |
//! | Draw on a display | [`Renderer`] |
//! | Draw strips for DMA, or on two cores | [`Scene::prepare`], [`Frame`], [`Strip`], [`DepthBuffer`] |
//! | Send only what changed | [`Changes`], [`PageCopy`], [`Snapshot`] |
//! | Follow buttons or a motion sensor | [`Orbit`], [`FirstPerson`], [`SensorAxes`] |
//! | Go between space and the screen | [`Camera::project`], [`Scene::pick`] |
//!
//! The `mote3d-import` crate turns STL, OBJ, PLY, glTF and 3MF files into meshes, and `mote3d-simulator` previews
//! them. The manual is in the repository's `docs` folder.
//!
//! # Features
//!
//! - `mint`: conversions of [`Vec3`], [`Quat`] and [`Mat4`], for users of glam and nalgebra.
//! - `defmt`: `defmt::Format` for numbers, cameras, colours and errors.
#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod color;
mod controls;
mod flags;
mod hint;
mod math;
mod mesh;
mod output;
mod paint;
mod pick;
mod pipeline;
mod pixel;
mod raster;
mod scene;
mod sensor;

pub use color::Color;
pub use controls::{FirstPerson, Orbit, Turn};
pub use math::{Angle, Fixed, Mat4, Plane, Pose, Quat, Vec3};
pub use mesh::{EdgeFaces, Mesh, MeshBuilder, MeshError, Normal, Position, Texture, Uv};
pub use output::{BufferError, Changes, DepthBuffer, PageCopy, PageRun, Recolored, Renderer, Snapshot, Strip};
pub use pick::Hit;
pub use pipeline::Frame;
pub use pixel::PanelColor;
pub use scene::{BackEdges, Camera, Label, Light, Object, Projected, Scene, Sprite, Style};
pub use sensor::{Axis, SensorAxes};

#[doc(hidden)]
pub use bytemuck as __bytemuck;
