//! Fits loose lines and points to a budget.

use anyhow::Result;
use foldhash::{HashMap, HashSet};
use glam::Vec3;
use meshoptimizer_rs::{Positions, simplify_points, spatial_cluster_points};

use super::simplify::workspace;
use super::surface::TOLERANCE;
use crate::model::Rgb;

/// A point, or the end of a line.
#[derive(Clone, Copy)]
pub struct Dot {
    pub position: Vec3,
    pub color: Option<Rgb>,
}

fn cell(dot: &Dot, side: f32) -> [i32; 3] {
    (dot.position / side).round().to_array().map(|steps| steps as i32)
}

/// Keeps an even spread of at most `budget` distinct points, with neighbours stored together.
pub fn thin_points(mut points: Vec<Dot>, budget: usize) -> Result<Vec<Dot>> {
    if points.len() > budget {
        let places: Vec<_> = points.iter().map(|point| point.position.to_array()).collect();
        let kept = simplify_points(Positions::from_packed(&places), None, 0.0, budget, &mut workspace())?;
        points = kept.into_iter().map(|index| points[index as usize]).collect();
    }
    let mut seen = HashSet::default();
    points.retain(|point| seen.insert(cell(point, TOLERANCE)));
    in_spatial_order(&points, |point| point.position)
}

/// Orders `items` so that each run that the renderer bins together is compact, and near the runs beside it.
///
/// That also suits the small cache through which firmware reads flash.
pub fn in_spatial_order<T: Copy>(items: &[T], place: impl Fn(&T) -> Vec3) -> Result<Vec<T>> {
    const RUN: usize = 8;
    let places: Vec<_> = items.iter().map(|item| place(item).to_array()).collect();
    let order = spatial_cluster_points(Positions::from_packed(&places), RUN, &mut workspace())?;
    Ok(order.into_iter().map(|index| items[index as usize]).collect())
}

/// Joins ends on ever coarser grids until at most `budget` distinct lines are left. Curves stay connected.
pub fn thin_lines(mut lines: Vec<[Dot; 2]>, budget: usize) -> Vec<[Dot; 2]> {
    let mut side = TOLERANCE;
    loop {
        let (mut firsts, mut seen) = (HashMap::default(), HashSet::default());
        lines.retain_mut(|line| {
            let [from, to] = line.map(|end| cell(&end, side));
            line[0].position = *firsts.entry(from).or_insert(line[0].position);
            line[1].position = *firsts.entry(to).or_insert(line[1].position);
            from != to && seen.insert((from.min(to), from.max(to)))
        });
        if lines.len() <= budget {
            return lines;
        }
        // The count falls no faster than the cube of the side, so this step does not overshoot.
        side = (side * (lines.len() as f32 / budget as f32).cbrt().max(1.1)).max(1e-3);
    }
}
