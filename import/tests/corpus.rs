//! Checks against other people's files, whose right answers came from independent readers.
//!
//! They run when `MOTE3D_MODELS` names a folder of models with an `expected.tsv`.

use std::io::Write;
use std::path::PathBuf;

use mote3d_import::Model;

fn folder() -> Option<PathBuf> {
    let folder = std::env::var_os("MOTE3D_MODELS").map(PathBuf::from);
    if folder.is_none() {
        // Written directly, because the test harness hides what `eprintln!` prints.
        writeln!(std::io::stderr(), "skipped: MOTE3D_MODELS does not name a folder of models").unwrap();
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
    }
}
