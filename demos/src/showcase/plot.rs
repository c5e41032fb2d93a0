//! A live plot of an array of samples: a spectrum whose older rows move away.

use crate::{
    demo::{Demo, Draw, Input, Stage, is_one_bit},
    text::{centered, font_for},
};
use core::array;
use embedded_graphics::prelude::Point;
use mote3d::{
    Angle, Camera, Color, Fixed, Label, Mat4, Mesh, Object, Orbit, PanelColor, Position, Scene, Style, Vec3, fixed,
    mesh, vec3,
};

const SIDE: usize = 13;
const TICKS_PER_ROW: i32 = 12;

// Only the positions change from frame to frame. Sample `column` of `row` is position `row * SIDE + column`.
static TRIANGLES: [[[u16; 3]; 2]; (SIDE - 1) * (SIDE - 1)] = {
    let (mut squares, mut at) = ([[[0; 3]; 2]; (SIDE - 1) * (SIDE - 1)], 0);
    while at < squares.len() {
        let (near, far) = (skipping_row_ends(at), skipping_row_ends(at) + SIDE as u16);
        (squares[at], at) = ([[near, near + 1, far + 1], [near, far + 1, far]], at + 1);
    }
    squares
};

/// Those along the rows, and those along the columns.
static EDGES: [[[u16; 2]; SIDE * (SIDE - 1)]; 2] = {
    let (mut edges, mut at) = ([[[0; 2]; SIDE * (SIDE - 1)]; 2], 0);
    while at < edges[0].len() {
        edges[0][at] = [skipping_row_ends(at), skipping_row_ends(at) + 1];
        edges[1][at] = [at as u16, (at + SIDE) as u16];
        at += 1;
    }
    edges
};

const fn skipping_row_ends(count: usize) -> u16 {
    (count + count / (SIDE - 1)) as u16
}

static AXES: Mesh = mesh! {
    positions: [(-1.1, 0, 1.1), (1.1, 0, 1.1), (1.1, 0, -1.1), (-1.1, 0.9, 1.1)],
    polygons: [[0, 1], [1, 2], [0, 3]],
};
const NAMES: [(&str, Vec3); 3] = [("Hz", vec3!(0, 0, 1.45)), ("t", vec3!(1.32, 0, 0)), ("dB", vec3!(-0.95, 1.02, 1.1))];
const HEAT: [u32; 5] = [0x2030A0, 0x2098D8, 0x40D070, 0xF8E040, 0xFF5030];

#[derive(Clone)]
pub struct Plot {
    /// The newest row first. The plot lies between these rows and the next, so that it glides.
    samples: [[u8; SIDE]; SIDE + 1],
    ticks: i32,
    orbit: Orbit,
    scatter: bool,
}

impl Default for Plot {
    fn default() -> Self {
        let orbit = Orbit { yaw: Angle::degrees(-20), pitch: Angle::degrees(-28), ..Orbit::new(vec3!(0, 0.1, 0), 8) };
        Self { samples: array::from_fn(|row| measure(-(row as i32))), ticks: 0, orbit, scatter: false }
    }
}

/// In place of a sensor: a strong tone that wanders, and a weak one that pulses.
fn measure(time: i32) -> [u8; SIDE] {
    let wave = |period| (Angle::turns(1, period) * time).sin();
    let tones = [(wave(19) * 3 + 6, wave(7) * 50 + 180), (wave(31) * -4 + 6, wave(5) * 35 + 35)];
    array::from_fn(|bin| {
        let level = |(pitch, height): (Fixed, Fixed)| {
            let offset = ((pitch - bin as i32) * fixed!(1.0 / 3.0)).abs().min(Fixed::ONE);
            (height * (Angle::degrees(180).scaled(offset).cos() + 1)).floor() / 2
        };
        (level(tones[0]) + level(tones[1])).min(255) as u8
    })
}

impl Demo for Plot {
    const ABOUT: &str = "A live surface or scatter plot of an array of samples";
    const CONTROLS: &[(&str, &str)] = &[("drag, arrows", "orbit"), ("space", "surface or scatter")];

    fn step(&mut self) {
        self.ticks = self.ticks.wrapping_add(1);
        if self.ticks % TICKS_PER_ROW == 0 {
            self.samples.rotate_right(1);
            self.samples[0] = measure(self.ticks / TICKS_PER_ROW);
        }
    }

    fn input(&mut self, input: Input, stage: &Stage) {
        self.orbit.turn(stage.turn(input));
        self.scatter ^= input == Input::Action;
    }

    fn show<C: PanelColor>(&self, stage: &Stage, draw: Draw<C>) {
        let newer = self.ticks.rem_euclid(TICKS_PER_ROW) * 256 / TICKS_PER_ROW;
        let (mut positions, mut colors) = ([[Position::ZERO; SIDE]; SIDE], [[Color::WHITE; SIDE]; SIDE]);
        for (row, column) in (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| (row, column))) {
            let sample = |row: usize| i32::from(self.samples[row][column]);
            let level = sample(row) * newer + sample(row + 1) * (256 - newer);
            let place = |index: usize| Fixed::from_bits(index as i32 * (2 << 16) / (SIDE as i32 - 1)) - 1;
            positions[row][column] =
                Position::new(Vec3::new(place(column), Fixed::from_bits(level * 3 / 4), -place(row)));
            if !is_one_bit::<C>() {
                let band = (level >> 14) as usize;
                colors[row][column] = Color::hex(HEAT[band]).mix(Color::hex(HEAT[band + 1]), (level >> 6) as u8);
            }
        }
        // Lines both ways would leave no room between them on a small screen.
        let edges = if stage.short_side() < 100 { &EDGES[0] } else { EDGES.as_flattened() };
        let mut mesh =
            Mesh::new(positions.as_flattened()).with_triangles(TRIANGLES.as_flattened()).with_edges(edges).two_sided();
        if !is_one_bit::<C>() {
            mesh = mesh.with_vertex_colors(colors.as_flattened());
        }
        let style = match (self.scatter, is_one_bit::<C>()) {
            (true, _) => Style::points(Color::WHITE).with_round_dots(stage.short_side() / 44),
            (false, true) => Style::hidden_line(Color::WHITE),
            (false, false) => Style::unlit(Color::WHITE).with_edges(Color::hex(0x202838)),
        };

        let scale = Fixed::from_ratio(stage.size.width as i32, 33).min(Fixed::from_ratio(stage.size.height as i32, 22));
        let sway = Angle::degrees(9).scaled((const { Angle::turns(1, 720) } * stage.tick).sin());
        let camera = Orbit { yaw: self.orbit.yaw + sway, ..self.orbit }.aim(Camera::focal_length(scale * 76));
        // The plot is stretched to the shape of the screen.
        let aspect = Fixed::from_ratio(stage.size.width as i32, stage.size.height as i32);
        let stretch = Vec3::new(
            aspect.clamp(fixed!(1.6), fixed!(3)) / fixed!(1.6),
            (fixed!(1.5) / aspect).clamp(Fixed::ONE, fixed!(1.5)),
            1,
        );
        let stretch = Mat4::scale(stretch);
        let names = NAMES.map(|(name, _)| centered(name, Point::zero(), font_for(stage.short_side()), Color::WHITE));
        let labels: [_; 3] = array::from_fn(|at| Label::at(stretch.transform_point(NAMES[at].1), &names[at]));
        let objects = [Object::new(&mesh, style), Object::new(&AXES, Style::wire(Color::hex(0xC0C0C0)))];
        draw(&Scene::new(&camera, &objects.map(|object| object.with_parent(&stretch))).with_labels(&labels));
    }
}
