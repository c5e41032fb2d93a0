//! Finding the faces that reach a window.

use super::{
    Draft, Prepared, Shading,
    cache::{Bin, GROUP},
    clip::{Corner, Polygon},
};
use crate::hint::keep_branch;
use crate::hint::keep_loop_rolled;
use crate::raster::{Bounds, Extent, SUBPIXELS, Vertex, area_of, first_center};
use bytemuck::Zeroable;

/// Where the corners of a triangle that clipping left are in their face.
pub(crate) type Cut<'a> = [&'a Corner; 3];

impl Prepared<'_> {
    /// Whether a triangle with this signed area shows its back.
    #[inline(always)]
    pub(crate) fn is_back(&self, area: i32) -> bool {
        (area > 0) != (self.setup.mirrored != 0)
    }

    /// A triangle is not drawn if its area times this is positive.
    #[inline(always)]
    pub(crate) fn hidden_sign(&self) -> i32 {
        if self.mesh.two_sided || self.look.opacity < 255 { 0 } else { 1 - 2 * i32::from(self.setup.mirrored) }
    }
}

/// Prepares any surface.
pub(crate) fn prepare(draft: &mut Draft<'_>) {
    let mirrored = draft.body.is_mirrored();
    draft.setup.mirrored = mirrored.into();
    if draft.look.lit {
        draft.setup.shading = Shading::new(draft.lighting, draft.view, draft.axes, mirrored, draft.look.specular > 0);
    }
    let object = Prepared::new(draft.view, draft.body.mesh, draft.look, draft.setup, draft.bounds);
    bin_all(&Prepared { vertices: draft.vertices, ..object }, draft.face_bins);
}

/// Prepares a surface that is lit at its vertices.
pub(crate) fn prepare_smooth(draft: &mut Draft<'_>) {
    prepare(draft);
    if draft.look.smooth {
        for (vertex, normal) in draft.vertices.iter_mut().zip(draft.body.mesh.normals) {
            vertex.shade = draft.setup.shading.shade(normal, false);
            keep_loop_rolled();
        }
    }
}

/// The cached vertices of a face, unless it has to be clipped.
#[inline(always)]
pub(super) fn whole_face<'a>(vertices: &'a [Vertex], is_simple: bool, indices: &[u16; 3]) -> Option<[&'a Vertex; 3]> {
    let vertex = |corner: usize| {
        keep_branch();
        vertices.get(usize::from(indices[corner]))
    };
    let [a, b, c] = [vertex(0)?, vertex(1)?, vertex(2)?];
    (is_simple || a.outside | b.outside | c.outside == 0).then_some([a, b, c])
}

#[inline(never)]
fn bin_all(object: &Prepared<'_>, bins: &mut [Bin]) {
    let (vertices, is_simple) = (object.vertices, object.setup.is_simple != 0);
    let hidden_sign = object.hidden_sign();
    let width = object.view.screen.right * SUBPIXELS;
    // Without this, the side of the screen is left to the rasteriser.
    let may_be_beside = !object.view.screen.holds(&object.bounds);
    for (group, (bin, faces)) in bins.iter_mut().zip(object.mesh.triangles.chunks(GROUP)).enumerate() {
        let (mut shown, mut bit, mut rows) = (0u32, 1u32, Extent::NONE);
        for indices in faces {
            let own = match whole_face(vertices, is_simple, indices) {
                Some(corners) if area_of(corners).wrapping_mul(hidden_sign) > 0 => None,
                Some(corners) if may_be_beside && is_beside(corners, width) => None,
                Some([a, b, c]) => Some(Extent::of(a.y.into(), b.y.into(), c.y.into())),
                None => Some(rows_of_pieces(object, group * GROUP + bit.ilog2() as usize)),
            };
            if let Some(own) = own.filter(|own| first_center(own.least) < first_center(own.most)) {
                shown |= bit;
                rows.join(own);
            }
            bit <<= 1;
            keep_loop_rolled();
        }
        *bin = Bin::new(shown as u8, 0, rows);
    }
}

#[inline(never)]
fn is_beside([a, b, c]: [&Vertex; 3], width: i32) -> bool {
    let columns = Extent::of(a.x.into(), b.x.into(), c.x.into());
    columns.most < 0 || columns.least > width
}

#[cold]
#[inline(never)]
fn rows_of_pieces(object: &Prepared<'_>, face: usize) -> Extent {
    let mut rows = Extent::NONE;
    visit_face(object, face, &mut |corners, _| {
        if area_of(corners).wrapping_mul(object.hidden_sign()) <= 0
            && !is_beside(corners, object.view.screen.right * SUBPIXELS)
        {
            corners.iter().for_each(|corner| rows.include(corner.y.into()));
        }
    });
    rows
}

/// Calls `visit` with the index of each face that may show in the window, in the mesh's order.
#[inline(always)]
pub(crate) fn for_each_face<'a>(object: &Prepared<'a>, window: &Bounds, mut visit: impl FnMut(usize, &'a [u16; 3])) {
    let triangles = object.mesh.triangles;
    let mut group = 0;
    loop {
        let (skipped, mut shown) = next_bin(object.face_bins.get(group..).unwrap_or_default(), window);
        let mut face = (group + skipped) * GROUP;
        group += skipped + 1;
        while shown != 0 {
            if shown & 1 != 0 {
                let Some(indices) = triangles.get(face) else { return };
                visit(face, indices);
            }
            (shown, face) = (shown >> 1, face + 1);
        }
    }
}

/// The place and the faces of the first bin with any in the window. Past the last bin, every face may be.
#[inline(never)]
fn next_bin(bins: &[Bin], window: &Bounds) -> (usize, u32) {
    for (place, bin) in bins.iter().enumerate() {
        if bin.shown != 0 && bin.reaches(window) {
            return (place, bin.shown.into());
        }
        keep_loop_rolled();
    }
    (bins.len(), Bin::ALL.shown.into())
}

type Visit<'a> = &'a mut dyn FnMut([&Vertex; 3], Option<&Cut<'_>>);

/// Calls `visit` with each triangle that clipping leaves of a face, whether or not its vertices are cached.
#[inline(never)]
pub(crate) fn visit_face(object: &Prepared<'_>, face: usize, visit: Visit<'_>) {
    let Some(indices) = object.mesh.triangles.get(face) else { return };
    let mut corners = [Vertex::zeroed(); 3];
    for (corner, &index) in corners.iter_mut().zip(indices) {
        let Some(vertex) = object.vertex(index) else { return };
        *corner = vertex;
        keep_loop_rolled();
    }
    let [a, b, c] = &corners;
    if a.outside | b.outside | c.outside == 0 {
        visit([a, b, c], None);
    } else if a.outside & b.outside & c.outside == 0 {
        visit_cut(object, indices, visit);
    }
}

#[inline(never)]
fn visit_cut(object: &Prepared<'_>, indices: &[u16; 3], visit: Visit<'_>) {
    let projection = &object.setup.projection;
    let mut polygon = Polygon::new(object.mesh, indices, projection);
    polygon.cut(&|point, plane| projection.clearance(point, plane));
    let [first, second, rest @ ..] = polygon.corners.as_slice() else { return };
    let project = |corner: &Corner| projection.nearest_vertex(corner.point());
    let (hub, mut previous) = (project(first), (second, project(second)));
    for corner in rest {
        let vertex = project(corner);
        visit([&hub, &previous.1, &vertex], Some(&[first, previous.0, corner]));
        previous = (corner, vertex);
    }
}
