//! A model's figures as it was read, and what it would cost on a board.

use std::fmt::{self, Display};

use mote3d_boards::StyleName::{Flat, HiddenLine, Outline, Smooth, Textured};
use serde::Serialize;

use crate::plan::Plan;
use crate::report::row;
use crate::{Model, Options, Report};

/// A model this many times over its budget is slow to simplify, and the budget all but decides what it costs.
const FAR_OVER_BUDGET: usize = 20;

/// What `mote3d info` prints. It displays as text, and serializes as that command's JSON.
#[derive(Clone, Debug, Serialize)]
pub struct Info {
    triangles: usize,
    line_segments: usize,
    points: usize,
    size: [f64; 3],
    area: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    mesh: Option<Report>,
    #[serde(skip_serializing_if = "Option::is_none")]
    estimate: Option<Estimate>,
    warnings: Vec<String>,
}

/// Each range runs from a plain, smooth shape to a machined part with many creases.
#[derive(Clone, Debug, Serialize)]
struct Estimate {
    triangles: [usize; 2],
    bytes: [usize; 2],
    ram_bytes: [usize; 2],
}

impl Info {
    /// The cost is exact, except that it is estimated for a model more than 20 times over its triangle budget.
    pub fn new(model: &Model, options: &Options) -> Self {
        let plan = Plan::new(model, options);
        let (mut mesh, mut estimate, mut warnings) = (None, None, model.warnings.clone());
        if model.triangles() > FAR_OVER_BUDGET * plan.triangles.max(1000) && plan.needs_triangles() {
            estimate = Some(Estimate::new(model, &plan));
        } else {
            match model.import(options, |_| {}) {
                Ok(imported) => (warnings, mesh) = (imported.report.warnings.clone(), Some(imported.report)),
                Err(error) => warnings.push(error.cause().to_owned()),
            }
        }
        let (triangles, line_segments, points) = (model.triangles(), model.line_segments(), model.points());
        Self { triangles, line_segments, points, size: model.size(), area: model.area(), mesh, estimate, warnings }
    }

    /// Warnings from reading and preparing the model, which the text form leaves out.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl Estimate {
    /// The sizes are those of `docs/m3d.md`.
    fn new(model: &Model, plan: &Plan) -> Self {
        let only = |needed: bool, bytes: usize| if needed { bytes } else { 0 };
        let is_smooth = plan.has(&[Smooth, Textured]);
        let is_painted = plan.needs_paint() && !model.paints.is_empty();
        let texels = only(plan.has(&[Textured]), plan.texture_side.pow(2) as usize);
        let cost = |triangles: usize, rich: bool| {
            let vertices = if rich && is_smooth { triangles * 2 } else { triangles / 2 };
            let edges = only(plan.needs_edges(), if rich { triangles * 3 / 2 } else { triangles / 2 });
            let per_vertex = 6 + only(is_smooth, 3) + only(rich && is_painted, 3);
            let per_triangle = 6 + only(plan.has(&[Flat, HiddenLine, Outline]), 3) + only(rich && texels > 0, 12);
            let flash = vertices * per_vertex + triangles * per_triangle + edges * 8 + texels + only(rich, texels);
            // Two words for each vertex, and one for each eight triangles or edges.
            [triangles, flash, vertices * 8 + (triangles + edges.max(only(rich, triangles * 3))) / 2]
        };
        let (low, high) = (cost(plan.triangles, false), cost(plan.machined_triangles, true));
        let [triangles, bytes, ram_bytes] = [0, 1, 2].map(|figure| [low[figure], high[figure]]);
        let within_room =
            |range: [usize; 2], which: usize| range.map(|cost| plan.room.map_or(cost, |room| cost.min(room[which])));
        Self { triangles, bytes: within_room(bytes, 0), ram_bytes: within_room(ram_bytes, 1) }
    }
}

impl Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Single precision prints the digits that a file really has.
        let [x, y, z] = self.size.map(|side| side as f32);
        writeln!(f, "As read:")?;
        row(f, "triangles", self.triangles)?;
        row(f, "line segments", self.line_segments)?;
        row(f, "points", self.points)?;
        row(f, "size", format_args!("{x} x {y} x {z}"))?;
        row(f, "area", self.area as f32)?;
        if let Some(Estimate { triangles, bytes, ram_bytes }) = self.estimate {
            writeln!(f, "Once simplified (an estimate; `mote3d convert` gives the exact cost):")?;
            row(f, "triangles", format_args!("at most {}", triangles[1]))?;
            for (label, range) in [("flash", bytes), ("RAM", ram_bytes)] {
                row(f, label, format_args!("{} to {} KiB", range[0] / 1024, range[1].div_ceil(1024)))?;
            }
        }
        self.mesh.iter().try_for_each(|mesh| mesh.fmt(f))
    }
}
