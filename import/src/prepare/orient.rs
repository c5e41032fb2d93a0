//! Winding: neighbours agree, fronts face outwards, and a surface whose back shows is marked two-sided.

use super::surface::{Adjacency, Surface};
use super::view::View;

/// A surface is two-sided once this share of what shows is the backs of faces. Less is small holes.
const BACK_SHARE: f32 = 0.005;

/// The connected piece that each face belongs to, numbered from 0.
pub struct Pieces(Vec<u32>);

impl Pieces {
    pub fn count(&self) -> usize {
        self.0.iter().max().map_or(0, |&last| last as usize + 1)
    }
}

/// Flips the lesser part of each piece to agree with the greater, and returns whether each face was flipped.
pub fn make_consistent(surface: &mut Surface, adjacency: &Adjacency) -> (Pieces, Vec<bool>) {
    const NONE: u32 = u32::MAX;
    let mut neighbours = vec![[(NONE, false); 3]; surface.faces.len()];
    for sides in adjacency.edges() {
        let [a, b] = sides else { continue };
        for (own, other) in [(a, b), (b, a)] {
            if let Some(free) = neighbours[own.face as usize].iter_mut().find(|(face, _)| *face == NONE) {
                *free = (other.face, a.ascends == b.ascends);
            }
        }
    }
    let mut pieces = vec![NONE; surface.faces.len()];
    let mut flipped = vec![false; surface.faces.len()];
    let (mut members, mut piece) = (Vec::new(), 0);
    for seed in 0..surface.faces.len() {
        if pieces[seed] != NONE {
            continue;
        }
        pieces[seed] = piece;
        members.clear();
        members.push(seed);
        let mut visited = 0;
        while let Some(&face) = members.get(visited) {
            visited += 1;
            for (other, disagrees) in neighbours[face].map(|(other, disagrees)| (other as usize, disagrees)) {
                if pieces.get(other) == Some(&NONE) {
                    (pieces[other], flipped[other]) = (piece, flipped[face] != disagrees);
                    members.push(other);
                }
            }
        }
        if members.iter().filter(|&&face| flipped[face]).count() * 2 > members.len() {
            members.iter().for_each(|&face| flipped[face] ^= true);
        }
        piece += 1;
    }
    surface.faces.iter_mut().zip(&flipped).filter(|(_, flipped)| **flipped).for_each(|(face, _)| face.flip());
    (Pieces(pieces), flipped)
}

/// Turns each piece that mostly shows its back, notes that in `flipped`, and returns whether backs still show.
///
/// Looking at the model settles this for open surfaces too, where the sign of a volume means nothing.
pub fn turn_outwards(surface: &mut Surface, pieces: &Pieces, flipped: &mut [bool]) -> bool {
    let mut seen = vec![[0u32; 2]; pieces.count()];
    let Pieces(pieces) = pieces;
    look_from_all_sides(surface, |face, is_back| seen[pieces[face] as usize][usize::from(is_back)] += 1);
    // A sheet shows both sides about equally, and then stays as its author made it.
    let inside_out = |[front, back]: [u32; 2]| back > front + front / 2;
    for ((face, flipped), &piece) in surface.faces.iter_mut().zip(flipped).zip(pieces) {
        if inside_out(seen[piece as usize]) {
            face.flip();
            *flipped ^= true;
        }
    }
    let backs: u32 = seen.iter().map(|&counts| counts[usize::from(!inside_out(counts))]).sum();
    backs as f32 > BACK_SHARE * seen.as_flattened().iter().sum::<u32>() as f32
}

/// Calls `see` for every pixel of every view, with the face that shows there and whether that is its back.
fn look_from_all_sides(surface: &Surface, mut see: impl FnMut(usize, bool)) {
    // Each view is looked along from both ends.
    for view in View::spread(24) {
        let mut pixels = vec![[(f32::NEG_INFINITY, None); 2]; View::PIXELS];
        for (index, face) in surface.faces.iter().enumerate() {
            let faces_away = surface.area_normal(face).dot(view.towards_eye()) < 0.0;
            view.fill(surface.corners(face), |pixel, depth| {
                for (nearest, (nearness, is_back)) in
                    pixels[pixel].iter_mut().zip([(depth, faces_away), (-depth, !faces_away)])
                {
                    // Where a front and a back coincide, the front is what gets drawn.
                    let nearness = nearness - if is_back { 0.01 } else { 0.0 };
                    if nearness > nearest.0 {
                        *nearest = (nearness, Some((index, is_back)));
                    }
                }
            });
        }
        pixels.iter().flatten().filter_map(|(_, shown)| *shown).for_each(|(face, is_back)| see(face, is_back));
    }
}
