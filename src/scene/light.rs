use crate::{Fixed, Vec3, math::int::direction, vec3};

/// White light from far away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Light {
    /// Towards the light, with length 2^14.
    pub(crate) towards: [i32; 3],
    /// 255 is full strength.
    pub(crate) strength: u8,
    pub(crate) follows_camera: bool,
}

impl Light {
    /// Shining from this direction in the world, at strength 0.8.
    pub const fn from_direction(towards_light: Vec3) -> Self {
        Self { towards: direction(towards_light.bits()), strength: 204, follows_camera: false }
    }

    /// Shining from this direction as the camera sees it (x right, y up, z behind the viewer), at strength 0.8.
    pub const fn from_camera(towards_light: Vec3) -> Self {
        Self { follows_camera: true, ..Self::from_direction(towards_light) }
    }

    /// With a strength from 0 to 1. Where lights and the ambient add up to 1 or more, a surface shows its full colour.
    #[inline]
    pub fn with_strength(self, strength: impl Into<Fixed>) -> Self {
        Self { strength: strength.into().to_level(), ..self }
    }
}

#[derive(Clone, Copy, Hash)]
pub(crate) struct Lighting<'a> {
    /// 255 is full strength.
    pub ambient: u8,
    pub lights: &'a [Light],
}

impl Lighting<'_> {
    pub(crate) const MAX_LIGHTS: usize = 4;
    pub(crate) const DEFAULT: Self = Self { ambient: 51, lights: &[Light::from_camera(vec3!(1, 2, 3))] };
}
