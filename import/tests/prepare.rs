//! What the importer makes of a model's geometry.

mod common;

use common::{Shape, silhouette};
use glam::DVec3;
use mote3d::Mesh;
use mote3d_import::{Imported, Info, Model, Options, Panel, StyleName, Up};

fn import(name: &str, bytes: impl AsRef<[u8]>, options: &Options) -> Imported {
    Model::from_bytes(bytes.as_ref(), name).unwrap().import(options, |_| {}).unwrap()
}

fn styled(style: StyleName) -> Options {
    Options { styles: vec![style], ..Options::default() }
}

fn at_most(triangles: u32) -> Options {
    Options { triangles: Some(triangles), ..Options::default() }
}

fn triangles(imported: &Imported) -> Vec<silhouette::Triangle> {
    silhouette::of_mesh(&Mesh::from_bytes(&imported.bytes).unwrap())
}

/// For a convex shape around the origin.
fn faces_outwards(imported: &Imported) -> bool {
    triangles(imported).into_iter().all(|[a, b, c]| a.dot(b.cross(c)) > 0.0)
}

#[test]
fn format_unit_and_place_do_not_change_the_bytes() {
    let options = Options { up: Some(Up::Y), ..Options::default() };
    let expected = import("a.obj", Shape::brick().obj(), &options);
    let mut moved = Shape::brick();
    moved.positions.iter_mut().for_each(|position| *position = position.map(|part| part / 64.0 + 30_000.0));
    for (name, bytes) in Shape::brick().every_format().into_iter().chain([("far.glb", moved.glb())]) {
        assert_eq!(import(name, bytes, &options).bytes, expected.bytes, "{name}");
    }
    let corner = DVec3::new(1.0, 2.0, 3.0).normalize();
    assert!(triangles(&expected).as_flattened().iter().all(|vertex| vertex.abs().distance(corner) < 1e-4));
}

#[test]
fn the_up_axis_follows_the_format_or_the_option() {
    let mut spike = Shape { positions: vec![[0.0; 3]; 4], triangles: vec![[0, 2, 1], [0, 1, 3], [1, 2, 3], [2, 0, 3]] };
    let points_up = |imported: Imported| {
        let heights: Vec<_> = triangles(&imported).as_flattened().iter().map(|corner| corner.y).collect();
        imported.report.changes.flipped_triangles == 0 && heights.iter().filter(|&&y| y > 0.9).count() == 3
    };
    let (x, y, z) = (DVec3::X, DVec3::Y, DVec3::Z);
    for (up, [across, along, tip]) in [
        (Up::X, [y, z, x]),
        (Up::MinusX, [z, y, -x]),
        (Up::Y, [z, x, y]),
        (Up::MinusY, [x, z, -y]),
        (Up::Z, [x, y, z]),
        (Up::MinusZ, [y, x, -z]),
    ] {
        spike.positions[1..].copy_from_slice(&[across, along, tip * 20.0].map(|corner| corner.as_vec3().to_array()));
        assert!(points_up(import("a.obj", spike.obj(), &Options { up: Some(up), ..Options::default() })), "{up:?}");
        for (name, bytes) in spike.every_format() {
            let custom = if name.ends_with("stl") || name.ends_with("3mf") { Up::Z } else { Up::Y };
            assert_eq!(points_up(import(name, bytes, &Options::default())), up == custom, "{name} {up:?}");
        }
    }
}

#[test]
fn a_skinned_mesh_stands_as_its_joints_put_it() {
    let imported = import("a.gltf", Shape::brick().skinned_gltf().to_string(), &Options::default());
    let corner = DVec3::new(1.0, 2.0, 3.0).normalize();
    assert!(triangles(&imported).as_flattened().iter().all(|vertex| vertex.abs().distance(corner) < 1e-4));
}

#[test]
fn backwards_and_mixed_winding_is_repaired() {
    for (step, flipped) in [(1, 12), (2, 6), (5, 3)] {
        let mut brick = Shape::brick();
        brick.triangles.iter_mut().step_by(step).for_each(|triangle| triangle.swap(0, 1));
        let imported = import("a.stl", brick.text_stl(), &Options::default());
        assert!(faces_outwards(&imported) && !imported.report.two_sided);
        assert_eq!(imported.report.changes.flipped_triangles, flipped);
    }
}

#[test]
fn a_mirrored_node_needs_no_repair() {
    let mut gltf = Shape::brick().gltf();
    gltf["nodes"][0]["scale"] = serde_json::json!([-1, 1, 1]);
    let imported = import("a.gltf", gltf.to_string(), &Options::default());
    assert!(faces_outwards(&imported) && imported.report.changes.flipped_triangles == 0);
}

#[test]
fn loose_triangles_are_welded_and_useless_ones_dropped() {
    let mut brick = Shape::brick();
    brick.triangles.extend([[0, 0, 1], [4, 7, 5]]);
    let nudge = |(corner, index): ([f32; 3], u16)| corner.map(|part| part + f32::from(index % 4) * 1e-6);
    let positions = brick.corners().flatten().zip(0..).map(nudge).collect();
    let soup = Shape { positions, triangles: (0..14).map(|face| [0, 1, 2].map(|corner| face * 3 + corner)).collect() };
    let report = import("a.obj", soup.obj(), &styled(StyleName::Wire)).report;
    assert_eq!((report.triangles, report.vertices, report.edges), (12, 8, 12));
    assert_eq!((report.changes.degenerate_triangles, report.changes.doubled_triangles), (1, 1));
}

#[test]
fn a_t_junction_on_a_flat_face_leaves_no_line() {
    let mut brick = Shape::brick();
    brick.positions.extend([[0.25, 0.5, 3.0], [0.5, 1.0, 3.0]]);
    // One half of the top is split where the other is not, with a needle across part of the crack.
    brick.triangles.splice(..1, [[4, 5, 8], [8, 5, 9], [9, 5, 7], [4, 8, 9]]);
    let report = import("a.stl", brick.text_stl(), &styled(StyleName::Outline)).report;
    assert_eq!((report.edges, report.changes.mended_cracks, report.triangles), (12, 2, 16));
}

#[test]
fn a_very_slight_ridge_is_kept_for_the_silhouette_but_not_as_a_wire() {
    let mut brick = Shape::brick();
    brick.positions[7][2] += 0.007;
    let edges = |style| import("a.obj", brick.obj(), &styled(style)).report.edges;
    assert_eq!([StyleName::Outline, StyleName::Wire].map(edges), [13, 12]);
}

#[test]
fn an_open_shell_is_two_sided_but_a_small_hole_does_not_count() {
    let (mut open, mut pricked) = (Shape::brick(), Shape::ring(40, 20));
    open.triangles.truncate(10);
    pricked.triangles.truncate(1598);
    assert!(import("a.obj", open.obj(), &Options::default()).report.two_sided);
    assert!(!import("a.obj", pricked.obj(), &Options::default()).report.two_sided);
}

#[test]
fn creases_split_normals_and_curves_do_not() {
    assert_eq!(import("a.obj", Shape::brick().obj(), &Options::default()).report.vertices, 24);
    assert_eq!(import("a.obj", Shape::ring(40, 20).obj(), &Options::default()).report.vertices, 800);

    // The file may ask for rounded corners.
    let brick = Shape::brick();
    let normals: String =
        brick.positions.iter().map(|[x, y, z]| format!("vn {} {} {}\n", x - 0.5, y - 1.0, z - 1.5)).collect();
    let faces: String = brick
        .triangles
        .iter()
        .map(|face| face.map(|index| index + 1))
        .map(|[a, b, c]| format!("f {a}//{a} {b}//{b} {c}//{c}\n"))
        .collect();
    let obj = Shape { triangles: Vec::new(), ..brick }.obj() + &normals + &faces;
    assert_eq!(import("a.obj", obj, &Options::default()).report.vertices, 8);
}

#[test]
fn a_file_holds_only_what_its_styles_need() {
    let size = |options: &Options| import("a.obj", Shape::brick().obj(), options).bytes.len();
    let (header, positions, faces) = (14, 8 * 6, 12 * 6);
    assert_eq!(size(&styled(StyleName::Points)), header + positions);
    assert_eq!(size(&styled(StyleName::Flat)), header + positions + faces + 12 * 3);
    assert_eq!(size(&styled(StyleName::Smooth)), header + 24 * 9 + faces);
    assert_eq!(size(&styled(StyleName::Outline)), header + positions + faces + 12 * 3 + 12 * 8);
    assert_eq!(size(&Options { all_edges: true, ..styled(StyleName::Wire) }), header + positions + 18 * 4);
    let both = Options { styles: vec![StyleName::Wire, StyleName::Flat], ..Options::default() };
    assert_eq!(size(&both), header + positions + faces + 12 * 8 + 12 * 3);
}

#[test]
fn positions_are_in_order_of_first_use_and_bare_edges_are_chained() {
    let in_order = |indices: &[u16]| {
        indices.iter().try_fold(0, |unused, &index| (index <= unused).then_some(unused.max(index + 1))).is_some()
    };
    let [solid, wire] = [StyleName::Smooth, StyleName::Wire]
        .map(|style| import("a.obj", Shape::ring(24, 12).obj(), &Options { all_edges: true, ..styled(style) }).bytes);
    assert!(in_order(Mesh::from_bytes(&solid).unwrap().triangles().as_flattened()));
    let edges = Mesh::from_bytes(&wire).unwrap().edges();
    assert!(in_order(edges.as_flattened()));
    let distinct: std::collections::HashSet<_> = edges.iter().map(|&[a, b]| (a.min(b), a.max(b))).collect();
    assert_eq!((edges.len(), distinct.len()), (864, 864));
    assert!(edges.windows(2).filter(|pair| pair[0][1] == pair[1][0]).count() > 864 * 4 / 5);
}

#[test]
fn the_default_style_suits_the_panel_and_the_model() {
    let style = |obj: &str, panel| import("a.obj", obj, &Options { panel, ..Options::default() }).report.style;
    let (solid, line, points) = (Shape::brick().obj(), "v 0 0 0\nv 1 0 0\nl 1 2\n", "v 0 0 0\nv 1 0 0\n");
    assert_eq!([style(&solid, Panel::Ssd1306), style(&solid, Panel::St7789)], [StyleName::Outline, StyleName::Smooth]);
    assert_eq!([style(line, Panel::St7789), style(points, Panel::St7789)], [StyleName::Wire, StyleName::Points]);
}

#[test]
fn simplifying_meets_the_budget_keeps_the_shape_and_repeats_exactly() {
    let ring = Shape::ring(120, 60);
    let imported = import("a.glb", ring.glb(), &at_most(1000));
    assert!((950..=1000).contains(&imported.report.triangles));
    assert_eq!(imported.report.changes.simplified_from, Some(14_400));
    assert!(silhouette::worst_overlap(&silhouette::of_shape(&ring), &triangles(&imported)) > 0.97);
    assert_eq!(import("a.glb", ring.glb(), &at_most(1000)).bytes, imported.bytes);
}

#[test]
fn more_parts_than_the_budget_has_triangles_still_show() {
    let (brick, mut wall) = (Shape::brick(), Shape::default());
    for (x, y) in (0..30).flat_map(|x| (0..20).map(move |y| (x as f32 * 1.1, y as f32 * 2.1))) {
        let first = wall.positions.len() as u32;
        wall.positions.extend(brick.positions.iter().map(|corner| [corner[0] + x, corner[1] + y, corner[2]]));
        wall.triangles.extend(brick.triangles.iter().map(|triangle| triangle.map(|index| index + first)));
    }
    let imported = import("a.obj", wall.obj(), &at_most(400));
    assert!(imported.report.triangles <= 400);
    let overlap = silhouette::overlap(&silhouette::of_shape(&wall), &triangles(&imported), DVec3::ONE.normalize());
    assert!(overlap > 0.8, "{overlap}");
}

#[test]
fn a_budget_beyond_the_format_is_lowered() {
    let report =
        import("a.glb", Shape::ring(200, 125).glb(), &Options { triangles: Some(1 << 20), ..styled(StyleName::Wire) })
            .report;
    assert!(report.triangles > 25_000 && report.edges <= Mesh::MAX_COUNT);
}

#[test]
fn points_and_lines_are_thinned_evenly() {
    let cloud = Shape { triangles: Vec::new(), ..Shape::ring(200, 50) };
    let polyline = cloud.obj() + "l" + &(1..=10_000).map(|index| format!(" {index}")).collect::<String>() + "\n";
    for imported in [import("a.ply", cloud.binary_ply(), &at_most(500)), import("a.obj", polyline, &at_most(500))] {
        let (report, mesh) = (&imported.report, Mesh::from_bytes(&imported.bytes).unwrap());
        let kept = if report.edges > 0 { report.edges } else { report.vertices };
        assert!((300..=500).contains(&kept), "{kept}");
        let right = mesh.positions().iter().filter(|position| position.to_vec3().x.to_f32() > 0.0).count();
        assert!((40..=60).contains(&(right * 100 / report.vertices)));
    }
}

#[test]
fn info_estimates_a_large_model_and_costs_a_small_one_exactly() {
    for style in [StyleName::Smooth, StyleName::Outline] {
        let options = Options { triangles: Some(1000), ..styled(style) };
        let [small, large] = [Shape::ring(40, 20), Shape::ring(210, 100)].map(|ring| {
            let model = Model::from_bytes(&ring.glb(), "a.glb").unwrap();
            [
                serde_json::json!(Info::new(&model, &options)),
                serde_json::json!(model.import(&options, |_| {}).unwrap().report),
            ]
        });
        assert_eq!(small[0]["mesh"], small[1]);
        for figure in ["bytes", "ram_bytes"] {
            let [low, high] = [0, 1].map(|end| large[0]["estimate"][figure][end].as_u64().unwrap());
            assert!((low..=high).contains(&large[1][figure].as_u64().unwrap()), "{style} {figure}: {large:?}");
        }
    }
}

#[test]
fn a_model_with_no_extent_is_an_error() {
    let model = Model::from_bytes(b"v 1 1 1\nv 2 2 2\nv 3 3 3\nf 1 2 3\n", "a.obj").unwrap();
    assert!(model.import(&Options::default(), |_| {}).unwrap_err().to_string().contains("nothing to draw"));
}

#[test]
fn saving_replaces_a_mesh_but_never_the_model() {
    let folder = tempfile::tempdir().unwrap();
    let (model, mesh) = (folder.path().join("a.obj"), folder.path().join("a.m3d"));
    std::fs::write(&model, Shape::brick().obj()).unwrap();
    std::fs::write(&mesh, "old").unwrap();
    let imported = mote3d_import::import(&model, &Options::default()).unwrap();
    imported.save(&mesh).unwrap();
    assert_eq!(std::fs::read(mesh).unwrap(), imported.bytes);
    assert!(imported.save(&model).unwrap_err().to_string().contains("the model itself"));
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}

/// Runs itself again as the build script, to give that an environment and to read what it tells Cargo.
#[test]
fn a_build_script_writes_the_mesh_and_watches_every_file() {
    if std::env::var_os("AS_BUILD_SCRIPT").is_some() {
        return drop(mote3d_import::build("ship v1.2.obj", &Options::default()).unwrap());
    }
    let (folder, out) = (common::painted::folder(), tempfile::tempdir().unwrap());
    let obj = format!("mtllib gone.mtl\nmtllib paint.mtl\nusemtl map\n{}", Shape::brick().obj());
    std::fs::write(folder.path().join("ship v1.2.obj"), obj).unwrap();
    let mut script = std::process::Command::new(std::env::current_exe().unwrap());
    script.args(["a_build_script", "--nocapture", "--quiet"]).current_dir(&folder);
    let output = script.env("AS_BUILD_SCRIPT", "1").env("OUT_DIR", out.path()).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap().replace('\\', "/");
    assert_eq!(
        printed.lines().filter_map(|line| line.strip_prefix("cargo::")).collect::<Vec<_>>(),
        [
            "rerun-if-changed=ship v1.2.obj",
            "rerun-if-changed=./paint.mtl",
            "rerun-if-changed=./my map.png",
            r#"warning=ship v1.2.obj: material library "gone.mtl" is left out: it was not found"#
        ]
    );
    let bytes = std::fs::read(out.path().join("ship v1.2.m3d")).unwrap();
    assert_eq!(Mesh::from_bytes(&bytes).unwrap().triangles().len(), 12);
}
