//! Checks against other people's files, whose right answers came from independent readers.
//!
//! They run when `MOTE3D_MODELS` names a folder of models with an `expected.tsv`, and `../bench/suzanne.obj` beside it.

mod common;

use std::io::Write;
use std::path::PathBuf;

use common::{Shape, silhouette};
use mote3d::Mesh;
use mote3d_import::{Board, Model, Options, Panel, StyleName, import};

fn folder() -> Option<PathBuf> {
    let folder = std::env::var_os("MOTE3D_MODELS").map(PathBuf::from);
    if folder.is_none() {
        // Written directly, because the test harness hides what `eprintln!` prints.
        std::io::stderr().write_all(b"skipped: MOTE3D_MODELS does not name a folder of models\n").unwrap();
    }
    folder
}

#[test]
fn figures_agree_with_independent_readers() {
    let Some(folder) = folder() else { return };
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let fields: Vec<&str> = row.split('\t').collect();
        let (name, number) = (fields[0], |column: usize| fields[column].parse::<f64>().unwrap());
        let model = match Model::read(folder.join(name)) {
            Err(_) if row.contains("a clear error is acceptable") => continue,
            result => result.unwrap(),
        };
        let counts = [model.triangles(), model.line_segments(), model.points()];
        assert_eq!(counts.map(|count| count as f64), [1, 2, 3].map(number), "{name}");
        let size = [4, 5, 6].map(number);
        let tolerance = 1e-4 * size.into_iter().fold(0.0, f64::max);
        assert!((0..3).all(|axis| (model.size()[axis] - size[axis]).abs() <= tolerance), "{name}: {:?}", model.size());
        assert!((model.area() - number(7)).abs() <= number(7) * number(8), "{name}: area {}", model.area());

        for (board, panel) in [(Board::Pico, Panel::St7789), (Board::BluePill, Panel::Ssd1306)] {
            let imported = model.import(&Options { board, panel, ..Options::default() }, |_| {}).unwrap();
            let radius = Mesh::from_bytes(&imported.bytes).unwrap().radius().to_f32();
            assert!((0.8..1.001).contains(&radius), "{name} has a radius of {radius} on {board}");
        }
    }
}

#[test]
fn the_bunny_keeps_its_silhouette_at_1000_triangles() {
    let Some(path) = folder().map(|folder| folder.join("stanford_bunny.obj")) else { return };
    let imported = import(&path, &Options { triangles: Some(1000), ..Options::default() }).unwrap();
    let simplified = silhouette::of_mesh(&Mesh::from_bytes(&imported.bytes).unwrap());
    let original = silhouette::of_shape(&Shape::from_obj(&std::fs::read_to_string(path).unwrap()));
    let overlap = silhouette::worst_overlap(&original, &simplified);
    println!("{} triangles, worst overlap {overlap:.4}", simplified.len());
    assert!(simplified.len() <= 1000 && overlap >= 0.97);
}

#[test]
fn the_benchmark_mesh_comes_through_unchanged() {
    let Some(path) = folder().map(|folder| folder.join("../bench/suzanne.obj")) else { return };
    let smooth = import(&path, &Options::default()).unwrap();
    let report = smooth.report;
    assert_eq!((report.triangles, report.vertices, report.two_sided), (968, 507, false));
    assert_eq!(report.changes, Default::default());
    assert!(report.bytes <= 12_000);
    let stored = silhouette::of_mesh(&Mesh::from_bytes(&smooth.bytes).unwrap());
    for original in silhouette::of_shape(&Shape::from_obj(&std::fs::read_to_string(&path).unwrap())) {
        assert!(stored.iter().any(|triangle| (0..3).all(|corner| triangle[corner].distance(original[corner]) < 1e-4)));
    }
    let wire = import(path, &Options { styles: vec![StyleName::Wire], all_edges: true, ..Options::default() }).unwrap();
    assert_eq!((wire.report.edges, wire.report.bytes), (1473, 14 + 507 * 6 + 1473 * 4));
}
