//! A picture that shows whether a panel is set up rightly.

use crate::{
    demo::{Demo, Draw, Stage, is_one_bit},
    text::{caption, centered, font_for},
};
use core::fmt::Write;
use embedded_graphics::{
    geometry::{AnchorX, AnchorY},
    prelude::*,
    primitives::Rectangle,
};
use mote3d::{Angle, Camera, Color, Fixed, Label, Mesh, Object, PanelColor, Pose, Scene, Style, Vec3, fixed};

const BARS: [(&str, u32); 3] = [("RED", 0xFF0000), ("GREEN", 0x00FF00), ("BLUE", 0x0000FF)];
const GREYS: u32 = 8;

#[derive(Clone, Default)]
pub struct TestCard;

impl Demo for TestCard {
    const ABOUT: &str = "Shows whether a panel is offset, mirrored, inverted or has red and blue swapped";
    const CONTROLS: &[(&str, &str)] = &[
        ("offset", "the white border is missing on one side"),
        ("mirrored", "the text reads backwards"),
        ("inverted", "the background is not black"),
        ("swapped", "the bar named RED is blue"),
    ];

    fn show<C: PanelColor>(&self, stage: &Stage, draw: Draw<C>) {
        let (screen, font) = (Rectangle::new(Point::zero(), stage.size), font_for(stage.short_side()));
        let (inside, line) = (screen.offset(-3), font.character_size.height + 1);
        let Size { width, height } = inside.size;
        let area = |x: u32, y: u32, size: Size| Rectangle::new(inside.top_left + Size::new(x, y), size);

        // One unit is one pixel, so a cube can stand in for a rectangle.
        let camera = Camera::orthographic(stage.size.height as i32);
        let pose_of = |Rectangle { top_left, size }: Rectangle| {
            let middle = top_left * 2 + size - stage.size;
            let scale = Vec3::new(size.width as i32, size.height as i32, 2) * fixed!(0.5);
            Pose { scale, ..Pose::at(Vec3::new(middle.x, -middle.y, 0) * fixed!(0.5)) }
        };
        let patch = |area, color: Color| Object::new(&Mesh::CUBE, Style::unlit(color)).with_pose(pose_of(area));

        let mut objects = heapless::Vec::<_, 16>::new();
        for side in [screen.resized_width(1, AnchorX::Left), screen.resized_width(1, AnchorX::Right)] {
            objects.extend([patch(side, Color::WHITE)]);
        }
        for side in [screen.resized_height(1, AnchorY::Top), screen.resized_height(1, AnchorY::Bottom)] {
            objects.extend([patch(side, Color::WHITE)]);
        }

        let band = height / 5;
        objects.extend((0..GREYS).map(|step| {
            let (left, right) = (width * step / GREYS, width * (step + 1) / GREYS);
            let grey = Color::BLACK.mix(Color::WHITE, (255 * (step + 1) / GREYS) as u8);
            patch(area(left, height - band, Size::new(right - left, band)), grey)
        }));
        let bars = if is_one_bit::<C>() { &[][..] } else { &BARS };
        let bar =
            |at: u32| area(width * at / 3, height - 2 * band, Size::new(width * (at + 1) / 3 - width * at / 3, band));
        objects.extend((0..).zip(bars).map(|(at, (_, color))| patch(bar(at), Color::hex(*color))));

        // A turning cube shows that frames keep coming.
        let room = (height - band * if is_one_bit::<C>() { 1 } else { 2 }).min(width / 2);
        let mut pose =
            pose_of(area(width - room, 0, Size::new_equal(room))).scaled(Fixed::from_ratio(room as i32 * 2, 8));
        pose.rotate_y(const { Angle::turns(1, 240) } * stage.tick + Angle::degrees(30));
        pose.rotate_x(Angle::degrees(25));
        objects.extend([Object::new(&Mesh::CUBE, Style::hidden_line(Color::WHITE)).with_pose(pose)]);

        let mut size = heapless::String::<24>::new();
        write!(size, "{}x{}", stage.size.width, stage.size.height).ok();
        let mut texts = heapless::Vec::<_, 6>::new();
        let lines = (0..).zip(["TOP LEFT", "ON BLACK", &size]);
        texts.extend(
            lines.map(|(row, text)| caption(text, inside.top_left + Size::new(0, row * line), font, Color::WHITE)),
        );
        texts.extend((0..).zip(bars).map(|(at, (name, _))| {
            centered(name, bar(at).center(), font, if at == 1 { Color::BLACK } else { Color::WHITE })
        }));
        let labels: heapless::Vec<_, 6> = texts.iter().map(|text| Label::on_screen(text)).collect();
        draw(&Scene::new(&camera, &objects).with_labels(&labels));
    }
}
