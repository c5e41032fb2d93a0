//! `mote3d info` and `mote3d convert`, as a user runs them.

use serde_json::{Value, json};
use std::{
    env, fs,
    io::{Write, stderr},
    path::Path,
    process::{Command, Output},
};

const WEDGE: &str = "mtllib gone.mtl\nv 0 0 0\nv 3 0 0\nv 0 4 0\nf 1 2 3\n";

fn mote3d(folder: &Path, arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_mote3d")).args(arguments.split(' ')).current_dir(folder).output().unwrap()
}

#[test]
fn info_gives_the_figures_and_the_cost_that_convert_then_has() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("wedge.obj"), WEDGE).unwrap();
    let [info, convert] = ["info", "convert -o wedge.m3d"].map(|command| {
        let output = mote3d(folder.path(), &format!("{command} wedge.obj --json --panel ssd1306 --up -z"));
        assert!(output.status.success() && output.stderr.starts_with(b"warning: material library \"gone.mtl\""));
        serde_json::from_slice::<Value>(&output.stdout).unwrap()
    });
    let figures = ["triangles", "line_segments", "points", "size", "area"].map(|name| &info[name]);
    assert_eq!(json!(figures), json!([1, 0, 0, [3.0, 4.0, 0.0], 6.0]));
    assert_eq!(info["mesh"], convert);
    assert_eq!(convert["style"], "outline");
    let bytes = fs::read(folder.path().join("wedge.m3d")).unwrap();
    assert_eq!(convert["bytes"], bytes.len());
    assert_eq!(mote3d::Mesh::from_bytes(&bytes).unwrap().edges().len(), 3);
}

#[test]
fn a_bad_file_gets_one_line_and_leaves_the_old_output() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bad.obj"), WEDGE.replace("f 1 2 3", "f 1 2 9")).unwrap();
    fs::write(folder.path().join("out.m3d"), "old").unwrap();
    for command in ["info bad.obj", "convert bad.obj -o out.m3d"] {
        let output = mote3d(folder.path(), command);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
        assert_eq!(output.stderr, b"error: bad.obj: line 5: vertex index 9 is out of range: there are 3\n");
    }
    assert_eq!(fs::read(folder.path().join("out.m3d")).unwrap(), b"old");
}

/// Runs when `MOTE3D_MODELS` names a folder of other people's models, with independent readers' figures in
/// `expected.tsv`.
#[test]
fn info_agrees_with_independent_readers() {
    let Some(folder) = env::var_os("MOTE3D_MODELS") else {
        // Written directly, because the test harness hides what `eprintln!` prints.
        return stderr().write_all(b"skipped: MOTE3D_MODELS does not name a folder of models\n").unwrap();
    };
    let table = fs::read_to_string(Path::new(&folder).join("expected.tsv")).unwrap();
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let fields: Vec<&str> = row.split('\t').collect();
        let (name, expected) = (fields[0], |column: usize| fields[column].parse::<f64>().unwrap());
        for target in ["--board pico --panel st7789", "--board bluepill --panel ssd1306"] {
            let output = mote3d(folder.as_ref(), &format!("info {name} --json {target}"));
            if output.status.code() == Some(1) && row.contains("a clear error is acceptable") {
                continue;
            }
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            let info: Value = serde_json::from_slice(&output.stdout).unwrap();
            let is_near = |figure: &Value, column, by: f64| (figure.as_f64().unwrap() - expected(column)).abs() <= by;
            let longest = [4, 5, 6].map(expected).into_iter().fold(0.0, f64::max);
            let counts = [("triangles", 1), ("line_segments", 2), ("points", 3)];
            assert!(counts.into_iter().all(|(count, column)| is_near(&info[count], column, 0.0)), "{name}: {info}");
            assert!((0..3).all(|axis| is_near(&info["size"][axis], 4 + axis, 1e-4 * longest)), "{name}: {info}");
            assert!(is_near(&info["area"], 7, expected(7) * expected(8)), "{name}: {info}");
            assert!(info["mesh"].is_object() || info["estimate"].is_object(), "{name} has no cost: {info}");
        }
    }
}
