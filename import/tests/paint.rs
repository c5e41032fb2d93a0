//! Colours and textures, judged by the picture that the renderer draws of them.

mod common;

use std::fmt::Write;

use common::{Shape, painted, screen};
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};
use mote3d::{Mesh, Quat};
use mote3d_import::{Imported, Model, Options, StyleName, Up};

fn import(name: &str, bytes: impl AsRef<[u8]>, options: Options) -> Imported {
    let model = Model::from_bytes(bytes.as_ref(), painted::folder().path().join(name)).unwrap();
    assert_eq!(model.warnings(), [""; 0], "{name}");
    model.import(&Options { up: Some(Up::Y), ..options }, |_| {}).unwrap()
}

/// The colour that stands out at each place: `r`, `g`, `b`, or `-` for none.
fn hues(imported: &Imported, places: [(usize, usize); 4]) -> String {
    let mesh = Mesh::from_bytes(&imported.bytes).unwrap();
    let picture = screen::draw::<Rgb888>(&mesh, imported.report.style, &screen::from_the_front(), Quat::IDENTITY);
    let hue = |(x, y): (usize, usize)| {
        let color = picture.0[y][x].unwrap();
        let channels = [color.r(), color.g(), color.b()].map(u32::from);
        let main = channels.iter().position(|&channel| channel * 3 > channels.iter().sum::<u32>() * 2);
        main.map_or('-', |main| ['r', 'g', 'b'][main])
    };
    places.map(hue).iter().collect()
}

/// Top left, top right, bottom left and bottom right.
const QUARTERS: [(usize, usize); 4] = [(20, 20), (44, 20), (20, 44), (44, 44)];

#[test]
fn every_way_of_painting_shows_in_the_right_place() {
    for (name, bytes) in painted::every_format() {
        let expected = if name.starts_with("texture") { "rgrb" } else { "rbrb" };
        assert_eq!(hues(&import(name, bytes, Options::default()), QUARTERS), expected, "{name}");
    }
}

#[test]
fn a_repeating_texture_repeats() {
    let obj = "mtllib paint.mtl\nusemtl map\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n\
               vt 100 0\nvt 102 0\nvt 102 1\nvt 100 1\nf 1/1 2/2 3/3 4/4\n";
    assert_eq!(hues(&import("a.obj", obj, Options::default()), [15, 26, 37, 49].map(|x| (x, 44))), "rbrb");
}

/// A ring standing on edge to face +Z, with the image laid over it from the front.
fn textured_ring(corner: impl Fn(usize, [f32; 3]) -> [f32; 2]) -> String {
    let mut ring = Shape::ring(100, 40);
    ring.positions.iter_mut().for_each(|[_, y, z]| (*y, *z) = (-*z, *y));
    let mut obj = "mtllib paint.mtl\nusemtl map\n".to_owned() + &Shape { triangles: Vec::new(), ..ring.clone() }.obj();
    for (face, triangle) in ring.triangles.iter().enumerate() {
        let uvs = triangle.map(|vertex| corner(face, ring.positions[vertex as usize]));
        uvs.iter().for_each(|[u, v]| writeln!(obj, "vt {u} {v}").unwrap());
        writeln!(obj, "f {}/-3 {}/-2 {}/-1", triangle[0] + 1, triangle[1] + 1, triangle[2] + 1).unwrap();
    }
    obj
}

const ON_THE_RING: [(usize, usize); 4] = [(16, 16), (48, 16), (16, 48), (48, 48)];

#[test]
fn a_texture_survives_simplifying_and_styles_that_have_none() {
    let obj = textured_ring(|_, [x, y, _]| [x / 3.0 + 0.5, y / 3.0 + 0.5]);
    for style in [StyleName::Textured, StyleName::Smooth, StyleName::Flat] {
        let imported =
            import("a.obj", &obj, Options { styles: vec![style], triangles: Some(400), ..Options::default() });
        assert_eq!(imported.report.texture.is_some(), style == StyleName::Textured);
        assert_eq!(hues(&imported, ON_THE_RING), "rgrb", "{style}");
    }
}

#[test]
fn a_texture_with_a_seam_at_every_edge_becomes_colours() {
    let obj = textured_ring(|face, [x, y, _]| [x / 3.0 + 0.5 + face as f32 * 1e-6, y / 3.0 + 0.5]);
    let imported = import("a.obj", obj, Options { triangles: Some(400), ..Options::default() });
    assert!(imported.report.changes.texture_became_colors && imported.report.triangles <= 400);
    assert_eq!((imported.report.style, hues(&imported, ON_THE_RING).as_str()), (StyleName::Smooth, "rgrb"));
}

#[test]
fn a_very_dark_model_shows_against_the_background() {
    let mut gltf = Shape::brick().gltf();
    gltf["materials"] = serde_json::json!([{"pbrMetallicRoughness": {"baseColorFactor": [0, 0.001, 0, 1]}}]);
    gltf["meshes"][0]["primitives"][0]["material"] = 0.into();
    let bytes = import("a.gltf", gltf.to_string(), Options::default()).bytes;
    let mesh = Mesh::from_bytes(&bytes).unwrap();
    let picture = screen::draw::<Rgb888>(&mesh, StyleName::Smooth, &screen::from_the_front(), Quat::IDENTITY);
    assert!((24..80).contains(&picture.0[32][32].unwrap().g()));
}
