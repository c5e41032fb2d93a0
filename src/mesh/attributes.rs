//! The compact values that meshes are made of.

use crate::{
    Fixed, Vec3,
    math::int::{cross, direction},
};
use bytemuck::{Pod, Zeroable};

/// A point of a mesh. Each coordinate runs from −2 to just under 2, in steps of 1/16384 (Q2.14).
///
/// Model a shape within that range, and give it its size with a [`Pose`](crate::Pose).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct Position([i16; 3]);

/// A [`Position`] from three constants. One that is beyond ±2 is a compile error.
#[macro_export]
macro_rules! position {
    ($x:expr, $y:expr, $z:expr $(,)?) => {
        const {
            let within = ($x as f64).abs() <= 2.0 && ($y as f64).abs() <= 2.0 && ($z as f64).abs() <= 2.0;
            assert!(within, "mesh positions run from -2 to 2: use a Pose to make a mesh larger");
            $crate::Position::new($crate::vec3!($x, $y, $z))
        }
    };
}

/// Rounds away the low bits of a [`Fixed`] and clamps the rest.
const fn narrow(value: Fixed, dropped_bits: u32) -> i16 {
    match ((value.to_bits() >> (dropped_bits - 1)) + 1) >> 1 {
        ..-32768 => i16::MIN,
        32768.. => i16::MAX,
        steps => steps as i16,
    }
}

impl Position {
    /// The origin.
    pub const ZERO: Self = Self([0; 3]);

    /// The nearest position to a point. Coordinates beyond ±2 are clamped.
    pub const fn new(point: Vec3) -> Self {
        Self([narrow(point.x, 2), narrow(point.y, 2), narrow(point.z, 2)])
    }

    /// The same point as a vector.
    pub const fn to_vec3(self) -> Vec3 {
        let [x, y, z] = self.steps();
        Vec3::from_bits([x * 4, y * 4, z * 4])
    }

    #[inline(always)]
    pub(crate) const fn steps(&self) -> [i32; 3] {
        [self.0[0] as i32, self.0[1] as i32, self.0[2] as i32]
    }

    pub(crate) const fn square_length(self) -> u32 {
        let [x, y, z] = self.steps();
        (x * x) as u32 + (y * y) as u32 + (z * z) as u32
    }
}

/// A direction at right angles to a surface. Each part runs from −1 to 1, in steps of 1/127.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct Normal([i8; 3]);

impl Normal {
    pub(crate) const ZERO: Self = Self([0; 3]);

    /// The direction of a vector of any length.
    pub const fn new(vector: Vec3) -> Self {
        const fn step(part: i32) -> i8 {
            ((part * 127 + 0x2000) >> 14) as i8
        }
        let [x, y, z] = direction(vector.bits());
        Self([step(x), step(y), step(z)])
    }

    pub(crate) const fn of_triangle(corners: [Position; 3]) -> Self {
        Self::new(Vec3::from_bits(area_vector(corners)))
    }

    #[inline(always)]
    pub(crate) const fn steps(&self) -> [i32; 3] {
        [self.0[0] as i32, self.0[1] as i32, self.0[2] as i32]
    }
}

/// Points out of a triangle's front, with a length in proportion to its area.
pub(crate) const fn area_vector([a, b, c]: [Position; 3]) -> [i32; 3] {
    const fn half_way(from: Position, to: Position) -> [i32; 3] {
        let (from, to) = (from.steps(), to.steps());
        [(to[0] - from[0]) / 2, (to[1] - from[1]) / 2, (to[2] - from[2]) / 2]
    }
    cross(half_way(a, b), half_way(a, c))
}

/// A place in a texture: (0, 0) is its top left corner and (1, 1) its bottom right, and beyond those it repeats.
/// Each coordinate runs from −32 to just under 32, in steps of 1/1024 (Q6.10).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct Uv(pub(crate) [i16; 2]);

/// A [`Uv`] from two constants.
#[macro_export]
macro_rules! uv {
    ($u:expr, $v:expr $(,)?) => {
        const { $crate::Uv::new($crate::fixed!($u), $crate::fixed!($v)) }
    };
}

impl Uv {
    /// The nearest place to `u` across and `v` down. Coordinates beyond ±32 are clamped.
    pub const fn new(u: Fixed, v: Fixed) -> Self {
        Self([narrow(u, 6), narrow(v, 6)])
    }
}

/// The triangles on either side of an edge, and whether they meet at a crease.
///
/// An outline shows every crease, border and loose edge, and a smooth edge only where it is on the silhouette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
// The order of the two says which kind it is: rising for a smooth edge, and otherwise not.
pub struct EdgeFaces(pub(crate) [u16; 2]);

impl EdgeFaces {
    pub(crate) const NO_FACE: u16 = u16::MAX;

    /// An edge that belongs to no triangle.
    pub const LOOSE: Self = Self([Self::NO_FACE; 2]);

    /// An edge at the rim of a surface, with one triangle.
    pub const fn border(face: u16) -> Self {
        Self([Self::NO_FACE, face])
    }

    /// An edge where two triangles meet sharply.
    pub const fn crease(a: u16, b: u16) -> Self {
        if a > b { Self([a, b]) } else { Self([b, a]) }
    }

    /// An edge between two triangles of a curved surface.
    pub const fn smooth(a: u16, b: u16) -> Self {
        if a < b { Self([a, b]) } else { Self([b, a]) }
    }

    pub(crate) const fn is_smooth(self) -> bool {
        self.0[0] < self.0[1]
    }
}
