//! The faces that can be seen from one place, as meshes.

use super::{
    textures::Material,
    world::{Fill, WORLD},
};
use mote3d::{Camera, Fixed, Mesh, Position, Uv, Vec3, fixed};

/// Blocks to one unit of a mesh, whose positions only run from −2 to 2.
pub const SCALE: i32 = 8;
/// Each material has a texture, and so a mesh, for each axis.
pub const MESHES: usize = 3 * Material::ALL.len();

const MOST_FACES: usize = 3 * WORLD.len();

/// The indices of as many faces as there can be.
struct Quads {
    triangles: [[[u16; 3]; 2]; MOST_FACES],
    edges: [[[u16; 2]; 4]; MOST_FACES],
}

static QUADS: Quads = {
    let (mut triangles, mut edges, mut at) = ([[[0; 3]; 2]; MOST_FACES], [[[0; 2]; 4]; MOST_FACES], 0);
    while at < MOST_FACES {
        let [a, b, c, d] = [4 * at as u16, 4 * at as u16 + 1, 4 * at as u16 + 2, 4 * at as u16 + 3];
        (triangles[at], edges[at]) = ([[a, b, c], [a, c, d]], [[a, b], [b, c], [c, d], [d, a]]);
        at += 1;
    }
    Quads { triangles, edges }
};

#[derive(Default)]
pub struct Faces {
    corners: heapless::Vec<[Position; 4], MOST_FACES>,
    uvs: heapless::Vec<[Uv; 4], MOST_FACES>,
    /// Each mesh's material, its axis, and where its faces end.
    runs: heapless::Vec<(Material, u8, u8), MESHES>,
}

impl Faces {
    /// Adds those that turn towards a camera, of the boxes that are not wholly beside or behind it. It sees
    /// `spread` units to each side for each unit ahead.
    pub fn gather(&mut self, camera: &Camera, spread: Fixed) {
        let eye = [camera.position.x, camera.position.y, camera.position.z];
        let sides = [Vec3::X, -Vec3::X].map(|right| {
            let Vec3 { x, y, z } = camera.rotation * (right - Vec3::Z * spread);
            [x, y, z]
        });
        let shown: heapless::Vec<_, { WORLD.len() }> =
            WORLD.iter().filter(|fill| sides.iter().all(|inwards| reaches(fill, eye, inwards))).collect();
        for (material, axis) in
            Material::ALL.into_iter().flat_map(|material| [(material, 0), (material, 2), (material, 1)])
        {
            let start = self.corners.len();
            shown.iter().filter(|fill| fill.material == material).for_each(|fill| self.add(fill, axis, eye[axis]));
            if self.corners.len() > start {
                self.runs.extend([(material, axis as u8, self.corners.len() as u8)]);
            }
        }
    }

    fn add(&mut self, Fill { from, to, .. }: &Fill, axis: usize, eye: Fixed) {
        // The axes that the texture's columns and rows follow, and which way round its corners then go.
        let ([across, up], towards_tip) = [([2, 1], false), ([0, 2], false), ([0, 1], true)][axis];
        let (plane, is_forwards) = match (from[axis], to[axis]) {
            (_, high) if eye > i32::from(high).into() => (high, towards_tip),
            (low, _) if eye < i32::from(low).into() => (low, !towards_tip),
            _ => return,
        };
        let mut corners = [(from, from), (to, from), (to, to), (from, to)].map(|(a, b)| (a[across], b[up]));
        if !is_forwards {
            corners.reverse();
        }
        let whole = |blocks: i8| Fixed::from(i32::from(blocks));
        self.uvs.extend([corners.map(|(u, v)| Uv::new(whole(u), -whole(v)))]);
        self.corners.extend([corners.map(|(u, v)| {
            let mut point = [plane; 3];
            (point[across], point[up]) = (u, v);
            Position::new(
                point.map(|blocks| Fixed::from_bits(i32::from(blocks) * (fixed!(1).to_bits() / SCALE))).into(),
            )
        })]);
    }

    pub fn meshes(&self) -> impl Iterator<Item = Mesh<'_>> {
        let mut start = 0;
        self.runs.iter().map(move |&(material, axis, end)| {
            let faces = core::mem::replace(&mut start, end.into())..end.into();
            Mesh::new(self.corners[faces.clone()].as_flattened())
                .with_triangles(QUADS.triangles[..faces.len()].as_flattened())
                .with_edges(QUADS.edges[..faces.len()].as_flattened())
                .with_uvs(self.uvs[faces].as_flattened())
                .with_texture(material.texture(axis.into()))
        })
    }
}

/// Whether any of a box lies on the inner side of a plane through the eye.
fn reaches(Fill { from, to, .. }: &Fill, eye: [Fixed; 3], inwards: &[Fixed; 3]) -> bool {
    // In 256ths, the products fit 32 bits.
    let lead = |axis: usize| {
        let corner = i32::from(if inwards[axis] > Fixed::ZERO { to[axis] } else { from[axis] });
        ((corner << 8) - (eye[axis].to_bits() >> 8)) * (inwards[axis].to_bits() >> 8)
    };
    lead(0) + lead(1) + lead(2) > 0
}
