//! Closes a surface: joins vertices that coincide, drops faces that show nothing, and mends T-junctions.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::surface::{Face, Side, Surface, TOLERANCE};
use crate::report::Changes;

/// Mending adds faces, up to a total of `most_faces`.
pub fn weld(surface: &mut Surface, most_faces: usize, changes: &mut Changes) {
    // Two near vertices can lie either side of a cell's wall, but seldom in both of two grids.
    for grid_offset in [0.25, 0.75] {
        // Only borders are joined, so that closed parts which merely touch stay apart.
        let on_border = border_vertices(surface);
        changes.welded_vertices += join(surface, on_border, TOLERANCE, grid_offset);
        changes.degenerate_triangles += drop_degenerate(surface);
    }
    changes.doubled_triangles += drop_doubled(surface);
    changes.mended_cracks += mend_t_junctions(surface, most_faces);
}

/// Whether each vertex is on a border. Around any other, each neighbour is met twice and cancels out.
fn border_vertices(surface: &Surface) -> Vec<bool> {
    let scrambled = |vertex: u32| (u64::from(vertex) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_pow(3);
    let mut unpaired = vec![0; surface.positions.len()];
    for Side { ends: [a, b], .. } in surface.sides() {
        unpaired[a as usize] ^= scrambled(b);
        unpaired[b as usize] ^= scrambled(a);
    }
    unpaired.into_iter().map(|neighbours| neighbours != 0).collect()
}

/// Coarsens the rims of huge fans, by less than a pixel. Simplifying takes time with the square of a fan's size.
pub fn thin_fans(surface: &mut Surface) {
    const HUGE: u32 = 4096;
    let mut faces_around = vec![0; surface.positions.len()];
    surface.faces.iter().flat_map(|face| face.vertices).for_each(|vertex| faces_around[vertex as usize] += 1);
    let mut in_fan = vec![false; surface.positions.len()];
    for face in
        surface.faces.iter().filter(|face| face.vertices.iter().any(|&vertex| faces_around[vertex as usize] > HUGE))
    {
        face.vertices.into_iter().for_each(|vertex| in_fan[vertex as usize] = true);
    }
    if in_fan.contains(&true) {
        join(surface, in_fan, 4e-3, 0.5);
        drop_degenerate(surface);
    }
}

/// Joins the `chosen` vertices that share a cell of a grid, and returns how many fewer that leaves.
fn join(surface: &mut Surface, chosen: Vec<bool>, cell_side: f32, grid_offset: f32) -> usize {
    let mut cells = HashMap::default();
    let survivor = |((position, is_chosen), vertex): ((&glam::Vec3, bool), u32)| {
        let cell = || (position / cell_side + grid_offset).floor().to_array().map(|steps| steps as i32);
        if is_chosen { *cells.entry(cell()).or_insert(vertex) } else { vertex }
    };
    let survivors: Vec<u32> = surface.positions.iter().zip(chosen).zip(0..).map(survivor).collect();
    for face in &mut surface.faces {
        face.vertices = face.vertices.map(|vertex| survivors[vertex as usize]);
    }
    survivors.into_iter().zip(0..).filter(|(survivor, vertex)| survivor != vertex).count()
}

fn drop_degenerate(surface: &mut Surface) -> usize {
    let before = surface.faces.len();
    let positions = &surface.positions;
    surface.faces.retain(|face| {
        let [a, b, c] = face.vertices.map(|vertex| positions[vertex as usize]);
        let base = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
        (b - a).cross(c - a).length_squared() > base * (TOLERANCE / 4.0).powi(2)
    });
    before - surface.faces.len()
}

/// Faces on the same three vertices count as one whichever way they wind.
fn drop_doubled(surface: &mut Surface) -> usize {
    let before = surface.faces.len();
    let key = |(face, index): (&Face, u32)| {
        let mut vertices = face.vertices;
        vertices.sort_unstable();
        vertices.into_iter().chain([index]).fold(0, |key, part| key << 32 | u128::from(part))
    };
    let mut keys: Vec<u128> = surface.faces.iter().zip(0..).map(key).collect();
    keys.sort_unstable();
    let mut is_first = vec![true; before];
    keys.windows(2)
        .filter(|pair| pair[0] >> 32 == pair[1] >> 32)
        .for_each(|pair| is_first[pair[1] as u32 as usize] = false);
    let mut is_first = is_first.into_iter();
    surface.faces.retain(|_| is_first.next() == Some(true));
    before - surface.faces.len()
}

/// Where a vertex lies on another face's edge, splits that face. Such a crack would be outlined, and leak pixels.
///
/// It works like a zip: two border edges leave one vertex in the same direction, and the longer is cut where the
/// shorter ends.
fn mend_t_junctions(surface: &mut Surface, most_faces: usize) -> usize {
    /// More border edges than this at one vertex are not a crack, and comparing them all would take too long.
    const MOST_BORDERS: usize = 16;
    if !border_vertices(surface).contains(&true) {
        return 0;
    }
    let mut borders = Borders::default();
    for sides in surface.adjacency().edges().filter(|sides| sides.len() == 1) {
        borders.toggle(sides[0].ends, sides[0].face);
    }
    let before = surface.faces.len();
    let mut waiting: Vec<u32> = borders.0.keys().map(|&[from, _]| from).collect();
    waiting.dedup();
    while let Some(start) = waiting.pop().filter(|_| surface.faces.len() < most_faces.min(2 * before)) {
        let leaving: Vec<_> = borders.0.range([start, 0]..=[start, u32::MAX]).take(MOST_BORDERS).collect();
        let offset = |vertex: u32| surface.positions[vertex as usize] - surface.positions[start as usize];
        let mut pairs = leaving.iter().flat_map(|long| leaving.iter().map(move |short| (long, short)));
        let junction = pairs.find_map(|(&(&[_, end], &face), &(&[_, middle], _))| {
            let fraction = offset(middle).dot(offset(end)) / offset(end).length_squared();
            let on_edge =
                fraction > 0.0 && fraction < 1.0 && offset(middle).distance(offset(end) * fraction) < TOLERANCE;
            (on_edge && !surface.faces[face as usize].vertices.contains(&middle))
                .then_some((face, middle, end, fraction))
        });
        let Some((index, middle, end, fraction)) = junction else { continue };

        let (face, added) = (surface.faces[index as usize], surface.faces.len() as u32);
        let (near, far) = (face.corner_of(start), face.corner_of(end));
        surface.faces[index as usize] = face.shortened(far, near, 1.0 - fraction, middle);
        surface.faces.push(face.shortened(near, far, fraction, middle));
        borders.toggle([start, end], index);
        borders.toggle([start, middle], index);
        borders.toggle([middle, end], added);
        let apex = face.vertices[3 - near - far];
        for ends in [[end, apex], [apex, end]] {
            borders.0.entry(ends).and_modify(|owner| *owner = added);
        }
        waiting.extend([start, end, middle]);
    }
    surface.faces.len() - before
}

/// The face along each border edge, listed from both of its ends.
#[derive(Default)]
struct Borders(BTreeMap<[u32; 2], u32>);

impl Borders {
    /// An edge that gains a second face, or loses its only one, is no longer a border.
    fn toggle(&mut self, [a, b]: [u32; 2], face: u32) {
        for ends in [[a, b], [b, a]] {
            if self.0.remove(&ends).is_none() {
                self.0.insert(ends, face);
            }
        }
    }
}
