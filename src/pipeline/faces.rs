//! Finding the faces that reach a window.

use super::{
    Draft, Prepared, Shading,
    cache::{Bin, GROUP},
    clip::{Corner, Polygon},
};
use crate::raster::{Bounds, Triangle, Vertex};
use bytemuck::Zeroable;

/// A face, or one of the triangles that clipping left of it.
pub(crate) struct Piece<'a> {
    pub corners: [Vertex; 3],
    pub face: usize,
    /// The positions of the whole face.
    pub indices: &'a [u16; 3],
    /// Where its corners are in the face, if it is not the whole.
    pub cut: Option<[&'a Corner; 3]>,
}

impl Piece<'_> {
    /// The values at its corners, given those at the face's.
    #[inline(always)]
    pub(crate) fn blend(&self, values: [i32; 3]) -> [i32; 3] {
        match self.cut {
            None => values,
            Some([a, b, c]) => [a.blend(values), b.blend(values), c.blend(values)],
        }
    }
}

/// Whether a triangle with this signed area shows its back.
#[inline(always)]
pub(crate) fn is_back(area: i32, mirrored: bool) -> bool {
    (area > 0) != mirrored
}

impl Prepared<'_> {
    #[inline(always)]
    pub(crate) fn is_back(&self, area: i32) -> bool {
        is_back(area, self.setup.mirrored != 0)
    }

    #[inline(always)]
    pub(crate) fn shows_backs(&self) -> bool {
        self.mesh.two_sided || self.look.opacity < 255
    }
}

/// Prepares any surface.
pub(crate) fn prepare(draft: &mut Draft<'_>) {
    let mirrored = draft.body.is_mirrored();
    draft.setup.mirrored = mirrored.into();
    if draft.look.lit {
        draft.setup.shading = Shading::new(draft.lighting, draft.view, draft.axes, mirrored, draft.look.specular > 0);
    }
    let object = Prepared::new(draft.view, draft.body.mesh, draft.look, draft.setup, draft.view.screen);
    bin_all(&Prepared { vertices: draft.vertices, ..object }, draft.face_bins);
}

/// Prepares a surface that is lit at its vertices.
pub(crate) fn prepare_smooth(draft: &mut Draft<'_>) {
    prepare(draft);
    if draft.look.smooth {
        for (vertex, normal) in draft.vertices.iter_mut().zip(draft.body.mesh.normals) {
            vertex.shade = draft.setup.shading.shade(normal, false);
            crate::keep_loop_rolled();
        }
    }
}

#[inline(never)]
fn bin_all(object: &Prepared<'_>, bins: &mut [Bin]) {
    let (screen, vertices) = (&object.view.screen, object.vertices);
    // A face is hidden if its area has the sign of this.
    let hidden_sign = if object.shows_backs() {
        0
    } else if object.is_back(1) {
        1
    } else {
        -1
    };
    for (group, (bin, faces)) in bins.iter_mut().zip(object.mesh.triangles.chunks(GROUP)).enumerate() {
        let (mut shown, mut bit, mut top, mut bottom) = (0u32, 1, i32::MAX, 0);
        for indices in faces {
            let bounds = match indices.map(|index| vertices.get(usize::from(index))) {
                [Some(a), Some(b), Some(c)] if a.outside | b.outside | c.outside == 0 => {
                    let corners = [a.place(), b.place(), c.place()];
                    if Triangle::area_of(corners).wrapping_mul(hidden_sign) > 0 {
                        Bounds::NONE
                    } else {
                        Triangle::bounds_of(corners)
                    }
                }
                _ => bounds_of_pieces(object, group * GROUP + (bit as u8).ilog2() as usize),
            };
            if !bounds.is_empty() && bounds.overlaps(screen) {
                (shown, top, bottom) = (shown | bit, top.min(bounds.top), bottom.max(bounds.bottom));
            }
            bit <<= 1;
            crate::keep_loop_rolled();
        }
        *bin = Bin::new(shown as u8, 0, top, bottom);
    }
}

#[cold]
#[inline(never)]
fn bounds_of_pieces(object: &Prepared<'_>, face: usize) -> Bounds {
    let mut bounds = Bounds::NONE;
    visit_face(object, face, &mut |piece| {
        let corners = piece.corners.each_ref().map(Vertex::place);
        if object.shows_backs() || !object.is_back(Triangle::area_of(corners)) {
            bounds = bounds.joined(&Triangle::bounds_of(corners));
        }
    });
    bounds
}

/// Calls `visit` with the index of each face that may show in the window, in the mesh's order.
#[inline(always)]
pub(crate) fn for_each_face<'a>(object: &Prepared<'a>, window: &Bounds, mut visit: impl FnMut(usize, &'a [u16; 3])) {
    let triangles = object.mesh.triangles;
    for group in 0..triangles.len().div_ceil(GROUP) {
        let bin = object.face_bins.get(group).unwrap_or(&Bin::ALL);
        if bin.reaches(window) {
            let (mut shown, mut face) = (u32::from(bin.shown), group * GROUP);
            while shown != 0 {
                if let Some(indices) = triangles.get(face).filter(|_| shown & 1 != 0) {
                    visit(face, indices);
                }
                (shown, face) = (shown >> 1, face + 1);
            }
        }
        crate::keep_loop_rolled();
    }
}

/// Calls `paint` with each piece that may show in the window, in the mesh's order.
#[inline(never)]
pub(crate) fn for_each_piece(object: &Prepared<'_>, window: &Bounds, paint: &mut dyn FnMut(&Piece<'_>)) {
    if let Some(face) = object.only_face {
        return visit_face(object, face, paint);
    }
    // A face has no row in the window if all its corners are at or above the one, or below the other.
    let (above, below) = (crate::raster::center_of(window.top), crate::raster::center_of(window.bottom - 1));
    for_each_face(object, window, |face, indices| match indices.map(|index| object.vertices.get(usize::from(index))) {
        [Some(a), Some(b), Some(c)] if a.outside | b.outside | c.outside == 0 => {
            let [ay, by, cy] = [a.y, b.y, c.y].map(i32::from);
            if (ay > above || by > above || cy > above) && (ay <= below || by <= below || cy <= below) {
                paint(&Piece { corners: [*a, *b, *c], face, indices, cut: None });
            }
        }
        _ => visit_face(object, face, paint),
    });
}

/// Calls `paint` with each piece of one face, whether or not its vertices are cached.
#[inline(never)]
pub(crate) fn visit_face(object: &Prepared<'_>, face: usize, paint: &mut dyn FnMut(&Piece<'_>)) {
    let Some(indices) = object.mesh.triangles.get(face) else { return };
    let mut corners = [Vertex::zeroed(); 3];
    for (corner, &index) in corners.iter_mut().zip(indices) {
        let Some(vertex) = object.vertex(index) else { return };
        *corner = vertex;
        crate::keep_loop_rolled();
    }
    let [a, b, c] = corners.map(|corner| corner.outside);
    if a | b | c == 0 {
        paint(&Piece { corners, face, indices, cut: None });
    } else if a & b & c == 0 {
        visit_cut(object, face, indices, paint);
    }
}

#[inline(never)]
fn visit_cut(object: &Prepared<'_>, face: usize, indices: &[u16; 3], paint: &mut dyn FnMut(&Piece<'_>)) {
    let projection = &object.setup.projection;
    let mut polygon = Polygon::new(indices.iter().filter_map(|&index| object.position(index)), projection);
    polygon.cut(&|point, plane| projection.clearance(point, plane));
    let [first, second, rest @ ..] = polygon.corners.as_slice() else { return };
    let project = |corner: &Corner| projection.nearest_vertex(corner.point());
    let (hub, mut previous) = (project(first), (second, project(second)));
    for corner in rest {
        let vertex = project(corner);
        paint(&Piece { corners: [hub, previous.1, vertex], face, indices, cut: Some([first, previous.0, corner]) });
        previous = (corner, vertex);
    }
}
