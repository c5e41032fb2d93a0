//! Random meshes.

use super::numbers::{Reach, any_number, color, place, vector};
use mote3d::{Color, EdgeFaces, Mesh, Normal, Position, Texture, Uv, Vec3};
use proptest::{collection::vec, option::weighted, prelude::*};

/// Owns what a mesh borrows.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// One of [`BUILT_IN`], in place of the lists.
    built_in: Option<usize>,
    positions: Vec<Position>,
    triangles: Vec<[u16; 3]>,
    edges: Vec<[u16; 2]>,
    edge_faces: Vec<EdgeFaces>,
    normals: Vec<Normal>,
    vertex_colors: Vec<Color>,
    face_colors: Vec<Color>,
    uvs: Vec<Uv>,
    image: Option<Image>,
    two_sided: bool,
    convex: bool,
}

#[derive(Clone, Debug)]
struct Image {
    width: usize,
    indices: Vec<u8>,
    texels: Vec<u16>,
    has_palette: bool,
    has_holes: bool,
}

const PALETTE: [u16; 4] = [0xFFFF, 0xF800, 0x04F3, 0x0000];

/// The cube is the most likely: it is quick, and its faces are large.
const BUILT_IN: [Mesh; 8] =
    [Mesh::CUBE, Mesh::CUBE, Mesh::CUBE, Mesh::CUBE, Mesh::AXES, Mesh::GRID, Mesh::CONE, Mesh::CYLINDER];

impl Model {
    pub fn mesh(&self) -> Mesh<'_> {
        let own = Mesh::new(&self.positions)
            .with_triangles(&self.triangles)
            .with_edges(&self.edges)
            .with_edge_faces(&self.edge_faces)
            .with_normals(&self.normals)
            .with_vertex_colors(&self.vertex_colors)
            .with_face_colors(&self.face_colors)
            .with_uvs(&self.uvs);
        let mut mesh = self.built_in.map_or(own, |index| BUILT_IN[index]);
        if let Some(Image { width, indices, texels, has_palette, has_holes }) = &self.image {
            let texture = match has_palette {
                true => Texture::indexed(*width, indices.len() / width, indices, &PALETTE).unwrap(),
                false => Texture::rgb565(*width, texels.len() / width, texels).unwrap(),
            };
            mesh = mesh.with_texture(if *has_holes { texture.with_transparent(Color::BLACK) } else { texture });
        }
        mesh = if self.two_sided { mesh.two_sided() } else { mesh };
        if self.convex { mesh.convex() } else { mesh }
    }

    /// Brings every index into range and every list to its length, and withdraws any promise.
    fn mended(mut self, edge_faces: &[(u16, u16, u8)]) -> Self {
        fn fit<T: Clone>(list: &mut Vec<T>, length: usize) {
            *list = list.iter().cycle().take(length).cloned().collect();
        }
        let (positions, triangles) = (self.positions.len(), self.triangles.len());
        let indices = self.triangles.as_flattened_mut().iter_mut().chain(self.edges.as_flattened_mut());
        indices.for_each(|index| *index %= positions as u16);
        self.edge_faces = edge_faces.iter().map(|&sides| edge_faces_below(sides, triangles as u16)).collect();
        fit(&mut self.edge_faces, self.edges.len());
        fit(&mut self.normals, positions);
        fit(&mut self.vertex_colors, positions);
        fit(&mut self.uvs, positions);
        fit(&mut self.face_colors, triangles);
        Self { convex: false, ..self }
    }
}

fn edge_faces_below((a, b, kind): (u16, u16, u8), limit: u16) -> EdgeFaces {
    match kind {
        _ if kind == 0 || limit == 0 => EdgeFaces::LOOSE,
        1 => EdgeFaces::border(a % limit),
        2 => EdgeFaces::crease(a % limit, b % limit),
        _ => EdgeFaces::smooth(a % limit, b % limit),
    }
}

fn sometimes<T: Strategy>(item: T) -> impl Strategy<Value = Vec<T::Value>> {
    weighted(0.4, vec(item, 1..6)).prop_map(Option::unwrap_or_default)
}

fn image() -> impl Strategy<Value = Image> {
    (0..3usize, 0..3usize, vec(0..4u8, 16), any::<[bool; 2]>()).prop_map(
        |(across, down, mut indices, [has_palette, has_holes])| {
            indices.truncate(1usize << (across + down));
            let texels = indices.iter().map(|&index| PALETTE[usize::from(index)]).collect();
            Image { width: 1usize << across, indices, texels, has_palette, has_holes }
        },
    )
}

pub fn model(reach: Reach) -> impl Strategy<Value = Model> {
    let index = || prop_oneof![9 => 0..10u16, 1 => any::<u16>()];
    let uv = match reach {
        Reach::Everyday => vector(2.0).prop_map(|Vec3 { x, y, .. }| Uv::new(x, y)).boxed(),
        _ => (any_number(), any_number()).prop_map(|(u, v)| Uv::new(u, v)).boxed(),
    };
    let geometry = (
        vec(place(2.0, reach).prop_map(Position::new), usize::from(reach < Reach::Faulty)..10),
        vec([index(), index(), index()], 0..11),
        sometimes([index(), index()]),
        sometimes((index(), index(), 0..4u8)),
    );
    let paint =
        (sometimes(place(1.0, reach).prop_map(Normal::new)), sometimes(color()), sometimes(color()), vec(uv, 0..6));
    (weighted(0.4, 0..BUILT_IN.len()), geometry, paint, weighted(0.7, image()), any::<[bool; 3]>()).prop_map(
        move |(built_in, geometry, paint, image, [two_sided, convex, is_faulty])| {
            let ((positions, triangles, edges, sides), (normals, vertex_colors, face_colors, uvs)) = (geometry, paint);
            let edge_faces = sides.iter().map(|&sides| edge_faces_below(sides, u16::MAX)).collect();
            let model = Model {
                built_in,
                positions,
                triangles,
                edges,
                edge_faces,
                normals,
                vertex_colors,
                face_colors,
                uvs,
                image,
                two_sided,
                convex,
            };
            if reach == Reach::Faulty && (is_faulty || model.positions.is_empty()) {
                model
            } else {
                model.mended(&sides)
            }
        },
    )
}
