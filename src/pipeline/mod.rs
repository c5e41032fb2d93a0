//! From a scene to a frame that any strip can be drawn from. In order:
//!
//! 1. [`view`] and [`eye`] take in the camera, and reject objects that are out of sight.
//! 2. [`depth`] fits the depth buffer's range to the rest.
//! 3. [`placing`], [`projection`] and [`shading`] work out, for each object, how to place and light a vertex.
//! 4. [`cache`] keeps the projected vertices, as far as there is room.
//! 5. [`faces`] and [`edges`] note which are visible and in which rows, and hand them out, cut by [`clip`] and [`fan`].
//!    [`facing`] picks the edges of outlines and hidden-line drawings, and [`distances`] ranks translucent faces.
//! 6. [`pieces`] turns faces into runs of pixels, and [`recess`] moves them behind their own lines.
//! 7. [`setup`] runs these for an object, and [`frame`] for a scene, and then the painters for each strip.

mod cache;
mod clip;
pub(crate) mod depth;
pub(crate) mod distances;
pub(crate) mod edges;
mod eye;
pub(crate) mod faces;
pub(crate) mod facing;
pub(crate) mod fan;
mod frame;
pub(crate) mod pieces;
mod placing;
mod projection;
pub(crate) mod recess;
mod setup;
pub(crate) mod shading;
mod view;

pub(crate) use cache::{Counts, Draft, Prepared, Slot};
pub(crate) use eye::Eye;
pub use frame::Frame;
pub(crate) use projection::{Middle, Transform};
pub(crate) use view::View;
