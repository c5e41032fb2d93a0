//! A spur gear with a hub and a bore, in millimetres. It stands on its rim, with z up as CAD programs have it.

use crate::shape::Shape;
use glam::DVec3;
use std::f64::consts::TAU;

const TEETH: usize = 10;
/// One tooth's corners: how far through the tooth, and how far from the axle.
const TOOTH: [(f64, f64); 4] = [(0.0, 15.5), (0.16, 20.0), (0.42, 20.0), (0.58, 15.5)];
const HUB_RADIUS: f64 = 9.0;
const BORE_RADIUS: f64 = 5.0;

pub fn gear() -> Shape {
    let mut shape = Shape::default();
    let place = |teeth: f64, radius: f64, y: f64| {
        let (sin, cos) = (TAU * teeth / TEETH as f64).sin_cos();
        DVec3::new(radius * cos, y, radius * sin)
    };
    let rim = |y| (0..TEETH).flat_map(move |tooth| TOOTH.map(|(part, radius)| place(tooth as f64 + part, radius, y)));
    // Two corners for each tooth, one under each of its flanks.
    let circle = |radius, y| (0..2 * TEETH).map(move |half| place(half as f64 / 2.0 + 0.04, radius, y));

    let [back_rim, front_rim] = [3.0, -3.0].map(|y| shape.add_ring(rim(y)));
    shape.join(&back_rim, &front_rim);
    let hub = [(HUB_RADIUS, -3.0), (HUB_RADIUS, -7.0), (BORE_RADIUS, -7.0), (BORE_RADIUS, 3.0)];
    let hub = hub.map(|(radius, y)| shape.add_ring(circle(radius, y)));
    hub.windows(2).for_each(|rings| shape.join(&rings[0], &rings[1]));

    let roots = |rim: &[usize]| rim.chunks(4).flat_map(|tooth| [tooth[0], tooth[3]]).collect::<Vec<_>>();
    shape.join(&roots(&front_rim), &hub[0]);
    shape.join(&hub[3], &roots(&back_rim));
    shape.faces.extend(front_rim.chunks(4).map(<[usize]>::to_vec));
    shape.faces.extend(back_rim.chunks(4).map(|tooth| tooth.iter().rev().copied().collect()));
    shape
}
