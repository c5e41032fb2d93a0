//! What was read and what was made of it, as text for people and as JSON for programs.

use std::fmt::{self, Display};

use mote3d_boards::{Board, Panel, StyleName};
use serde::{Serialize, Serializer};

/// What preparing a model repaired or left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Changes {
    /// Vertices joined to another in the same place. An STL file's exact repeats are not counted.
    pub welded_vertices: usize,
    /// Triangles dropped for having no area.
    pub degenerate_triangles: usize,
    /// Triangles dropped for repeating another.
    pub doubled_triangles: usize,
    /// Triangles split where a neighbour's vertex lay on their edge.
    pub mended_cracks: usize,
    /// Triangles turned to face outwards.
    pub flipped_triangles: usize,
    /// How many triangles there were, if that was over the budget.
    pub simplified_from: Option<usize>,
    /// Line segments that were repeats, over the budget, or of no use to the style.
    pub lines_left_out: usize,
    /// Points that were repeats, over the budget, or of no use to the style.
    pub points_left_out: usize,
    /// Whether the texture had too many seams for the budget, and was turned into vertex colours.
    pub texture_became_colors: bool,
}

/// What a mesh holds and costs, and how it differs from its model.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The board that the budget was chosen for.
    #[serde(serialize_with = "by_name")]
    pub board: Board,
    /// The panel that the budget and style were chosen for.
    #[serde(serialize_with = "by_name")]
    pub panel: Panel,
    /// The style to show it in. It differs from the one asked for if the model has no faces or no texture.
    #[serde(serialize_with = "by_name")]
    pub style: StyleName,
    /// The triangles of its surface. The `wire` and `points` styles store only their edges and vertices.
    pub triangles: usize,
    /// Stored vertices, or points.
    pub vertices: usize,
    /// Stored edges.
    pub edges: usize,
    /// The texture's width and height.
    pub texture: Option<[usize; 2]>,
    /// Whether it has face or vertex colours. A style's colour tints them, so give it a white one.
    pub colored: bool,
    /// Whether the backs of faces are drawn.
    pub two_sided: bool,
    /// The size of the `.m3d` file, which is what it takes in flash.
    pub bytes: usize,
    /// The RAM that lets it be drawn at full speed, besides the strip of pixels.
    pub ram_bytes: usize,
    /// What was repaired or left out.
    pub changes: Changes,
    /// The model's [warnings](crate::Model::warnings), and any from preparing it. The text form leaves them out.
    pub warnings: Vec<String>,
}

fn by_name<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

pub(crate) fn row(f: &mut fmt::Formatter<'_>, label: &str, value: impl Display) -> fmt::Result {
    writeln!(f, "  {label:<14}{value}")
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "For {} with {}, in the {} style:", self.board, self.panel, self.style)?;
        let sides = if self.two_sided { ", drawn on both sides" } else { "" };
        let from = self.changes.simplified_from.map(|from| format!(", simplified from {from}")).unwrap_or_default();
        if self.triangles > 0 {
            row(f, "triangles", format_args!("{}{from}{sides}", self.triangles))?;
        }
        row(f, "vertices", self.vertices)?;
        if self.edges > 0 {
            row(f, "edges", self.edges)?;
        }
        if let Some([width, height]) = self.texture {
            row(f, "texture", format_args!("{width} x {height}"))?;
        } else if self.changes.texture_became_colors {
            row(f, "texture", "turned into vertex colours: it has too many seams for so few triangles")?;
        }
        row(f, "flash", format_args!("{} bytes", self.bytes))?;
        row(f, "RAM", format_args!("{} bytes, and a strip of pixels", self.ram_bytes))?;
        let changes = &self.changes;
        let counted = [
            ("welded", changes.welded_vertices, "vertices"),
            ("dropped", changes.degenerate_triangles, "triangles with no area"),
            ("dropped", changes.doubled_triangles, "doubled triangles"),
            ("mended", changes.mended_cracks, "T-junctions"),
            ("turned", changes.flipped_triangles, "triangles that faced inwards"),
            ("left out", changes.lines_left_out, "line segments"),
            ("left out", changes.points_left_out, "points"),
        ];
        let mut made = counted.into_iter().filter(|&(_, count, _)| count > 0);
        made.try_for_each(|(verb, count, what)| row(f, verb, format_args!("{count} {what}")))
    }
}
