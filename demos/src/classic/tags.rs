//! Words on a sphere: project a point, and draw text there.

use super::{spin::Spin, with_canvas_axes};
use crate::{
    demo::{Demo, Draw, Input, Stage, is_one_bit},
    text::{centered, font_for},
};
use mote3d::{Camera, Color, Fixed, Label, PanelColor, Position, Scene, Vec3, fixed};

const WORDS: [&str; 18] = [
    "mesh", "Rust", "light", "pixel", "Pico", "edge", "OLED", "3D", "depth", "SPI", "face", "strip", "DMA", "I2C",
    "fog", "LCD", "mote", "cube",
];
const FEW: usize = 9;

#[derive(Clone, Default)]
pub struct Tags {
    spin: Spin,
}

impl Demo for Tags {
    const ABOUT: &str = "Words on a sphere, larger and brighter when near";
    const CONTROLS: &[(&str, &str)] = &[Spin::CONTROL];

    fn step(&mut self) {
        self.spin.step();
    }

    fn input(&mut self, input: Input, stage: &Stage) {
        self.spin.input(input, stage);
    }

    fn show<C: PanelColor>(&self, stage: &Stage, draw: Draw<C>) {
        let side = stage.short_side();
        let places: &[Position] =
            if side < 100 { &const { Position::on_sphere::<FEW>() } } else { &const { Position::on_sphere::<18>() } };
        let camera = with_canvas_axes(Camera::focal_length(fixed!(1.6) * side), 4);
        // Words are wide, so the sphere is stretched to the width of the screen.
        let stretch = Fixed::from_ratio(stage.size.width as i32 - 16, side);

        let mut words = heapless::Vec::<_, { WORDS.len() }>::new();
        words.extend(WORDS.iter().zip(places).filter_map(|(word, place)| {
            let place = self.spin.rotation * place.to_vec3();
            let seen = camera.project(Vec3 { x: place.x * stretch, ..place }, stage.size)?;
            let nearness = ((Fixed::ONE - place.z) * 127).floor().clamp(0, 255);
            let color = Color::hex(0x203858).mix(Color::hex(0xFFF0C0), nearness as u8);
            let mut word = centered(word, seen.point(), font_for((nearness + side / 4 - 20).min(4 * side)), color);
            // Where all words are equally bright, a near one must blot out those behind it.
            word.character_style.background_color = is_one_bit::<C>().then(|| Color::BLACK.into());
            Some((nearness, word))
        }));
        words.sort_unstable_by_key(|(nearness, _)| *nearness);

        let labels: heapless::Vec<_, { WORDS.len() }> = words.iter().map(|(_, word)| Label::on_screen(word)).collect();
        draw(&Scene::new(&camera, &[]).with_labels(&labels));
    }
}
