//! The triangles that clipping leaves of a face, whether or not its vertices are cached.

use super::{
    Prepared,
    clip::{Corner, Polygon},
    faces::is_drawn,
};
use crate::{
    hint::keep_loop_rolled,
    raster::{Spot, Vertex, area_of},
};
use bytemuck::Zeroable;

/// A face's triangles, one at a time. Those that are turned away and not drawn are left out.
#[repr(C)]
pub(crate) struct Fan {
    /// The present triangle's.
    pub corners: [Vertex; 3],
    /// Empty if the face is whole. Otherwise the present triangle is its first corner and its last two.
    polygon: Polygon,
}

impl Fan {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self { corners: Zeroable::zeroed(), polygon: Polygon::new() }
    }

    /// Moves to the first triangle of a face, if there is one.
    #[inline(never)]
    pub(crate) fn start(&mut self, object: &Prepared<'_>, indices: &[u16; 3]) -> bool {
        let ([a, b, c], &[first, second, third]) = (&mut self.corners, indices);
        if !(object.fetch(first, a) && object.fetch(second, b) && object.fetch(third, c)) {
            return false;
        }
        let (any, all) = (a.outside | b.outside | c.outside, a.outside & b.outside & c.outside);
        if any == 0 {
            return shows(object, self.area());
        } else if all != 0 {
            return false;
        }
        let projection = &object.setup.projection;
        self.polygon.cut(object.mesh, indices, projection, &|point, plane| projection.clearance(point, plane));
        // Rounding can turn a sliver over, so it is the whole polygon that says which way it faces.
        let (mut area, mut count) = (0i32, self.polygon.corners.len());
        while count != 0 {
            (area, count) = (area.wrapping_add(self.move_to(object, count)), count - 1);
        }
        if !shows(object, area) {
            self.polygon.corners.clear();
        }
        self.settle(object)
    }

    /// Moves to the next triangle, if there is one. A face must be followed to its end.
    #[inline(always)]
    pub(crate) fn advance(&mut self, object: &Prepared<'_>) -> bool {
        self.polygon.corners.pop();
        self.settle(object)
    }

    #[inline(never)]
    fn settle(&mut self, object: &Prepared<'_>) -> bool {
        while self.is_cut() {
            if shows(object, self.move_to(object, self.polygon.corners.len())) {
                return true;
            }
            self.polygon.corners.pop();
        }
        false
    }

    /// Moves to the last triangle of so many of the polygon's corners, and gives its area; zero if there is none.
    #[inline(never)]
    fn move_to(&mut self, object: &Prepared<'_>, count: usize) -> i32 {
        let Some([hub, .., previous, last]) = self.polygon.corners.get(..count) else { return 0 };
        let (projection, [a, b, c]) = (&object.setup.projection, &mut self.corners);
        projection.set_nearest(a, &hub.point);
        projection.set_nearest(b, &previous.point);
        projection.set_nearest(c, &last.point);
        self.area()
    }

    /// The present triangle's, as [`area_of`] gives it.
    #[inline(never)]
    pub(crate) fn area(&self) -> i32 {
        area_of(self.spots())
    }

    #[inline(always)]
    pub(crate) fn is_cut(&self) -> bool {
        !self.polygon.corners.is_empty()
    }

    /// Where one of the present triangle's corners is in the face, if that [is cut](Self::is_cut).
    #[inline(always)]
    pub(crate) fn cut(&self, corner: usize) -> Option<&Corner> {
        let corners = &self.polygon.corners;
        corners.get(if corner == 0 { 0 } else { (corners.len() + corner).wrapping_sub(3) })
    }

    /// The values at the present triangle's corners, given those at the face's.
    #[inline(always)]
    pub(crate) fn blend(&self, values: [i32; 3]) -> [i32; 3] {
        if self.is_cut() { self.blend_cut(&values) } else { values }
    }

    #[inline(never)]
    fn blend_cut(&self, values: &[i32; 3]) -> [i32; 3] {
        core::array::from_fn(|corner| {
            keep_loop_rolled();
            self.cut(corner).map_or(0, |cut| cut.blend(values))
        })
    }

    #[inline(always)]
    pub(crate) fn spots(&self) -> [Spot; 3] {
        let [a, b, c] = &self.corners;
        [a.spot, b.spot, c.spot]
    }

    #[inline(always)]
    pub(crate) fn depths(&self) -> [i32; 3] {
        let [a, b, c] = &self.corners;
        [a.depth.into(), b.depth.into(), c.depth.into()]
    }
}

/// [`is_drawn`], out of line.
#[inline(never)]
fn shows(object: &Prepared<'_>, area: i32) -> bool {
    is_drawn(area, object.setup.hidden_sign.into())
}
