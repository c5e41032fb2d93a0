//! The text of a new firmware crate.

use anyhow::{Context, Result};
use mote3d_boards::{Board, Preset, Setup, StyleName};
use mote3d_import::Options;
use std::path::{Path, PathBuf};

/// Where the crate finds mote3d.
pub enum Source {
    Git(String),
    Path(PathBuf),
}

pub struct Model {
    /// Inside the crate's folder.
    pub path: PathBuf,
    pub style: StyleName,
    pub is_colored: bool,
}

pub struct Project {
    /// The name of its folder.
    pub name: String,
    pub options: Options,
    pub preset: Option<Preset>,
    pub setup: Setup,
    pub model: Option<Model>,
    pub source: Source,
}

const FLASH_BIN: &str = "
# The runner in .cargo/config.toml, which is a program for your computer.
[[bin]]
name = \"flash\"
required-features = [\"flash\"]

[features]
flash = [\"dep:mote3d-flash\"]
";

impl Project {
    /// Each file's path in the crate, and its text.
    pub fn files(&self) -> Result<Vec<(&'static str, String)>> {
        let mut files = vec![
            (".gitignore", "target/\n".into()),
            (".cargo/config.toml", self.cargo_config()),
            ("Cargo.toml", self.manifest()?),
            ("src/main.rs", self.program()?),
        ];
        if let Some(model) = &self.model {
            files.push(("build.rs", self.build_script(model)?));
        }
        if self.is_pico() {
            files.push(("src/bin/flash.rs", include_str!("flash.rs.in").into()));
        }
        Ok(files)
    }

    pub fn next_steps(&self) -> String {
        let board = self.options.board;
        let connect = match board {
            Board::Pico | Board::Pico2 => "Hold BOOTSEL while you plug the board in",
            Board::BluePill => "Connect an ST-Link, and install probe-rs: cargo install probe-rs-tools",
            Board::Esp32c3 => "Plug the board in, and install espflash: cargo install espflash",
        };
        let (wiring, target) = (self.wiring(), board.target());
        format!("  {wiring}\n  {connect}\n  rustup target add {target}\n  cargo run --release, in that folder")
    }

    fn is_pico(&self) -> bool {
        matches!(self.options.board, Board::Pico | Board::Pico2)
    }

    fn wiring(&self) -> String {
        format!("The panel's wires: {}", self.setup.describe(self.setup.bus.signals()))
    }

    fn cargo_config(&self) -> String {
        let cortex_m = r#"["-Clink-arg=--nmagic", "-Clink-arg=-Tlink.x"]"#;
        let (runner, rustflags) = match self.options.board {
            Board::Pico | Board::Pico2 => {
                ("cargo run --quiet --release --target host-tuple --features flash --bin flash --", cortex_m)
            }
            Board::BluePill => ("probe-rs run --chip STM32F103C8", cortex_m),
            Board::Esp32c3 => ("espflash flash", r#"["-Clink-arg=-Tlinkall.x"]"#),
        };
        let values = [("target", self.options.board.target()), ("runner", runner), ("rustflags", rustflags)];
        fill(include_str!("config.toml.in"), &values)
    }

    fn manifest(&self) -> Result<String> {
        let dependency = |name: &str, folder: &str, extra: &str| {
            let (key, place) = match &self.source {
                Source::Git(url) => ("git", url.clone()),
                Source::Path(top) => ("path", text(&top.join(folder).components().collect::<PathBuf>())?.into()),
            };
            // A JSON string is a TOML string too.
            anyhow::Ok(format!("{name} = {{ {key} = {}{extra} }}\n", serde_json::to_string(&place)?))
        };
        let board = self.options.board.folder();
        let mut dependencies = dependency("mote3d", "", "")? + &dependency("mote3d-boards", "boards/common", "")?;
        dependencies +=
            &dependency(&format!("mote3d-{board}"), &format!("boards/{board}"), ", default-features = false")?;
        if self.options.board == Board::Esp32c3 {
            // The macro that marks `main` names it.
            dependencies += "esp-hal = \"1\"\n";
        }
        if self.is_pico() {
            dependencies +=
                &format!("\n[dependencies]\n{}", dependency("mote3d-flash", "boards/flash", ", optional = true")?);
        }
        if self.model.is_some() {
            dependencies += &format!("\n[build-dependencies]\n{}", dependency("mote3d-import", "import", "")?);
        }
        let name = self.name.to_ascii_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let name = format!("{name}-firmware");
        let values = [
            ("name", name.trim_start_matches(|c: char| !c.is_ascii_alphabetic())),
            ("flash_bin", if self.is_pico() { FLASH_BIN } else { "" }),
            ("dependencies", &dependencies),
            ("opt_level", if self.options.board == Board::BluePill { "\"s\"" } else { "3" }),
        ];
        Ok(fill(include_str!("Cargo.toml.in"), &values))
    }

    fn build_script(&self, model: &Model) -> Result<String> {
        let Options { styles, triangles, up, board, panel, all_edges } = &self.options;
        let styles = [model.style].into_iter().chain(styles.iter().skip(1).copied());
        let styles: Vec<_> = styles.map(|style| format!("StyleName::{style:?}")).collect();
        let choices = [
            triangles.map(|count| format!("triangles: Some({count})")),
            up.map(|axis| format!("up: Some(mote3d_import::Up::{axis:?})")),
            all_edges.then(|| "all_edges: true".into()),
        ];
        let values = [
            ("board", format!("{board:?}")),
            ("panel", format!("{panel:?}")),
            ("styles", styles.join(", ")),
            ("choices", choices.iter().flatten().map(|choice| format!("        {choice},\n")).collect()),
            ("model", format!("{:?}", text(&model.path)?)),
        ];
        Ok(fill(include_str!("build.rs.in"), &values))
    }

    fn program(&self) -> Result<String> {
        let Options { board, panel, .. } = self.options;
        let is_one_bit = panel.is_monochrome();
        let (mesh, style, is_colored) = match &self.model {
            Some(Model { path, style, is_colored }) => {
                let file = format!("/{}", text(Path::new(path.with_extension("m3d").file_name().unwrap_or_default()))?);
                (format!("mote3d::include_mesh!(concat!(env!(\"OUT_DIR\"), {file:?}))"), *style, *is_colored)
            }
            None => {
                let chosen = self.options.styles.first().copied().filter(|&style| style != StyleName::Textured);
                let usual = if is_one_bit { StyleName::Outline } else { StyleName::Smooth };
                ("Mesh::TORUS".into(), chosen.unwrap_or(usual), false)
            }
        };
        let (chooser, setup) = match self.preset {
            Some(preset) => ("Preset", format!("Preset::{preset:?}.on(Board::{board:?}).unwrap()")),
            None => ("Panel", format!("Setup::new(Board::{board:?}, Panel::{panel:?})")),
        };
        let ink = match style {
            StyleName::Textured => "",
            _ if is_colored || is_one_bit => "mote3d::Color::WHITE",
            _ => "mote3d::Color::hex(0xFFC060)",
        };
        let values = [
            ("color", if is_one_bit { "BinaryColor" } else { "Rgb565" }.into()),
            ("wiring", self.wiring()),
            ("chooser", chooser.into()),
            ("setup", setup),
            ("mesh", format!("static MODEL: Mesh = {mesh};")),
            ("style", format!("Style::{}({ink})", style.name().replace('-', "_"))),
            ("folder", board.folder().into()),
        ];
        Ok(fill(include_str!("main.rs.in"), &values))
    }
}

fn text(path: &Path) -> Result<&str> {
    path.to_str().with_context(|| format!("{path:?} is not Unicode, which Cargo needs"))
}

/// Puts each value in place of its `@name@`, in one pass, so that a value is never read as a template.
fn fill(template: &str, values: &[(&str, impl AsRef<str>)]) -> String {
    let value = |name| values.iter().find(|(key, _)| *key == name).expect("each name has a value").1.as_ref();
    template.split('@').enumerate().map(|(at, part)| if at % 2 == 0 { part } else { value(part) }).collect()
}
