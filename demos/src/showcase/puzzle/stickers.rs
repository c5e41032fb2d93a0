//! The puzzle itself: where its 54 stickers are, and what a turn does to them.

use core::array;

pub const STICKERS: usize = 54;

/// A quarter turn of one layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Twist {
    /// 0, 1 or 2, for x, y or z.
    pub axis: u8,
    /// −1, 0 or 1 along the axis.
    pub layer: i8,
    /// 1 for counter-clockwise, seen from the axis's tip, or −1.
    pub sense: i8,
}

impl Twist {
    /// Clockwise, for the side that a place is on.
    pub fn of_side(place: usize) -> Self {
        let layer = side_sign(place) as i8;
        Self { axis: (place / 18) as u8, layer, sense: -layer }
    }

    pub fn undone(self) -> Self {
        Self { sense: -self.sense, ..self }
    }

    pub fn moves(self, place: usize) -> bool {
        center(place)[usize::from(self.axis)] / 2 == i32::from(self.layer)
    }

    fn destination(self, place: usize) -> usize {
        let (mut point, [u, v]) = (center(place), other_axes(self.axis.into()));
        (point[u], point[v]) = (-point[v] * i32::from(self.sense), point[u] * i32::from(self.sense));
        let axis = point.iter().position(|part| part.abs() == 3).unwrap_or(0);
        let [column, row] = other_axes(axis).map(|other| (point[other] / 2 + 1) as usize);
        18 * axis + 9 * usize::from(point[axis] < 0) + 3 * row + column
    }
}

/// The two axes that make a right-handed three after this one.
pub const fn other_axes(axis: usize) -> [usize; 2] {
    [(axis + 1) % 3, (axis + 2) % 3]
}

/// Places run over the sides +x, −x, +y, −y, +z and −z, nine to each.
pub const fn side_sign(place: usize) -> i32 {
    if place % 18 < 9 { 1 } else { -1 }
}

/// The middle of a place, on a cube that runs from −3 to 3.
pub const fn center(place: usize) -> [i32; 3] {
    let (mut point, [u, v]) = ([3 * side_sign(place); 3], other_axes(place / 18));
    (point[u], point[v]) = (2 * (place % 3) as i32 - 2, 2 * (place % 9 / 3) as i32 - 2);
    point
}

/// For each place, the side that its sticker belongs on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stickers(pub [u8; STICKERS]);

impl Stickers {
    pub fn solved() -> Self {
        Self(array::from_fn(|place| (place / 9) as u8))
    }

    pub fn apply(&mut self, twist: Twist) {
        let before = self.0;
        (0..STICKERS)
            .filter(|&place| twist.moves(place))
            .for_each(|place| self.0[twist.destination(place)] = before[place]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How often a sequence must be repeated to bring every sticker home.
    fn order(twists: &[Twist]) -> usize {
        let start = Stickers(array::from_fn(|place| place as u8));
        let next = |stickers: &Stickers| {
            let mut stickers = stickers.clone();
            twists.iter().for_each(|&twist| stickers.apply(twist));
            Some(stickers).filter(|stickers| *stickers != start)
        };
        core::iter::successors(Some(start.clone()), next).take(2000).count()
    }

    #[test]
    fn sequences_have_the_orders_that_a_real_cube_has() {
        let [right, up] = [0, 18].map(Twist::of_side);
        assert_eq!(order(&[right]), 4);
        assert_eq!(order(&[right, right.undone()]), 1);
        assert_eq!(order(&[right, up]), 105);
        assert_eq!(order(&[right, up.undone()]), 63);
        assert_eq!(order(&[right, up, right.undone(), up.undone()]), 6);
    }
}
