//! Finding the faces that reach a window.

use super::{
    Draft, Prepared,
    cache::{Bin, GROUP},
    fan::Fan,
};
use crate::{
    hint::{fence, keep_loop_rolled, rarely, rolled},
    raster::{Bounds, Extent, SUBPIXELS, Spot, Vertex, area_of, first_center},
};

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

/// Prepares a surface that takes no notice of light.
#[inline(never)]
pub(crate) fn prepare_unlit(draft: &mut Draft<'_>) {
    draft.setup.mirrored = draft.body.is_mirrored().into();
    let object = Prepared::new(draft.view, draft.body.mesh, draft.look, draft.setup);
    bin_all(&Prepared { vertices: draft.vertices, ..object }, draft.face_bins);
}

/// Prepares any surface.
pub(crate) fn prepare(draft: &mut Draft<'_>) {
    prepare_unlit(draft);
    if draft.look.lit {
        draft.setup.shading.set(draft.lighting, draft.view, draft.axes, draft.setup.mirrored != 0);
    }
}

/// Prepares a surface that may have highlights.
pub(crate) fn prepare_glossy(draft: &mut Draft<'_>) {
    prepare_smooth(draft);
    if draft.look.lit && draft.look.specular > 0 {
        draft.setup.shading.set_halfways(draft.lighting, draft.view, draft.axes);
    }
}

/// Prepares a surface that is lit at its vertices.
pub(crate) fn prepare_smooth(draft: &mut Draft<'_>) {
    prepare(draft);
    if draft.look.smooth {
        let (shading, pairs) = (&draft.setup.shading, draft.vertices.iter_mut().zip(draft.body.mesh.normals));
        let light = shading.sole_light();
        for (vertex, normal) in pairs {
            vertex.shade =
                light.as_ref().map_or_else(|| shading.shade_by_all(normal, false), |light| light.shade(normal));
            keep_loop_rolled();
        }
    }
}

/// The cached vertices of a face, unless it has to be clipped.
#[inline(always)]
pub(super) fn whole_face<'a>(vertices: &'a [Vertex], is_simple: bool, indices: &[u16; 3]) -> Option<[&'a Vertex; 3]> {
    let vertex = |corner: usize| vertices.get(usize::from(indices[corner]));
    let [a, b, c] = [vertex(0)?, vertex(1)?, vertex(2)?];
    (is_simple || a.outside | b.outside | c.outside == 0).then_some([a, b, c])
}

#[inline(never)]
fn bin_all(object: &Prepared<'_>, bins: &mut [Bin]) {
    let is_plain = object.setup.is_simple != 0 && object.view.screen.holds(&object.setup.bounds);
    let vertices = if is_plain { object.vertices } else { &[] };
    let mut binner = Binner { object, vertices, hidden_sign: object.hidden_sign(), shown: 0, rows: Extent::NONE };
    for (bin, faces) in bins.iter_mut().zip(object.mesh.triangles.chunks(GROUP)) {
        (binner.shown, binner.rows) = (0, Extent::NONE);
        binner.add(faces);
        *bin = Bin::new(binner.shown as u8, 0, binner.rows);
    }
}

struct Binner<'a> {
    object: &'a Prepared<'a>,
    /// Empty if any face may need clipping or be beside the screen.
    vertices: &'a [Vertex],
    hidden_sign: i32,
    shown: u32,
    rows: Extent,
}

impl Binner<'_> {
    #[inline(always)]
    fn add(&mut self, faces: &[[u16; 3]]) {
        for indices in faces.iter().rev() {
            self.shown <<= 1;
            let Some([a, b, c]) = whole_face(self.vertices, true, indices) else {
                rarely();
                self.add_clipped(indices);
                continue;
            };
            self.add_triangle([a.spot, b.spot, c.spot]);
            keep_loop_rolled();
        }
    }

    /// Leaves it out if it is turned away.
    #[inline(always)]
    fn add_triangle(&mut self, [a, b, c]: [Spot; 3]) {
        let area = area_of([a, b, c]);
        fence();
        if area.wrapping_mul(self.hidden_sign) <= 0 {
            self.add_rows(Extent::of(a.y(), b.y(), c.y()));
        }
    }

    /// Leaves a triangle out if its rows hold no pixel's centre.
    #[inline(always)]
    fn add_rows(&mut self, rows: Extent) {
        if first_center(rows.least) != first_center(rows.most) {
            self.shown |= 1;
            self.rows.join(rows);
        }
    }

    #[inline(never)]
    fn add_clipped(&mut self, indices: &[u16; 3]) {
        let mut fan = Fan::new();
        let mut has_more = fan.start(self.object, indices);
        while has_more {
            let (mut columns, mut rows) = (Extent::NONE, Extent::NONE);
            for corner in rolled(&fan.corners) {
                columns.include(corner.spot.x());
                rows.include(corner.spot.y());
                keep_loop_rolled();
            }
            if columns.most >= 0 && columns.least <= self.object.view.screen.right * SUBPIXELS {
                self.add_rows(rows);
            }
            has_more = fan.advance(self.object);
        }
    }
}

/// Calls `visit` with the index of each face that may show in the window, in the mesh's order.
#[inline(always)]
pub(crate) fn for_each_face<'a>(object: &Prepared<'a>, window: &Bounds, mut visit: impl FnMut(usize, &'a [u16; 3])) {
    let triangles = object.mesh.triangles;
    let mut group = 0;
    loop {
        let (mut face, mut shown);
        if let Some(only_face) = object.only_face {
            if group > 0 {
                return;
            }
            (face, shown, group) = (only_face, 1, 1);
        } else {
            let skipped;
            (skipped, shown) = next_bin(object.face_bins.get(group..).unwrap_or_default(), window);
            face = (group + skipped) * GROUP;
            group += skipped + 1;
        }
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
#[inline(always)]
fn next_bin(bins: &[Bin], window: &Bounds) -> (usize, u32) {
    let rows = Bin::rows_of(window);
    for (place, bin) in bins.iter().enumerate() {
        if bin.reaches(rows) {
            return (place, bin.shown.into());
        }
        keep_loop_rolled();
    }
    (bins.len(), Bin::ALL.shown.into())
}
