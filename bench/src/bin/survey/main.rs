//! What users draw that the headline scenes do not: other styles, sizes, screens, scenes and ways out.
//!
//! Each case dumps its name and a line feed, and measures [`FRAMES`] regions.
#![no_std]
#![no_main]

mod ways_out;

use core::hint::black_box;
use embedded_graphics::{
    mono_font::{MonoTextStyle, ascii::FONT_6X10},
    pixelcolor::{BinaryColor, Gray4, Rgb565},
    prelude::{Point, RgbColor, Size},
    text::Text,
};
use mote3d::*;
use mote3d_bench::*;

const FRAMES: i32 = 4;

static MESHES: [(&str, Mesh); 3] =
    [("100", imported!("rock-100")), ("1000", imported!("rock-1000")), ("10000", imported!("rock-10000"))];
static ROCK: &Mesh = &MESHES[1].1;

/// Measures a few frames from all round the turn.
fn case(name: &[&str], mut frame: impl FnMut(Pose)) {
    name.iter().chain(&["\n"]).for_each(|part| markers::dump(part.as_bytes()));
    // The first frame finds every buffer cold.
    frame(pose(0, Fixed::ONE));
    for index in 0..FRAMES {
        markers::measure(|| frame(pose(black_box(index * 7 + 3), Fixed::ONE)));
    }
}

/// Strips of a screen, with a cache of so many words.
#[derive(Clone, Copy)]
struct Output(Size, u32, usize);

const ROOMY: usize = 24_000;
const ON_OLED: Output = Output(OLED, 64, ROOMY);
const ON_TFT: Output = Output(TFT, 16, ROOMY);

type Draw<'a, C> = &'a mut dyn FnMut(Scene<'_, C>);

/// `compose` is given a pose, and something to draw its scene with.
fn scenes<C: PanelColor>(name: &[&str], Output(screen, rows, cached): Output, compose: &dyn Fn(Pose, Draw<'_, C>)) {
    let (mut cache, mut pixels, mut depths) = ([0; ROOMY], [0; 320 * 240], [0; 320 * 120]);
    let (mut strip, mut depth) = (Strip::new(&mut pixels), DepthBuffer::new(&mut depths));
    case(name, |pose| {
        compose(pose, &mut |scene| {
            draw(scene, (screen, rows), (&mut cache[..cached], &mut strip, &mut depth), |bytes| _ = black_box(bytes))
        });
    });
}

fn alone<C: PanelColor>(name: &[&str], output: Output, mesh: &Mesh<'_>, style: Style<C>) {
    scenes(name, output, &|pose, draw| draw(Scene::new(&CAMERA, &[Object::new(mesh, style).with_pose(pose)])));
}

/// Calls `visit` with a mesh that has a texture projected onto it.
fn with_texture(mesh: &Mesh<'_>, texture: Texture<'_>, visit: impl FnOnce(&Mesh<'_>)) {
    let mut uvs = [Uv::default(); 8192];
    for (uv, position) in uvs.iter_mut().zip(mesh.positions()) {
        *uv = Uv::new(position.to_vec3().x, position.to_vec3().y);
    }
    visit(&mesh.with_uvs(&uvs[..mesh.positions().len()]).with_texture(texture));
}

fn styles() {
    for (size, mesh) in &MESHES {
        alone::<BinaryColor>(&["style/points-", size], ON_OLED, mesh, Style::points(Color::WHITE));
        alone::<BinaryColor>(&["style/wire-", size], ON_OLED, mesh, Style::wire(Color::WHITE));
        alone::<BinaryColor>(&["style/hidden-line-", size], ON_OLED, mesh, Style::hidden_line(Color::WHITE));
        alone::<BinaryColor>(&["style/outline-", size], ON_OLED, mesh, Style::outline(Color::WHITE));
        alone::<Rgb565>(&["style/flat-", size], ON_TFT, mesh, Style::flat(PEACH));
        alone::<Rgb565>(&["style/smooth-", size], ON_TFT, mesh, Style::smooth(PEACH));
        with_texture(mesh, TEXTURE, |mesh| {
            alone::<Rgb565>(&["style/textured-", size], ON_TFT, mesh, Style::textured())
        });
    }
}

fn options() {
    let (smooth, wire) = (Style::<Rgb565>::smooth(PEACH), Style::wire(PEACH));
    for (name, style) in [
        ("unlit", Style::unlit(PEACH)),
        ("specular", smooth.with_specular(1)),
        ("dithered", smooth.dithered()),
        ("translucent", smooth.with_opacity(fixed!(0.5))),
        ("edges-over-faces", smooth.with_edges(Color::BLACK)),
        ("wire", wire),
        ("wire-back-hidden", wire.with_back_edges(BackEdges::Hidden)),
        ("wire-back-dimmed", wire.with_back_edges(BackEdges::Dimmed(fixed!(0.3)))),
        ("wire-antialiased", wire.antialiased()),
        ("wire-3-wide", wire.with_line_width(3)),
        ("round-dots", Style::points(PEACH).with_round_dots(5).with_far_dots(2, fixed!(0.3))),
    ] {
        alone(&["option/", name], ON_TFT, ROCK, style);
    }
    alone::<BinaryColor>(
        &["option/outline-over-dither"],
        ON_OLED,
        ROCK,
        Style::smooth(PEACH).with_outline(Color::WHITE),
    );
    alone::<BinaryColor>(&["option/hidden-dotted"], ON_OLED, ROCK, Style::outline(Color::WHITE).with_hidden_dotted());

    for (name, mesh) in [("100", &MESHES[0].1), ("10000", &MESHES[2].1), ("convex", &Mesh::SPHERE)] {
        alone(&["option/translucent-", name], ON_TFT, mesh, smooth.with_opacity(fixed!(0.5)));
    }

    let colors: [Color; 1024] = core::array::from_fn(|index| Color::hex(index as u32 * 0x01_07_0D));
    alone(&["option/vertex-colors"], ON_TFT, &ROCK.with_vertex_colors(&colors[..ROCK.positions().len()]), smooth);
    let patches: [Color; 1024] = core::array::from_fn(|index| colors[index / 64 * 64 + 63]);
    alone(&["option/face-colors"], ON_TFT, &ROCK.with_face_colors(&patches[..ROCK.triangles().len()]), smooth);
    let indices: [u8; 256] = core::array::from_fn(|index| (index % 3) as u8);
    let palette = Texture::indexed(16, 16, &indices, &[0, 0xF800, 0x07E0]).unwrap().with_transparent(Color::BLACK);
    with_texture(ROCK, palette, |mesh| {
        alone::<Rgb565>(&["option/palette-with-holes"], ON_TFT, mesh, Style::textured())
    });
    with_texture(ROCK, TEXTURE, |mesh| {
        alone::<Rgb565>(&["option/textured-unlit"], ON_TFT, mesh, Style::textured_unlit())
    });

    let rock = |pose| [Object::new(ROCK, smooth).with_pose(pose)];
    scenes(&["option/fog"], ON_TFT, &|pose, draw| draw(Scene::new(&CAMERA, &rock(pose)).with_fog(1, 4)));
    let lights = [Light::from_direction(Vec3::X), Light::from_direction(Vec3::Y), Light::from_camera(Vec3::Z)];
    scenes(&["option/three-lights"], ON_TFT, &|pose, draw| draw(Scene::new(&CAMERA, &rock(pose)).with_lights(&lights)));
    let text = Text::new("summit", Point::zero(), MonoTextStyle::new(&FONT_6X10, Rgb565::WHITE));
    let labels = [Label::at(vec3!(0, 0.8, -2.5), &text)];
    scenes(&["option/label"], ON_TFT, &|pose, draw| draw(Scene::new(&CAMERA, &rock(pose)).with_labels(&labels)));
}

fn screens() {
    for (screen_name, screen) in [("128x64", OLED), ("240x240", TFT), ("320x240", Size::new(320, 240))] {
        let output = Output(screen, 16, ROOMY);
        alone::<BinaryColor>(&["screen/1-bit-", screen_name], output, ROCK, Style::smooth(PEACH));
        alone::<Gray4>(&["screen/grey-", screen_name], output, ROCK, Style::smooth(PEACH));
        alone::<Rgb565>(&["screen/rgb565-", screen_name], output, ROCK, Style::smooth(PEACH));
    }
    // The ball is wider than this, and its rows are not a multiple of 16 bytes.
    alone::<Rgb565>(&["screen/rgb565-135x240"], Output(Size::new(135, 240), 16, ROOMY), ROCK, Style::smooth(PEACH));
    for (name, rows, cached) in
        [("1-row", 1, ROOMY), ("8-rows", 8, ROOMY), ("16-rows", 16, ROOMY), ("whole", 240, ROOMY), ("no-cache", 16, 0)]
    {
        alone::<Rgb565>(&["strips/", name], Output(TFT, rows, cached), ROCK, Style::smooth(PEACH));
    }
}

/// A wall of small cubes, each turned another way.
fn cubes(left: i32, depth: i32) -> [Object<'static, Rgb565>; 200] {
    let place = |index: i32| Pose::at(Vec3::new(index % 15 + left, index / 15 - 7, depth)).scaled(fixed!(0.3));
    core::array::from_fn(|index| {
        Object::new(&Mesh::CUBE, Style::flat(PEACH))
            .with_pose(place(index as i32).rotated(pose(index as i32, Fixed::ONE).rotation))
    })
}

fn crowds() {
    let two_sided = ROCK.two_sided();
    let inside = |name, mesh: &Mesh<'_>, style: Style<Rgb565>| {
        scenes(&["scene/", name], ON_TFT, &|pose, draw| {
            draw(Scene::new(
                &CAMERA,
                &[Object::new(mesh, style).with_pose(Pose { position: vec3!(0, 0.5, 0), ..pose })],
            ));
        });
    };
    inside("inside", &two_sided, Style::smooth(PEACH));
    with_texture(&two_sided, TEXTURE, |mesh| inside("inside-textured", mesh, Style::textured_unlit()));
    for (name, left, depth) in [("200-cubes", -7, -20), ("200-cubes-behind", -7, 20), ("200-cubes-aside", 40, -20)] {
        let cubes = cubes(left, depth);
        scenes(&["scene/", name], ON_TFT, &|_, draw| draw(Scene::new(&CAMERA, &cubes)));
    }
}

program!({
    styles();
    options();
    screens();
    crowds();
    ways_out::measure();
});
