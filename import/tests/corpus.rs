//! Checks on two well-known models, which are other people's and so are not in the repository.
//!
//! They run when `MOTE3D_MODELS` names a folder with `stanford_bunny.obj`, and `../bench/suzanne.obj` beside it.

mod common;

use std::io::Write;
use std::path::PathBuf;

use common::{Shape, silhouette};
use mote3d::Mesh;
use mote3d_import::{Options, StyleName, import};

fn folder() -> Option<PathBuf> {
    let folder = std::env::var_os("MOTE3D_MODELS").map(PathBuf::from);
    if folder.is_none() {
        // Written directly, because the test harness hides what `eprintln!` prints.
        std::io::stderr().write_all(b"skipped: MOTE3D_MODELS does not name a folder of models\n").unwrap();
    }
    folder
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
