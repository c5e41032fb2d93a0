//! A model, turning, in each of its styles.

use crate::demo::{Demo, Draw, Input, Stage, is_one_bit};
use mote3d::{Angle, Camera, Color, Fixed, Mesh, Object, Orbit, PanelColor, Scene, Style, Turn, Vec3, fixed};
use mote3d_boards::StyleName;

/// Something for the `model` demo to show.
#[derive(Clone, Copy, Debug)]
pub struct Model<'a> {
    /// Its shape, centred on the origin.
    pub mesh: Mesh<'a>,
    /// The style that it starts in. `None` is outline on a 1-bit panel, and otherwise textured or smooth.
    pub style: Option<StyleName>,
    /// Whether it has colours of its own. If not, a colour panel shows it in brass.
    pub colored: bool,
}

impl Model<'static> {
    /// Our own models.
    pub const SAMPLES: &'static [Self] = &[Self { mesh: Mesh::TORUS, style: None, colored: false }];
}

const BRASS: Color = Color::hex(0xFFC060);
const STAND_IN: Model = Model { mesh: Mesh::CUBE, style: None, colored: false };

#[derive(Clone)]
pub struct Viewer {
    orbit: Orbit,
    turning: bool,
    models_skipped: u8,
    styles_skipped: u8,
}

impl Default for Viewer {
    fn default() -> Self {
        let orbit = Orbit { pitch: Angle::degrees(-20), yaw: Angle::degrees(-30), ..Orbit::new(Vec3::ZERO, 1) };
        Self { orbit, turning: true, models_skipped: 0, styles_skipped: 0 }
    }
}

impl Demo for Viewer {
    const ABOUT: &str = "A model file, in every style";
    const CONTROLS: &[(&str, &str)] = &[
        ("drag, arrows", "orbit"),
        ("wheel, + -", "zoom"),
        ("space", "next style"),
        ("m", "next model"),
        ("t", "stop or start turning"),
    ];

    fn step(&mut self) {
        if self.turning {
            self.orbit.yaw += const { Angle::turns(1, 360) };
        }
    }

    fn input(&mut self, input: Input, stage: &Stage) {
        match input {
            Input::Drag(moved) => self.orbit.turn(Turn::pointer(moved, stage.size)),
            Input::Zoom(steps) => self.orbit.zoom(fixed!(0.08) * i32::from(steps.clamp(-8, 8)) + 1),
            Input::Action => self.styles_skipped = (self.styles_skipped + 1) % StyleName::ALL.len() as u8,
            Input::Key('m') => self.models_skipped = self.models_skipped.wrapping_add(1),
            Input::Key('t') => self.turning = !self.turning,
            _ => self.orbit.turn(Turn::pointer(input.arrow() * 4, embedded_graphics::prelude::Size::new_equal(240))),
        }
        self.orbit.distance = self.orbit.distance.clamp(fixed!(0.1), fixed!(10));
    }

    fn show<C: PanelColor>(&self, stage: &Stage, draw: Draw<C>) {
        let Model { mesh, style, colored } =
            stage.models.get(usize::from(self.models_skipped) % stage.models.len().max(1)).unwrap_or(&STAND_IN);
        let first = style.unwrap_or(if is_one_bit::<C>() { StyleName::Outline } else { StyleName::Textured });
        let name = StyleName::ALL[(first as usize + usize::from(self.styles_skipped)) % StyleName::ALL.len()];
        let color = if *colored || is_one_bit::<C>() { Color::WHITE } else { BRASS };
        let object = Object::new(mesh, named_style(name, color, mesh));

        let fitted = const { Camera::perspective(Angle::degrees(30)) }.fit(&object, stage.size);
        let distance: Fixed = self.orbit.distance * fitted.position.z;
        draw(&Scene::new(&Orbit { distance, ..self.orbit }.aim(fitted), &[object]));
    }
}

fn named_style<C: PanelColor>(name: StyleName, color: Color, mesh: &Mesh) -> Style<C> {
    match name {
        StyleName::Points => Style::points(color),
        StyleName::Wire => Style::wire(color),
        StyleName::HiddenLine => Style::hidden_line(color),
        StyleName::Outline => Style::outline(color),
        StyleName::Flat => Style::flat(color),
        StyleName::Textured if mesh.texture().is_some() => Style::textured(),
        StyleName::Smooth | StyleName::Textured => Style::smooth(color),
    }
}
