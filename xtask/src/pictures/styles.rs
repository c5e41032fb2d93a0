//! The pictures of docs/styles.md.

use super::sheet::{Sheet, row, screen};
use embedded_graphics::{
    mono_font::{MonoTextStyle, ascii::FONT_6X10},
    pixelcolor::{BinaryColor, Rgb565, Rgb888},
    prelude::*,
    text::Text,
};
use image::RgbImage;
use mote3d::{
    Angle, BackEdges, Camera, Color, Label, Light, Mesh, Object, Orbit, PanelColor, Scene, Style, Vec3, fixed,
    include_mesh, vec3,
};

const SIZE: Size = Size::new(128, 128);
const BRASS: Color = Color::hex(0xFFC060);
const SKY: Color = Color::hex(0x40C0FF);

static GEAR: Mesh = include_mesh!("../../../demos/meshes/gear.m3d");
static PLANET: Mesh = include_mesh!("../../../demos/meshes/planet.m3d");

/// Each picture's name, and the picture: in RGB565 on the left and in one bit on the right.
pub fn swatches() -> impl Iterator<Item = (&'static str, Sheet)> {
    let pairs = screens::<Rgb565>().into_iter().zip(screens::<BinaryColor>());
    pairs.map(|((name, color), (_, one_bit))| (name, Sheet::new(&row(&[color, one_bit]))))
}

fn camera_on(mesh: &Mesh) -> Camera {
    let orbit = Orbit { pitch: Angle::degrees(-35), yaw: Angle::degrees(-28), ..Orbit::new(Vec3::ZERO, 1) };
    orbit.aim(Camera::perspective(Angle::degrees(30))).fit_sphere(Vec3::ZERO, mesh.radius(), SIZE)
}

fn screens<C: PanelColor + Into<Rgb888>>() -> Vec<(&'static str, RgbImage)> {
    let (cube, torus, ball) = (&Mesh::CUBE, &Mesh::TORUS, &Mesh::POINT_SPHERE);
    let styles = [
        ("points", torus, Style::<C>::points(SKY)),
        ("wire", torus, Style::wire(SKY)),
        ("hidden-line", torus, Style::hidden_line(SKY)),
        ("outline", &GEAR, Style::outline(SKY)),
        ("unlit", torus, Style::unlit(BRASS)),
        ("flat", torus, Style::flat(BRASS)),
        ("smooth", torus, Style::smooth(BRASS)),
        ("textured", &PLANET, Style::textured()),
        ("textured-unlit", &PLANET, Style::textured_unlit()),
        ("with-edges", cube, Style::flat(SKY).with_edges(Color::WHITE)),
        ("with-outline", &GEAR, Style::unlit(Color::hex(0xFFE0A0)).with_outline(Color::BLACK)),
        ("with-points", cube, Style::wire(SKY).with_points(Color::WHITE).with_square_dots(5)),
        ("line-width", cube, Style::wire(SKY).with_line_width(4)),
        ("back-edges", cube, Style::wire(SKY).with_back_edges(BackEdges::Dimmed(fixed!(0.35)))),
        ("hidden-dotted", &Mesh::CYLINDER, Style::outline(SKY).with_hidden_dotted()),
        ("antialiased", cube, Style::wire(SKY).antialiased()),
        ("round-dots", cube, Style::points(SKY).with_round_dots(9)),
        ("far-dots", ball, Style::points(SKY).with_round_dots(3).with_far_dots(1, 0.3)),
        ("opacity", cube, Style::flat(SKY).with_opacity(0.5).with_edges(Color::WHITE)),
        ("specular", torus, Style::smooth(Color::hex(0xD03030)).with_specular(0.8)),
        ("dithered", &Mesh::SPHERE, Style::smooth(Color::hex(0x405070)).dithered()),
    ];
    let alone =
        |(name, mesh, style)| (name, screen(&Scene::new(&camera_on(mesh), &[Object::new(mesh, style)]), SIZE, 1));
    styles.into_iter().map(alone).chain(scene_options::<C>()).collect()
}

fn scene_options<C: PanelColor + Into<Rgb888>>() -> [(&'static str, RgbImage); 4] {
    let camera = camera_on(&Mesh::TORUS);
    let [solid, wire, outline] = [Style::smooth(BRASS), Style::wire(SKY), Style::outline(Color::BLACK)]
        .map(|style| [Object::new(&Mesh::TORUS, style)]);
    let lights = [Light::from_camera(vec3!(-3, 1, 0.5)), Light::from_camera(vec3!(3, -1, 0)).with_strength(0.4)];
    let font = MonoTextStyle::new(&FONT_6X10, C::from(Color::WHITE));
    let [title, x, y, z] = ["Axes", "x", "y", "z"].map(|text| Text::new(text, Point::new(2, 9), font));
    let labels = [Label::on_screen(&title), Label::at(Vec3::X, &x), Label::at(Vec3::Y, &y), Label::at(Vec3::Z, &z)];
    let (distance, axes) = (camera.position.length(), [Object::new(&Mesh::AXES, Style::wire(Color::WHITE))]);
    let farther = camera.at(camera.position * 1.2);
    [
        ("background", Scene::new(&camera, &outline).with_background(Color::hex(0xF0E8D8))),
        ("lights", Scene::new(&camera, &solid).with_ambient(0.05).with_lights(&lights)),
        ("fog", Scene::new(&camera, &wire).with_fog(distance - 0.7, distance + 0.9)),
        ("labels", Scene::new(&farther, &axes).with_labels(&labels)),
    ]
    .map(|(name, scene)| (name, screen(&scene, SIZE, 1)))
}
