//! Numbers and geometry. All of it is integer arithmetic, so every chip computes the same bits.

mod angle;
mod fixed;
pub(crate) mod int;
#[cfg(feature = "mint")]
mod interop;
mod mat4;
mod plane;
mod pose;
mod quat;
pub(crate) mod reciprocal;
pub(crate) mod rows;
mod vec3;

pub use angle::Angle;
pub use fixed::Fixed;
pub use mat4::Mat4;
pub use plane::Plane;
pub use pose::Pose;
pub use quat::Quat;
pub use vec3::Vec3;
