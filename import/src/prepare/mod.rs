//! From a model as it was read to clean geometry within a budget. Each step has a module.

pub mod atlas;
pub mod crease;
mod orient;
pub mod paint;
mod simplify;
mod skin;
pub mod surface;
pub mod thin;
mod view;
mod weld;

use anyhow::{Result, ensure};
use glam::{DVec3, Vec3};
use mote3d_boards::StyleName::Points;

use self::crease::Creases;
use self::surface::{Face, Surface};
use self::thin::Dot;
use crate::model::bounds;
use crate::plan::Plan;
use crate::report::Changes;
use crate::{Model, Stage, Up};

pub struct Prepared {
    pub surface: Surface,
    pub creases: Creases,
    pub two_sided: bool,
    pub one_piece: bool,
    pub lines: Vec<[Dot; 2]>,
    pub points: Vec<Dot>,
    pub changes: Changes,
}

pub fn prepare(model: &Model, up: Up, plan: &Plan, progress: &mut dyn FnMut(Stage)) -> Result<Prepared> {
    let mut changes = Changes::default();
    progress(Stage::Repairing);
    let positions = upright_in_unit_sphere(model, up);
    let (lines, points) = loose_elements(model, &positions, plan, &mut changes)?;
    let face = |(index, &vertices): (usize, &[u32; 3])| Face {
        vertices,
        normals: model.normals.get(index),
        paint: model.paints.get(index).filter(|_| plan.needs_paint()),
    };
    let mut surface = Surface { positions, faces: model.triangles.iter().enumerate().map(face).collect() };
    weld::weld(&mut surface, usize::MAX, &mut changes);

    let adjacency = surface.adjacency();
    let (mut pieces, mut flipped) = orient::make_consistent(&mut surface, &adjacency);
    let creases = Creases::find(&surface, &adjacency);
    drop(adjacency);
    let budget = if creases.machined { plan.machined_triangles } else { plan.triangles };
    if surface.faces.len() > budget {
        progress(Stage::Simplifying);
        changes.flipped_triangles = flipped.iter().filter(|&&flipped| flipped).count();
        changes.simplified_from = Some(surface.faces.len());
        weld::thin_fans(&mut surface);
        simplify::simplify(&mut surface, budget, !creases.machined, &model.textures, &mut changes)?;
        // Collapses can leave slivers and doubled faces. Those are no fault of the file, and are not reported.
        weld::weld(&mut surface, budget, &mut Changes::default());
        let adjacency = surface.adjacency();
        (pieces, flipped) = orient::make_consistent(&mut surface, &adjacency);
        flipped.fill(false);
    }
    let two_sided = orient::turn_outwards(&mut surface, &pieces, &mut flipped);
    changes.flipped_triangles += flipped.iter().filter(|&&flipped| flipped).count();
    surface.faces = thin::in_spatial_order(&surface.faces, |face| surface.corners(face).into_iter().sum())?;

    let shows = !(surface.faces.is_empty() && lines.is_empty() && points.is_empty());
    ensure!(shows, "it has nothing to draw: its triangles have no area and its lines no length");
    let two_sided = two_sided && plan.needs_triangles();
    Ok(Prepared { surface, creases, two_sided, one_piece: pieces.count() == 1, lines, points, changes })
}

/// Centres the bounding box, puts the farthest vertex at distance 1, and turns `up` to +Y.
fn upright_in_unit_sphere(model: &Model, up: Up) -> Vec<Vec3> {
    let (min, max) = bounds(model.used_positions());
    let centre = min.midpoint(max);
    let radius = model.used_positions().map(|position| position.distance_squared(centre)).fold(0.0, f64::max).sqrt();
    let place = |&position: &DVec3| {
        let Vec3 { x, y, z } = ((position - centre) / radius.max(f64::MIN_POSITIVE)).as_vec3();
        match up {
            Up::X => Vec3::new(-y, x, z),
            Up::Y => Vec3::new(x, y, z),
            Up::Z => Vec3::new(x, z, -y),
            Up::MinusX => Vec3::new(y, -x, z),
            Up::MinusY => Vec3::new(x, -y, -z),
            Up::MinusZ => Vec3::new(x, -z, y),
        }
    };
    model.positions.iter().map(place).collect()
}

/// The lines and points that the styles can show, within their budgets.
fn loose_elements(
    model: &Model,
    positions: &[Vec3],
    plan: &Plan,
    changes: &mut Changes,
) -> Result<(Vec<[Dot; 2]>, Vec<Dot>)> {
    let dot = |vertex: u32, color| Dot { position: positions[vertex as usize], color };
    let (mut lines, mut points) = (Vec::new(), Vec::new());
    if plan.needs_edges() || plan.has(&[Points]) {
        let line = |(index, ends): (usize, &[u32; 2])| {
            [0, 1].map(|end| dot(ends[end], model.line_colors.get(index).map(|colors| colors[end])))
        };
        lines = thin::thin_lines(model.lines.iter().enumerate().map(line).collect(), plan.lines);
        lines = thin::in_spatial_order(&lines, |[from, to]| from.position + to.position)?;
    }
    if plan.has(&[Points]) {
        let point = |(index, &vertex): (usize, &u32)| dot(vertex, model.point_colors.get(index));
        points = thin::thin_points(model.points.iter().enumerate().map(point).collect(), plan.points)?;
    }
    changes.lines_left_out = model.lines.len() - lines.len();
    changes.points_left_out = model.points.len() - points.len();
    Ok((lines, points))
}
