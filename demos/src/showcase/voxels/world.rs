//! The world, as boxes of blocks. A box is drawn as at most three faces, however many blocks it holds.

use super::textures::Material::{self, *};
use mote3d::{Fixed, Vec3, fixed};

/// The blocks from one corner up to, but not including, the other.
pub struct Fill {
    pub material: Material,
    pub from: [i8; 3],
    pub to: [i8; 3],
}

const fn fill(material: Material, from: [i8; 3], to: [i8; 3]) -> Fill {
    Fill { material, from, to }
}

/// No block is farther than this from the origin along any axis.
pub const REACH: i32 = 12;

pub const WORLD: &[Fill] = &[
    fill(Grass, [-12, -1, -12], [12, 0, 12]),
    // A hill.
    fill(Grass, [3, 0, -12], [12, 1, -3]),
    fill(Grass, [7, 1, -12], [12, 2, -7]),
    // A gate.
    fill(Brick, [-3, 0, 0], [-1, 3, 1]),
    fill(Brick, [1, 0, 0], [3, 3, 1]),
    fill(Stone, [-3, 3, 0], [3, 4, 1]),
    // A tower, and a wall that leads to it.
    fill(Stone, [-11, 0, -11], [-7, 5, -7]),
    fill(Brick, [-10, 5, -10], [-8, 7, -8]),
    fill(Stone, [-7, 0, -11], [0, 2, -10]),
    // A house.
    fill(Brick, [-11, 0, 5], [-6, 3, 10]),
    fill(Wood, [-12, 3, 4], [-5, 4, 11]),
    // Trees.
    fill(Wood, [9, 2, -10], [10, 5, -9]),
    fill(Leaves, [8, 5, -11], [11, 7, -8]),
    fill(Wood, [4, 0, 4], [5, 3, 5]),
    fill(Leaves, [3, 3, 3], [6, 5, 6]),
    fill(Wood, [-9, 0, -2], [-8, 2, -1]),
    fill(Leaves, [-10, 2, -3], [-7, 4, 0]),
    // Hedges.
    fill(Leaves, [11, 0, -1], [12, 2, 11]),
    fill(Leaves, [-3, 0, 11], [12, 2, 12]),
];

pub const EYE_HEIGHT: Fixed = fixed!(1.6);
const BODY_RADIUS: Fixed = fixed!(0.4);

/// The height at which someone whose feet are here would stand. `None` if a wall or the world's end is in the way.
pub fn footing(feet: Vec3) -> Option<Fixed> {
    // The blocks that the body reaches into, from the first to the last.
    let [across, along] = [feet.x, feet.z].map(|middle| [middle - BODY_RADIUS, middle + BODY_RADIUS].map(Fixed::floor));
    let meets = |[first, last]: [i32; 2], from: i8, to: i8| first < to.into() && last >= from.into();
    let (highest_step, head) = (feet.y.round() + 1, feet.y.round() + 2);
    let in_the_way = WORLD.iter().filter(|Fill { from, to, .. }| {
        meets(across, from[0], to[0]) && meets(along, from[2], to[2]) && i32::from(from[1]) < head
    });
    let is_on_land = [across, along].iter().all(|&[first, last]| first >= -REACH && last < REACH);
    let top = in_the_way.map(|fill| i32::from(fill.to[1])).max()?;
    (is_on_land && top <= highest_step).then(|| top.into())
}
