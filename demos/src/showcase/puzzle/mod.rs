//! A twisty cube that scrambles itself, and solves itself by undoing every turn.

mod stickers;

use crate::demo::{Demo, Draw, Input, Stage, is_one_bit};
use core::array;
use embedded_graphics::pixelcolor::BinaryColor;
use mote3d::{
    Angle, Camera, Color, Fixed, Mesh, Object, Orbit, PanelColor, Pose, Position, Quat, Scene, Style, Vec3, fixed,
};
use stickers::{STICKERS, Stickers, Twist, center, other_axes, side_sign};

const TICKS_PER_TWIST: u8 = 18;
const TICKS_OF_REST: u8 = 60;
const SCRAMBLE_LENGTH: usize = 10;

const COLORS: [u32; 6] = [0xF02828, 0xFF8C10, 0xFFFFFF, 0xFFE020, 0x20C850, 0x2870FF];
/// Brightnesses whose dither patterns differ at a glance.
const GREYS: [u32; 6] = [0x808080, 0x606060, 0xFFFFFF, 0x202020, 0x404040, 0xC0C0C0];

static CORNERS: [[Position; 4]; STICKERS] = corners(43);
/// Between dithered stickers a gap must be wider to show.
static SMALL_CORNERS: [[Position; 4]; STICKERS] = corners(38);

/// The corners of each sticker, counter-clockwise, just above a cube that runs from −1.5 to 1.5.
const fn corners(half_side_percent: i32) -> [[Position; 4]; STICKERS] {
    let (mut corners, mut at) = ([[Position::ZERO; 4]; STICKERS], 0);
    while at < 4 * STICKERS {
        let (place, [across, up]) = (at / 4, [[-1, -1], [1, -1], [1, 1], [-1, 1]][at % 4]);
        let ([u, v], [x, y, z]) = (other_axes(place / 18), center(place));
        let mut point = [50 * x, 50 * y, 50 * z];
        point[place / 18] += side_sign(place);
        (point[u], point[v]) =
            (point[u] + half_side_percent * across * side_sign(place), point[v] + half_side_percent * up);
        let [x, y, z] = point;
        corners[place][at % 4] = Position::new(Vec3 {
            x: Fixed::from_ratio(x, 100),
            y: Fixed::from_ratio(y, 100),
            z: Fixed::from_ratio(z, 100),
        });
        at += 1;
    }
    corners
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Task {
    Scramble,
    Solve,
    Wait,
}

#[derive(Clone)]
pub struct Puzzle {
    stickers: Stickers,
    history: heapless::Vec<Twist, 100>,
    /// A twist that the stickers have made, and that the picture is catching up with.
    turning: Option<Twist>,
    /// Ticks until the next twist.
    countdown: u8,
    task: Task,
    plays_itself: bool,
    random: u32,
    orbit: Orbit,
}

impl Default for Puzzle {
    fn default() -> Self {
        Self {
            stickers: Stickers::solved(),
            history: heapless::Vec::new(),
            turning: None,
            countdown: TICKS_OF_REST / 2,
            task: Task::Scramble,
            plays_itself: true,
            random: 7,
            orbit: Orbit { yaw: Angle::degrees(-38), pitch: Angle::degrees(-28), ..Orbit::new(Vec3::ZERO, 10) },
        }
    }
}

impl Demo for Puzzle {
    const ABOUT: &str = "A twisty cube that scrambles and solves itself";
    const CONTROLS: &[(&str, &str)] = &[
        ("click", "turn that side"),
        ("1 to 9", "turn a layer about x, y or z"),
        ("u", "undo"),
        ("space", "scramble, or solve"),
        ("drag, arrows", "orbit"),
    ];

    fn step(&mut self) {
        self.countdown = self.countdown.saturating_sub(1);
        if self.countdown > 0 {
            return;
        }
        self.turning = None;
        match self.task {
            Task::Scramble if self.history.len() < SCRAMBLE_LENGTH => self.twist_at_random(),
            Task::Solve if !self.history.is_empty() => self.undo(),
            _ if self.plays_itself => (self.task, self.countdown) = (self.next_task(), TICKS_OF_REST),
            _ => self.task = Task::Wait,
        }
    }

    fn input(&mut self, input: Input, stage: &Stage) {
        let twist = match input {
            Input::Key(digit @ '1'..='9') => {
                let number = digit as u8 - b'1';
                Some(Twist { axis: number / 3, layer: (number % 3) as i8 - 1, sense: -1 })
            }
            Input::Click(pixel) => {
                let (mesh, all) = (Mesh::new(CORNERS.as_flattened()), array::from_fn::<_, STICKERS, _>(triangles));
                let mesh = mesh.with_triangles(all.as_flattened());
                let objects = [Object::<BinaryColor>::new(&mesh, Style::points(Color::WHITE))];
                Scene::new(&self.camera(stage), &objects)
                    .pick(pixel, stage.size)
                    .map(|hit| Twist::of_side(hit.face / 2))
            }
            _ => None,
        };
        match (twist, input) {
            (Some(twist), _) => {
                self.task = Task::Wait;
                self.twist(twist);
            }
            (_, Input::Key('u')) => {
                self.task = Task::Wait;
                self.undo();
            }
            (_, Input::Action) => self.task = self.next_task(),
            _ => return self.orbit.turn(stage.turn(input)),
        }
        self.plays_itself = false;
    }

    fn show<C: PanelColor>(&self, stage: &Stage, draw: Draw<C>) {
        let twist = self.turning.unwrap_or(Twist { axis: 0, layer: 0, sense: 0 });
        let axis = [Vec3::X, Vec3::Y, Vec3::Z][usize::from(twist.axis)];
        let left = Fixed::from_ratio(self.countdown.min(TICKS_PER_TWIST).into(), TICKS_PER_TWIST.into());
        let eased = left * left * (fixed!(3) - left * 2);
        let lag = Quat::from_axis_angle(axis, Angle::degrees(90).scaled(eased * -i32::from(twist.sense)));

        // The stickers that stand still, and then those that turn.
        let mut places: heapless::Vec<usize, STICKERS> = (0..STICKERS).filter(|&place| !twist.moves(place)).collect();
        let still = places.len();
        places.extend((0..STICKERS).filter(|&place| twist.moves(place)));
        let (corners, palette) = if is_one_bit::<C>() { (&SMALL_CORNERS, &GREYS) } else { (&CORNERS, &COLORS) };
        let faces: [_; STICKERS] = array::from_fn(|at| triangles(places[at]));
        let colors: [_; STICKERS] =
            array::from_fn(|at| [Color::hex(palette[usize::from(self.stickers.0[places[at]])]); 2]);
        let [standing, turning] = [0..still, still..STICKERS].map(|part| {
            let mesh = Mesh::new(corners.as_flattened()).with_triangles(faces[part.clone()].as_flattened());
            mesh.with_face_colors(colors[part].as_flattened())
        });

        let (sticker, plastic) = match is_one_bit::<C>() {
            true => (Style::unlit(Color::WHITE), Style::unlit(Color::BLACK)),
            false => (Style::flat(Color::WHITE), Style::flat(Color::hex(0x282830))),
        };
        let [a, b, c] = [-1, 0, 1].map(|layer: i32| {
            let pose = Pose { scale: Vec3::splat(fixed!(1.5)) - axis, ..Pose::at(axis * layer) };
            Object::new(&Mesh::CUBE, plastic).with_pose(if layer == twist.layer.into() {
                pose.rotated(lag)
            } else {
                pose
            })
        });
        let turning = Object::new(&turning, sticker).with_pose(Pose::IDENTITY.rotated(lag));
        draw(
            &Scene::new(&self.camera(stage), &[Object::new(&standing, sticker), turning, a, b, c])
                .with_ambient(fixed!(0.55)),
        );
    }
}

fn triangles(place: usize) -> [[u16; 3]; 2] {
    let first = 4 * place as u16;
    [[first, first + 1, first + 2], [first, first + 2, first + 3]]
}

impl Puzzle {
    fn camera(&self, stage: &Stage) -> Camera {
        self.orbit.aim(Camera::focal_length(fixed!(1.85) * stage.short_side()))
    }

    fn next_task(&self) -> Task {
        if self.history.is_empty() { Task::Scramble } else { Task::Solve }
    }

    /// With no room left to note the twist, it solves itself instead.
    fn twist(&mut self, twist: Twist) {
        match self.history.push(twist) {
            Ok(()) => self.start(twist),
            Err(_) => self.task = Task::Solve,
        }
    }

    fn twist_at_random(&mut self) {
        self.random = self.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let [axis, layer, sense, _] = self.random.to_be_bytes();
        // Never the last one's axis, so that no twist undoes another.
        let axis = (self.history.last().map_or(0, |last| last.axis) + 1 + axis % 2) % 3;
        self.twist(Twist { axis, layer: (layer % 3) as i8 - 1, sense: if sense < 128 { 1 } else { -1 } });
    }

    fn undo(&mut self) {
        if let Some(twist) = self.history.pop() {
            self.start(twist.undone());
        }
    }

    fn start(&mut self, twist: Twist) {
        self.stickers.apply(twist);
        (self.turning, self.countdown) = (Some(twist), TICKS_PER_TWIST);
    }
}
