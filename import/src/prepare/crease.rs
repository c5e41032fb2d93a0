//! Which edges are creases, and the normals that keep those sharp and the rest smooth.

use glam::Vec3;

use super::surface::{Adjacency, Face, Side, Surface};

/// Faces that meet at less than this many degrees lie in one plane.
const FLAT: f32 = 0.5;
/// The angle that makes a crease in a machined part, whose curves are finely divided.
const MACHINED_CREASE: f32 = 32.0;
/// The angle that makes a crease in a sculpture or scan, whose curves can be coarse.
const SCULPTED_CREASE: f32 = 65.0;
/// A fold this sharp is a crease whatever the file's normals say, and wherever simplifying put it.
const FOLD: f32 = 85.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Bend {
    Flat,
    Smooth,
    /// Borders, and edges where several surfaces meet, are creases too.
    Crease,
}

/// What the full model says about its creases. It stays true of the simplified one, whose own angles do not:
/// every curve there is coarse.
pub struct Creases {
    /// Whether the model is mostly planes, as CAD parts and buildings are.
    pub machined: bool,
    /// Whether the file's normals round off any edges. If not, they add nothing to the faces' own.
    pub has_smooth_normals: bool,
    on_crease: Vec<bool>,
}

fn exceeds(a: Vec3, b: Vec3, degrees: f32) -> bool {
    a.dot(b) < degrees.to_radians().cos()
}

impl Creases {
    pub fn find(surface: &Surface, adjacency: &Adjacency) -> Self {
        let normals = surface.face_normals();
        let is_smooth = |face: &Face| face.normals.is_some_and(|[a, b, c]| exceeds(a, b, 1.0) || exceeds(a, c, 1.0));
        let mut creases = Self {
            machined: is_machined(surface, adjacency, &normals),
            has_smooth_normals: surface.faces.iter().any(is_smooth),
            on_crease: vec![true; surface.positions.len()],
        };
        let mut on_crease = vec![false; surface.positions.len()];
        for sides in adjacency.edges().filter(|sides| creases.bend(sides, surface, &normals) == Bend::Crease) {
            sides[0].ends.into_iter().for_each(|vertex| on_crease[vertex as usize] = true);
        }
        creases.on_crease = on_crease;
        creases
    }

    /// `normals` holds each face's own.
    pub fn bend(&self, sides: &[Side], surface: &Surface, normals: &[Vec3]) -> Bend {
        let [a, b] = sides else {
            let first = normals[sides[0].face as usize];
            let in_plane =
                |side: &Side| [first, -first].iter().any(|&way| !exceeds(way, normals[side.face as usize], FLAT));
            return if sides.len() > 2 && sides.iter().all(in_plane) { Bend::Flat } else { Bend::Crease };
        };
        let bends = |degrees| exceeds(normals[a.face as usize], normals[b.face as usize], degrees);
        if !bends(FLAT) {
            return Bend::Flat;
        }
        let split_in_file = |vertex: u32| {
            let faces = [a, b].map(|side| &surface.faces[side.face as usize]);
            let [a, b] = faces.map(|face| Some(face.normals?[face.corner_of(vertex)]));
            !self.has_smooth_normals || a.zip(b).is_none_or(|(a, b)| exceeds(a, b, MACHINED_CREASE / 2.0))
        };
        let sharp = bends(if self.machined { MACHINED_CREASE } else { SCULPTED_CREASE })
            && a.ends.iter().all(|&vertex| self.on_crease.get(vertex as usize) == Some(&true))
            && a.ends.into_iter().any(split_in_file);
        if sharp || bends(FOLD) { Bend::Crease } else { Bend::Smooth }
    }

    /// Gives every face normals: the file's smooth ones, or the mean of the faces around each corner up to a crease.
    pub fn shade(&self, surface: &mut Surface, adjacency: &Adjacency) {
        let normals = surface.face_normals();
        let mut fans = Fans((0..surface.faces.len() * 3).collect());
        for sides in adjacency.edges().filter(|sides| self.bend(sides, surface, &normals) != Bend::Crease) {
            for vertex in sides[0].ends {
                let corner = |side: Side| side.face as usize * 3 + surface.faces[side.face as usize].corner_of(vertex);
                fans.join(corner(sides[0]), corner(sides[1]));
            }
        }
        let mut sums = vec![Vec3::ZERO; fans.0.len()];
        for (index, face) in surface.faces.iter().enumerate() {
            let corners = surface.corners(face);
            for at in 0..3 {
                // Area keeps a large plane flat beside its fillet. Angle makes the way it is divided not matter.
                let angle = (corners[(at + 1) % 3] - corners[at]).angle_between(corners[(at + 2) % 3] - corners[at]);
                sums[fans.find(index * 3 + at)] += surface.area_normal(face) * angle;
            }
        }
        for (index, (face, own)) in surface.faces.iter_mut().zip(normals).enumerate() {
            let from_file = face.normals.filter(|_| self.has_smooth_normals).map(|normals| {
                let points_inwards = normals.iter().all(|&normal| exceeds(normal, own, 135.0));
                if points_inwards { normals.map(|normal| -normal) } else { normals }
            });
            face.normals =
                from_file.or_else(|| Some([0, 1, 2].map(|at| sums[fans.find(index * 3 + at)].normalize_or(own))));
        }
    }
}

/// Whether a good share of the area lies in faces that have a neighbour in exactly their plane.
fn is_machined(surface: &Surface, adjacency: &Adjacency, normals: &[Vec3]) -> bool {
    let mut in_plane = vec![false; normals.len()];
    for sides in adjacency.edges() {
        if let [a, b] = sides
            && normals[a.face as usize].distance_squared(normals[b.face as usize]) < 1e-8
        {
            (in_plane[a.face as usize], in_plane[b.face as usize]) = (true, true);
        }
    }
    let mut areas = [0f64; 2];
    for (face, in_plane) in surface.faces.iter().zip(in_plane) {
        areas[usize::from(in_plane)] += f64::from(surface.area_normal(face).length());
    }
    areas[1] > areas[0] / 2.0
}

/// Sets of corners that share a normal, each pointing towards the one that stands for it.
struct Fans(Vec<usize>);

impl Fans {
    fn find(&mut self, mut corner: usize) -> usize {
        while self.0[corner] != corner {
            self.0[corner] = self.0[self.0[corner]];
            corner = self.0[corner];
        }
        corner
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b);
    }
}
