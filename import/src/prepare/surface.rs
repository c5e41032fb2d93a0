//! The triangles of a model as they are worked on, and which of them meet.

use glam::Vec3;

use crate::model::{Paint, Rgb, rgb, unit};

/// Lengths below this are nothing: the model's radius is 1, and a stored position has steps of 6e-5.
pub const TOLERANCE: f32 = 2e-5;

#[derive(Clone, Copy)]
pub struct Face {
    /// Counter-clockwise from the front.
    pub vertices: [u32; 3],
    pub normals: Option<[Vec3; 3]>,
    pub paint: Option<Paint>,
}

impl Face {
    pub fn flip(&mut self) {
        self.vertices.swap(1, 2);
        self.normals.iter_mut().for_each(|normals| normals.swap(1, 2));
        match &mut self.paint {
            Some(Paint::Colors(colors)) => colors.swap(1, 2),
            Some(Paint::Texture(_, uvs)) => uvs.swap(1, 2),
            None => {}
        }
    }

    /// The part that is left when `corner` slides a `fraction` of the way to the corner `towards`, onto `vertex`.
    pub fn shortened(mut self, corner: usize, towards: usize, fraction: f32, vertex: u32) -> Self {
        self.vertices[corner] = vertex;
        if let Some(normals) = &mut self.normals {
            normals[corner] = normals[corner].lerp(normals[towards], fraction).normalize_or(normals[corner]);
        }
        match &mut self.paint {
            Some(Paint::Colors(colors)) => {
                let [from, to] = [corner, towards].map(|at| unit(colors[at]));
                colors[corner] = rgb(from.lerp(to, fraction));
            }
            Some(Paint::Texture(_, uvs)) => uvs[corner] = uvs[corner].lerp(uvs[towards], fraction),
            None => {}
        }
        self
    }

    pub fn is_textured(&self) -> bool {
        matches!(self.paint, Some(Paint::Texture(..)))
    }

    pub fn colors(&self) -> Option<[Rgb; 3]> {
        if let Some(Paint::Colors(colors)) = self.paint { Some(colors) } else { None }
    }

    /// Which corner `vertex` is.
    pub fn corner_of(&self, vertex: u32) -> usize {
        self.vertices.iter().position(|&own| own == vertex).unwrap_or(0)
    }
}

pub struct Surface {
    /// Upright, and inside the sphere of radius 1.
    pub positions: Vec<Vec3>,
    pub faces: Vec<Face>,
}

/// One face's side of an edge.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Side {
    /// The lower index first.
    pub ends: [u32; 2],
    pub face: u32,
    /// Whether the face runs from the lower index to the higher.
    pub ascends: bool,
}

/// Every side of every face, with those of one edge together.
pub struct Adjacency(Vec<Side>);

impl Adjacency {
    /// The sides of each edge: one on a border, two inside a surface, and more where surfaces meet.
    pub fn edges(&self) -> impl Iterator<Item = &[Side]> {
        self.0.chunk_by(|a, b| a.ends == b.ends)
    }
}

impl Surface {
    pub fn corners(&self, face: &Face) -> [Vec3; 3] {
        face.vertices.map(|vertex| self.positions[vertex as usize])
    }

    /// The face's normal, as long as twice its area.
    pub fn area_normal(&self, face: &Face) -> Vec3 {
        let [a, b, c] = self.corners(face);
        (b - a).cross(c - a)
    }

    pub fn face_normals(&self) -> Vec<Vec3> {
        self.faces.iter().map(|face| self.area_normal(face).normalize_or(Vec3::Z)).collect()
    }

    pub fn sides(&self) -> impl Iterator<Item = Side> {
        self.faces.iter().zip(0..).flat_map(|(&Face { vertices: [a, b, c], .. }, face)| {
            [(a, b), (b, c), (c, a)].map(|(from, to)| Side {
                ends: [from.min(to), from.max(to)],
                face,
                ascends: from < to,
            })
        })
    }

    pub fn adjacency(&self) -> Adjacency {
        // A counting sort on the lower end leaves only each vertex's few sides to be compared.
        let mut next = vec![0; self.positions.len() + 1];
        self.sides().for_each(|side| next[side.ends[0] as usize + 1] += 1);
        (1..next.len()).for_each(|vertex| next[vertex] += next[vertex - 1]);
        let mut sides = vec![Side { ends: [0; 2], face: 0, ascends: false }; self.faces.len() * 3];
        for side in self.sides() {
            let slot: &mut usize = &mut next[side.ends[0] as usize];
            sides[*slot] = side;
            *slot += 1;
        }
        sides.chunk_by_mut(|a, b| a.ends[0] == b.ends[0]).for_each(<[Side]>::sort_unstable);
        Adjacency(sides)
    }
}
