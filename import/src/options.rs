//! What a user may choose. Every choice has a default that suits the board and the panel.

use mote3d_boards::{Board, Panel, StyleName};

/// The axis that points up in a model's file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[allow(missing_docs)]
pub enum Up {
    X,
    #[default]
    Y,
    Z,
    #[cfg_attr(feature = "clap", value(name = "-x"))]
    MinusX,
    #[cfg_attr(feature = "clap", value(name = "-y"))]
    MinusY,
    #[cfg_attr(feature = "clap", value(name = "-z"))]
    MinusZ,
}

/// How to turn a model into a mesh. With the `clap` feature these are also command-line arguments.
///
/// ```
/// use mote3d_import::{Options, Panel};
///
/// let options = Options { panel: Panel::Ssd1306, triangles: Some(500), ..Options::default() };
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None), group(skip))]
pub struct Options {
    /// The styles that the mesh must suit, the one to show first [default: outline on a 1-bit panel, else textured or smooth]
    #[cfg_attr(feature = "clap", arg(long = "style", value_name = "STYLE", value_delimiter = ',', ignore_case = true))]
    #[cfg_attr(feature = "clap", arg(value_parser = named::<StyleName>(StyleName::NAMES)))]
    pub styles: Vec<StyleName>,
    /// The most triangles to keep, and likewise loose lines and points [default: what suits the board and panel]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..)))]
    pub triangles: Option<u32>,
    /// The axis that points up in the file [default: z for STL and 3MF, else y]
    #[cfg_attr(feature = "clap", arg(long, value_name = "AXIS", allow_hyphen_values = true, ignore_case = true))]
    pub up: Option<Up>,
    /// The board that will draw it
    #[cfg_attr(feature = "clap", arg(long, default_value_t = Self::default().board, ignore_case = true))]
    #[cfg_attr(feature = "clap", arg(value_parser = named::<Board>(Board::NAMES)))]
    pub board: Board,
    /// The panel that will show it
    #[cfg_attr(feature = "clap", arg(long, default_value_t = Self::default().panel, ignore_case = true))]
    #[cfg_attr(feature = "clap", arg(value_parser = named::<Panel>(Panel::NAMES)))]
    pub panel: Panel,
    /// Keep every edge of every triangle, the diagonals of flat faces too
    #[cfg_attr(feature = "clap", arg(long))]
    pub all_edges: bool,
}

impl Default for Options {
    /// For a Pico with a 240×240 ST7789.
    fn default() -> Self {
        Self {
            styles: Vec::new(),
            triangles: None,
            up: None,
            board: Board::Pico,
            panel: Panel::St7789,
            all_edges: false,
        }
    }
}

#[cfg(feature = "clap")]
fn named<T>(names: &'static [&'static str]) -> impl clap::builder::TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err = mote3d_boards::UnknownName> + Clone + Send + Sync + 'static,
{
    clap::builder::TypedValueParser::try_map(clap::builder::PossibleValuesParser::new(names), |name| name.parse())
}
