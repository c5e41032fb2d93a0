use super::{Vec3, int::wide_dot};

/// A flat surface without end.
///
/// ```
/// use mote3d::{Plane, Vec3, vec3};
///
/// let floor = Plane::new(Vec3::ZERO, Vec3::Y);
/// assert_eq!(floor.intersect_line(vec3!(0, 2, 0), vec3!(1, 1, 0)), Some(vec3!(2, 0, 0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Plane {
    point: Vec3,
    normal: Vec3,
}

impl Plane {
    /// The plane through `point` at right angles to `normal`, which may have any length.
    pub const fn new(point: Vec3, normal: Vec3) -> Self {
        Self { point, normal: normal.normalized() }
    }

    /// Where the line through `a` and `b` meets the plane, between them or beyond. `None` if it runs parallel to
    /// the plane, or meets it outside the range of [`Fixed`](crate::Fixed).
    pub fn intersect_line(&self, a: Vec3, b: Vec3) -> Option<Vec3> {
        let height = |point: Vec3| i128::from(wide_dot(point.bits(), self.normal.bits()));
        let (to_plane, to_b) = (height(self.point) - height(a), height(b) - height(a));
        let mut meeting = a.bits();
        for (part, end) in meeting.iter_mut().zip(b.bits()) {
            let start = i128::from(*part);
            *part = i32::try_from(start + ((i128::from(end) - start) * to_plane).checked_div(to_b)?).ok()?;
        }
        Some(Vec3::from_bits(meeting))
    }
}
