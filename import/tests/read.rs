//! Files as people really save them give the right figures, and bad ones give a clear error.

mod common;

use common::{Shape, threemf, threemf_with};
use mote3d_import::Model;
use serde_json::json;

#[track_caller]
fn read(name: &str, bytes: impl AsRef<[u8]>) -> Model {
    Model::from_bytes(bytes.as_ref(), name).unwrap()
}

#[track_caller]
fn assert_brick(name: &str, bytes: impl AsRef<[u8]>) {
    let model = read(name, bytes);
    assert_eq!((model.triangles(), model.size(), model.area()), (12, [1.0, 2.0, 3.0], 22.0), "{name}");
}

#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, cause: &str) {
    let error = Model::from_bytes(bytes.as_ref(), name).err().unwrap_or_else(|| panic!("{name} was read")).to_string();
    assert!(error.starts_with(name) && error.contains(cause) && !error.contains(char::is_control), "{error}");
}

#[test]
fn every_format_gives_the_same_figures() {
    for (name, bytes) in Shape::brick().every_format() {
        assert_brick(name, &bytes);
        assert_brick(&name.to_uppercase(), &bytes);
    }
}

#[test]
fn line_ends_encodings_and_spacing_do_not_matter() {
    let brick = Shape::brick();
    let gltf = format!("{:#}", brick.gltf());
    for (name, text) in
        [("a.stl", brick.text_stl()), ("a.obj", brick.obj()), ("a.ply", brick.text_ply()), ("a.gltf", gltf)]
    {
        for (from, to) in [("\n", "\r\n"), ("\n", "\r"), ("\n", " \n\n  "), (" ", "\t ")] {
            assert_brick(name, text.replace(from, to));
        }
        assert_brick(name, text.trim_end());
        assert_brick(name, format!("\u{feff}{text}"));
        assert_brick(name, format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    }
}

#[test]
fn stl_as_exporters_write_it() {
    let (text, binary) = (Shape::brick().text_stl(), Shape::brick().binary_stl());
    assert_brick("upper.stl", text.to_uppercase());
    assert_brick("one-line.stl", text.replace('\n', " "));
    assert_brick("named.stl", text.replace("part", "vertex and facet holder"));
    assert_brick("comma.stl", text.replace(" 3\n", " 3,0e+000\n"));
    assert_brick("no-normal.stl", text.replace("normal 0 0 0", "normal -1.#IND nan nan"));
    assert_brick("padded.stl", [&binary[..], &[0; 100]].concat());
    assert_brick("uncounted.stl", [&binary[..80], &[0; 4], &binary[84..]].concat());
    assert_eq!(read("two.stl", text.repeat(2)).triangles(), 24);
}

#[test]
fn obj_statements() {
    let text =
        b"# C:\\models\\\nf 1 2 \\\n 3 # early\nv 0 0 0\nv 1 0 0 # x\nv 0 1 0\nusemtl\ng T\xfcr\nl -3 -2 -1\np 1 2\n";
    let model = read("a.obj", text);
    assert_eq!((model.triangles(), model.line_segments(), model.points(), model.area()), (1, 2, 2, 0.5));
}

#[test]
fn concave_polygons_keep_their_area_from_any_first_corner() {
    let dart = (vec!["0 0", "2 1", "4 0", "2 4"], 6.0);
    let letter_u = (vec!["0 0", "1 0", "3 0", "3 3", "2 3", "2 1", "1 1", "1 3", "0 3"], 7.0);
    for (mut corners, area) in [dart, letter_u] {
        for _ in 0..corners.len() {
            corners.rotate_left(1);
            let vertices: String = corners.iter().map(|corner| format!("v 5 {corner}\n")).collect();
            let face: String = (1..=corners.len()).map(|index| format!(" {index}")).collect();
            let model = read("a.obj", format!("{vertices}f{face}\n"));
            assert_eq!((model.triangles(), model.area()), (corners.len() - 2, area));
        }
    }
}

#[test]
fn gltf_nodes_compose_and_repeat_a_mesh() {
    let mut gltf = Shape::brick().gltf();
    gltf["nodes"] =
        json!([{"children": [1, 2], "scale": [2, 2, 2]}, {"mesh": 0}, {"mesh": 0, "translation": [4, 0, 0]}]);
    let model = read("a.gltf", gltf.to_string());
    assert_eq!((model.triangles(), model.size(), model.area()), (24, [10.0, 4.0, 6.0], 176.0));

    // The brick's own eight corners serve as the places of eight instances.
    gltf["nodes"] = json!([{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}]);
    let model = read("a.gltf", gltf.to_string());
    assert_eq!((model.triangles(), model.size()), (96, [2.0, 4.0, 6.0]));
}

fn assembly(id: u32, copies: usize) -> String {
    let component = format!(r#"<component objectid="{}" transform="0 1 0 -1 0 0 0 0 1 0 0 0"/>"#, id - 1);
    format!(r#"<object id="{id}"><components>{}</components></object>"#, component.repeat(copies))
}

#[test]
fn threemf_components_and_items_compose() {
    let items = r#"<item objectid="2"/><item objectid="2" transform="1 0 0 0 1 0 0 0 1 10 0 0"/>"#;
    let model = read("a.3mf", threemf(&(Shape::brick().threemf_object(1) + &assembly(2, 1)), items));
    assert_eq!((model.triangles(), model.size()), (24, [12.0, 1.0, 3.0]));
}

#[test]
fn a_cut_off_file_is_never_a_partial_model() {
    // OBJ has no end mark and no counts, so a cut between two faces cannot be seen.
    for (name, bytes) in Shape::brick().every_format().into_iter().filter(|(name, _)| *name != "model.obj") {
        for length in 0..bytes.len() {
            if Model::from_bytes(&bytes[..length], name).is_ok() {
                assert_brick(name, &bytes[..length]);
            }
        }
    }
    let obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n";
    for end in ["", "f 1/1 2/1", "f 1/1 2/1 3", "f 1 2 3\nv 1 1", "f 1 2 3\nv 1 1 0."] {
        assert_refused("a.obj", format!("{obj}{end}"), "cut off");
    }
}

#[test]
fn an_obj_cut_off_among_its_vertices_or_faces() {
    let whole = Shape::ring(20, 10).obj();
    let middle_face = whole.match_indices("\nf").nth(200).unwrap().0;
    assert_refused("a.obj", &whole[..middle_face - 1], "cut off");
    assert!(read("a.obj", &whole[..=middle_face]).warnings()[0].contains("cut off"));

    let cloud: String = (0..20).map(|step| format!("v 0.500 0.250 {step}.125\n")).collect();
    assert_eq!(read("a.obj", cloud.trim_end()).points(), 20);
    assert_refused("a.obj", &cloud[..cloud.len() - 2], "cut off");
}

#[test]
fn gltf_primitives_that_share_one_large_accessor_read_only_their_own_vertices() {
    let mut gltf = Shape::ring(200, 100).gltf();
    gltf["accessors"][1]["count"] = json!(3);
    gltf["meshes"][0]["primitives"] = vec![gltf["meshes"][0]["primitives"][0].clone(); 5000].into();
    let (model, one) =
        (read("a.gltf", gltf.to_string()), Shape { triangles: vec![[0, 100, 101]], ..Shape::ring(200, 100) });
    assert_eq!((model.triangles(), model.size()), (5000, read("a.glb", one.glb()).size()));
}

#[test]
fn files_that_are_not_models() {
    for name in ["a.stl", "a.obj", "a.ply", "a.gltf", "a.glb", "a.3mf"] {
        assert_refused(name, "", "empty");
        assert_refused(name, "\n<!DOCTYPE html>\n<html></html>", "web page");
        assert_refused(name, "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "Git LFS");
        assert_refused(name, "404: \x1b[2JNot Found", "");
    }
    assert_refused("a.step", "ISO-10303-21;", "export the model as");
    assert!(Model::read(".").err().unwrap().to_string().contains("not an ordinary file"));
}

#[test]
fn bad_indices_and_coordinates() {
    let mut broken = Shape::brick();
    broken.positions[7][1] = f32::NAN;
    broken.every_format().into_iter().for_each(|(name, bytes)| assert_refused(name, bytes, "NaN"));

    let mut broken = Shape::brick();
    broken.triangles[11][2] = 8;
    let packed = threemf(&broken.threemf_object(1), r#"<item objectid="1"/>"#);
    for (name, bytes) in
        [("a.obj", broken.obj().into()), ("a.ply", broken.binary_ply()), ("a.glb", broken.glb()), ("a.3mf", packed)]
    {
        assert_refused(name, bytes, "out of range: there are 8");
    }
    assert_refused("a.obj", "v 0 0 0\r\n\r\nf 1 1 -2\r\n", "line 3: vertex index -2");
}

#[test]
fn counts_larger_than_the_file() {
    let brick = Shape::brick();
    let mut stl = brick.binary_stl();
    stl[80..84].fill(0xff);
    assert_refused("a.stl", stl, "declares 4294967295 triangles");
    assert_refused("a.ply", brick.text_ply().replace("vertex 8", "vertex 4000000000"), "declares 4000000000");
    let mut gltf = brick.gltf();
    gltf["accessors"][0]["count"] = json!(1_000_000);
    assert_refused("a.gltf", gltf.to_string(), "declares 1000000 elements");
}

#[test]
fn unsupported_required_extensions() {
    let mut gltf = Shape::brick().gltf();
    gltf["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    assert_refused("a.gltf", gltf.to_string(), "KHR_draco_mesh_compression");
    let lattice =
        r#"<model xmlns:b="http://schemas.microsoft.com/3dmanufacturing/beamlattice/2017/02" requiredextensions="b"/>"#;
    assert_refused("a.3mf", threemf_with(lattice), "beamlattice");
}

#[test]
fn loops_and_multiplying_instances_are_refused_before_they_are_expanded() {
    let mut gltf = Shape::brick().gltf();
    gltf["nodes"] = json!([{"mesh": 0, "children": [0]}]);
    assert_refused("a.gltf", gltf.to_string(), "contains itself");
    gltf["nodes"] = (1..1000).map(|child| json!({"children": [child]})).collect();
    assert_refused("a.gltf", gltf.to_string(), "limit of 256");

    let resources = Shape::brick().threemf_object(1) + &(2..=20).map(|id| assembly(id, 10)).collect::<String>();
    assert_refused("a.3mf", threemf(&resources, r#"<item objectid="20"/>"#), "limit of 20000000");
    let circular = assembly(2, 1).replace(r#"objectid="1""#, r#"objectid="2""#);
    assert_refused("a.3mf", threemf(&circular, r#"<item objectid="2"/>"#), "contain themselves");
}

#[test]
fn files_and_archives_past_the_size_limit() {
    let mut archive = threemf("", "");
    let directory_entry = archive.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    archive[directory_entry + 24..][..4].copy_from_slice(&(3u32 << 30).to_le_bytes());
    assert_refused("a.3mf", archive, "limit of 2 GiB");

    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(3 << 30).unwrap();
    assert!(Model::read(file.path()).err().unwrap().to_string().contains("limit of 2 GiB"));
}

#[test]
fn a_missing_library_or_texture_is_a_warning_but_a_missing_buffer_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("Paint Set.MTL"), "newmtl wood\nmap_Kd -s 2 2 1 C:\\maps\\oak 1.png\n").unwrap();
    let obj = format!("mtllib gone.mtl\nmtllib paint set.mtl\nusemtl wood\n{}", Shape::brick().obj());
    let model = Model::from_bytes(obj.as_bytes(), folder.path().join("a.obj")).unwrap();
    assert_eq!((model.triangles(), model.files().count()), (12, 2));
    assert_eq!(
        model.warnings(),
        [
            r#"material library "gone.mtl" is left out: it was not found"#,
            r#"texture "C:\maps\oak 1.png" is left out: it was not found"#
        ]
    );

    let mut gltf = Shape::brick().gltf();
    for (uri, cause) in
        [("gone.bin", "\"gone.bin\": it was not found"), ("https://models.invalid/a.bin", "not fetched")]
    {
        gltf["buffers"][0]["uri"] = json!(uri);
        assert_refused("a.gltf", gltf.to_string(), cause);
    }
}
