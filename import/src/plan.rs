//! Settles what the options leave open: the styles, the budgets, and so what the mesh has to hold.

use mote3d_boards::StyleName::{self, Flat, HiddenLine, Outline, Points, Smooth, Textured, Wire};
use mote3d_boards::{Board, Panel};

use crate::model::Paint;
use crate::{Model, Options};

/// A drawing in one colour turns into a blob unless the panel has this many pixels for each triangle or point.
const PIXELS_PER_MARK: usize = 24;
const PIXELS_PER_COLORED_POINT: usize = 8;

pub struct Plan {
    /// Never empty. The first is the one to show.
    pub styles: Vec<StyleName>,
    pub triangles: usize,
    /// A CAD part gets more by default, since an eye forgives a coarse rabbit but not a coarse circle.
    pub machined_triangles: usize,
    pub lines: usize,
    pub points: usize,
    pub texture_side: u32,
    pub all_edges: bool,
    monochrome: bool,
    /// The bytes of flash and RAM to stay within, unless the user chose the budget.
    pub room: Option<[usize; 2]>,
}

impl Plan {
    pub fn new(model: &Model, options: &Options) -> Self {
        let has_texture = (0..model.triangles()).any(|face| matches!(model.paints.get(face), Some(Paint::Texture(..))));
        let monochrome = options.panel.is_monochrome();
        let possible = |&style: &StyleName| match style {
            _ if model.triangles() == 0 && model.line_segments() == 0 => Points,
            HiddenLine | Outline | Flat | Smooth | Textured if model.triangles() == 0 => Wire,
            Textured if !has_texture => Smooth,
            _ => style,
        };
        let default = [if monochrome { Outline } else { Textured }];
        let wanted = if options.styles.is_empty() { &default[..] } else { &options.styles };
        let styles: Vec<_> = wanted.iter().map(possible).collect();

        let (by_board, pixels) = (board_triangles(options.board), pixels(options.panel));
        let is_wiry = matches!(styles[0], Points | Wire | HiddenLine);
        let by_panel = if is_wiry { pixels / PIXELS_PER_MARK } else { by_board };
        let per_point = if monochrome { PIXELS_PER_MARK } else { PIXELS_PER_COLORED_POINT };
        let budget = |default: usize| options.triangles.map_or(default, |chosen| chosen as usize).min(u16::MAX.into());
        Self {
            styles,
            triangles: budget(by_board.min(by_panel)),
            machined_triangles: budget(by_board.min(by_panel) * 3 / 2),
            lines: budget(by_board),
            points: budget((4 * by_board).min(pixels / per_point)),
            // Texels are read through a flash cache of 16 KiB or less, so a larger image is also a slower one.
            texture_side: match options.board {
                Board::BluePill => 32,
                _ if monochrome => 64,
                _ if model.textures.len() > 1 => 256,
                _ => 128,
            },
            all_edges: options.all_edges,
            monochrome,
            room: options.triangles.is_none().then(|| board_room(options.board, monochrome)),
        }
    }

    pub fn has(&self, styles: &[StyleName]) -> bool {
        self.styles.iter().any(|style| styles.contains(style))
    }

    pub fn needs_triangles(&self) -> bool {
        self.has(&[HiddenLine, Outline, Flat, Smooth, Textured])
    }

    pub fn needs_edges(&self) -> bool {
        self.has(&[Wire, HiddenLine, Outline])
    }

    /// On one bit, colours would only make parts of the model dim.
    pub fn needs_colors(&self) -> bool {
        !self.monochrome
    }

    pub fn needs_paint(&self) -> bool {
        self.has(&[Textured]) || self.needs_colors() && self.has(&[Points, Flat, Smooth])
    }

    /// Whether a mesh of this flash and RAM suits the board.
    pub fn has_room_for(&self, flash: usize, ram: usize) -> bool {
        self.room.is_none_or(|[most_flash, most_ram]| flash <= most_flash && ram <= most_ram)
    }

    /// For another try, after a mesh turned out too large for the board or for its 16-bit indices.
    pub fn shrink(&mut self) {
        for budget in [&mut self.triangles, &mut self.machined_triangles, &mut self.lines, &mut self.points] {
            *budget = *budget * 3 / 4;
        }
    }
}

/// What each board can hold, and turn smoothly.
fn board_triangles(board: Board) -> usize {
    match board {
        Board::BluePill => 1000,
        Board::Pico => 2000,
        Board::Pico2 | Board::Esp32c3 => 3000,
    }
}

/// The bytes of flash and of RAM that a board's firmware leaves for a mesh.
fn board_room(board: Board, monochrome: bool) -> [usize; 2] {
    match board {
        Board::BluePill => [if monochrome { 12_000 } else { 13 << 10 }, 9 << 10],
        Board::Pico | Board::Pico2 | Board::Esp32c3 => [1 << 20, 48 << 10],
    }
}

/// The pixels of the largest square on a panel, doubled on a wide one since models are seldom square.
fn pixels(panel: Panel) -> usize {
    let (width, height) = panel.size();
    usize::from(width.min(2 * height)) * usize::from(height)
}
