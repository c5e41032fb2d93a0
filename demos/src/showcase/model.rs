//! A model, turning, in each of its styles.

use super::attitude::AIRCRAFT;
use crate::demo::{Demo, Draw, Input, Stage, is_one_bit};
use embedded_graphics::prelude::Size;
use mote3d::{Angle, Camera, Color, Fixed, Mesh, Object, Orbit, PanelColor, Scene, Style, Vec3, fixed, include_mesh};
use mote3d_boards::StyleName;

const BRASS: Color = Color::hex(0xFFC060);
const HALF_VIEW: Angle = Angle::degrees(15);
const CAMERA: Camera = Camera::perspective(Angle::degrees(30));
/// How far the camera looks down at first.
const TILT: Angle = Angle::degrees(20);
/// How much further it looks down at a flat model, such as a gear, whose shape is all on its top.
const FLAT_TILT: Angle = Angle::degrees(20);
const TICKS_PER_MODEL: u16 = 200;

/// Something for the `model` demo to show.
#[derive(Clone, Copy, Debug)]
pub struct Model<'a> {
    mesh: Mesh<'a>,
    style: Option<StyleName>,
    is_flat: bool,
    /// From this distance it just stays between the top and the bottom of the screen as it turns.
    snug_distance: Fixed,
}

impl<'a> Model<'a> {
    /// A mesh that is centred on the origin. It looks at every position.
    ///
    /// With no `style`, a solid starts as an outline on a 1-bit panel, and otherwise textured or smooth. If it has no
    /// colours of its own, a colour panel shows it in brass.
    pub const fn new(mesh: Mesh<'a>, style: Option<StyleName>) -> Self {
        let style = match (style, mesh.triangles(), mesh.edges()) {
            (None, [], []) => Some(StyleName::Points),
            (None, [], _) => Some(StyleName::Wire),
            _ => style,
        };
        Self { mesh, style, is_flat: is_flat(&mesh), snug_distance: snug_distance(&mesh) }
    }
}

impl Model<'static> {
    /// Our own models: a knot, a gear, an aircraft and a planet.
    pub const SAMPLES: &'static [Self] = &[
        Self::new(include_mesh!("../../meshes/knot.m3d"), None),
        Self::new(include_mesh!("../../meshes/gear.m3d"), None),
        Self::new(AIRCRAFT, None),
        Self::new(include_mesh!("../../meshes/planet.m3d"), Some(StyleName::Textured)),
    ];
}

/// Whether it is under a quarter as high as it is wide.
const fn is_flat(mesh: &Mesh) -> bool {
    let (positions, limit, mut at) = (mesh.positions(), mesh.radius().to_bits() / 4, 0);
    while at < positions.len() && positions[at].to_vec3().y.abs().to_bits() < limit {
        at += 1;
    }
    at == positions.len()
}

/// Each position sweeps a level circle, which must stay under a plane through the eye and over another.
const fn snug_distance(mesh: &Mesh) -> Fixed {
    const fn weights(side: f32) -> Vec3 {
        let slope = 0.94 * side * HALF_VIEW.sin().to_f32() / HALF_VIEW.cos().to_f32();
        let (sin, cos) = (TILT.sin().to_f32(), TILT.cos().to_f32());
        Vec3 { x: Fixed::from_f32((cos - sin / slope).abs()), y: Fixed::from_f32(sin + cos / slope), z: Fixed::ZERO }
    }
    let (mut farthest, mut at) = (0, 0);
    while at < mesh.positions().len() {
        let point = mesh.positions()[at].to_vec3();
        let circle = Vec3 { x: Vec3 { y: Fixed::ZERO, ..point }.length(), ..point };
        let (top, bottom) =
            (circle.dot(const { weights(1.0) }).to_bits(), circle.dot(const { weights(-1.0) }).to_bits());
        let needed = if top > bottom { top } else { bottom };
        (farthest, at) = (if needed > farthest { needed } else { farthest }, at + 1);
    }
    Fixed::from_bits(farthest)
}

#[derive(Clone)]
pub struct Viewer {
    /// Its distance is a multiple of the one that fits.
    orbit: Orbit,
    turning: bool,
    /// Ticks until the next model. Any input stops the count.
    countdown: Option<u16>,
    models_skipped: u8,
    styles_skipped: u8,
}

impl Default for Viewer {
    fn default() -> Self {
        let orbit = Orbit { pitch: -TILT, yaw: Angle::degrees(-30), ..Orbit::new(Vec3::ZERO, 1) };
        Self { orbit, turning: true, countdown: Some(TICKS_PER_MODEL), models_skipped: 0, styles_skipped: 0 }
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
        self.countdown = self.countdown.map(|ticks| ticks - 1);
        if self.countdown == Some(0) {
            (self.countdown, self.models_skipped) = (Some(TICKS_PER_MODEL), self.models_skipped.wrapping_add(1));
        }
    }

    fn input(&mut self, input: Input, stage: &Stage) {
        self.countdown.take_if(|_| input.is_deliberate());
        match input {
            Input::Zoom(steps) => self.orbit.zoom(fixed!(0.08) * i32::from(steps.clamp(-8, 8)) + 1),
            Input::Action => self.styles_skipped = (self.styles_skipped + 1) % StyleName::ALL.len() as u8,
            Input::Key('m') => self.models_skipped = self.models_skipped.wrapping_add(1),
            Input::Key('t') => self.turning = !self.turning,
            _ => self.orbit.turn(stage.turn(input)),
        }
        self.orbit.distance = self.orbit.distance.clamp(fixed!(0.1), fixed!(10));
    }

    fn show<C: PanelColor>(&self, stage: &Stage, draw: Draw<C>) {
        self.show_in(None, stage, draw);
    }
}

impl Viewer {
    /// Inlined, so that a constant `only` leaves the other styles out of the program.
    #[inline(always)]
    pub(crate) fn show_in<C: PanelColor>(&self, only: Option<StyleName>, stage: &Stage, draw: Draw<C>) {
        let chosen = stage.models.get(usize::from(self.models_skipped) % stage.models.len().max(1));
        let model = chosen.unwrap_or(&const { Model::new(Mesh::CUBE, None) });
        let first = model.style.unwrap_or(if is_one_bit::<C>() { StyleName::Outline } else { StyleName::Textured });
        let name = StyleName::ALL[(first as usize + usize::from(self.styles_skipped)) % StyleName::ALL.len()];
        let color = if model.mesh.has_colors() || is_one_bit::<C>() { Color::WHITE } else { BRASS };
        let object = Object::new(&model.mesh, named_style(only.unwrap_or(name), color, &model.mesh));

        // On a wide screen, looking further down would shrink the model.
        let is_steep = model.is_flat && 2 * stage.size.width < 3 * stage.size.height;
        let pitch = if is_steep { self.orbit.pitch - FLAT_TILT } else { self.orbit.pitch };
        let distance = self.orbit.distance * self.fitting_distance(model, stage.size, is_steep);
        draw(&Scene::new(&Orbit { distance, pitch, ..self.orbit }.aim(CAMERA), &[object]));
    }

    /// A wide screen lets a wide model come closer than its bounding sphere would, until it is tilted.
    fn fitting_distance(&self, model: &Model, screen: Size, is_steep: bool) -> Fixed {
        let fit = |camera: Camera, screen| camera.fit_sphere(Vec3::ZERO, model.mesh.radius(), screen).position.z;
        let focal_length = const { Fixed::from_ratio(HALF_VIEW.cos().to_bits(), 2 * HALF_VIEW.sin().to_bits()) };
        let across = fit(Camera::focal_length(focal_length * screen.height as i32), Size::new_equal(screen.width));
        let roomy = fit(CAMERA, screen);
        let tilted = if is_steep { Fixed::ONE } else { ((self.orbit.pitch + TILT).sin().abs() * 2).min(Fixed::ONE) };
        model.snug_distance.max(across).min(roomy).lerp(roomy, tilted)
    }
}

#[inline(always)]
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
