//! Fast 3D for microcontrollers.
#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod color;
mod controls;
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
