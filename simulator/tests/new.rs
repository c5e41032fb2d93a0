//! `mote3d new`. `cargo xtask check-firmware` builds what it writes, and runs that in the emulator.

use std::{
    fs,
    path::Path,
    process::{Command, Output},
};

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

fn new(folder: &Path, arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_mote3d")).current_dir(folder).arg("new").args(arguments).output().unwrap()
}

fn assert_fails(output: Output, cause: &str) {
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && error.contains(cause), "{error}");
}

#[test]
fn cargo_reads_the_manifest_whatever_the_folder_and_the_source() {
    let top = tempfile::tempdir().unwrap();
    let url = "https://example.invalid/a%20b/@name@.git";
    for (folder, board, source) in
        [("3D Büro's", "pico2", &["--git", url][..]), ("test", "bluepill", &[]), ("日本", "esp32c3", &[])]
    {
        assert!(new(top.path(), &[&[folder, "--board", board], source].concat()).status.success());
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(top.path().join(folder)).args(["metadata", "--no-deps", "--format-version=1"]);
        let metadata: serde_json::Value = serde_json::from_slice(&cargo.output().unwrap().stdout).unwrap();
        let dependencies = metadata["packages"][0]["dependencies"].as_array().unwrap();
        for dependency in dependencies.iter().filter(|it| it["name"].as_str().unwrap().starts_with("mote3d")) {
            match dependency["path"].as_str() {
                Some(path) => assert!(source.is_empty() && Path::new(path).join("Cargo.toml").is_file(), "{path}"),
                None => assert_eq!(dependency["source"], format!("git+{url}")),
            }
        }
    }
}

#[test]
fn the_model_is_copied_with_the_files_that_it_names() {
    let top = tempfile::tempdir().unwrap();
    fs::create_dir_all(top.path().join("art/parts")).unwrap();
    fs::write(top.path().join("art/parts/@model@.obj"), format!("mtllib ../red.mtl\nusemtl red\n{TRIANGLE}")).unwrap();
    fs::write(top.path().join("art/red.mtl"), "newmtl red\nKd 1 0 0\n").unwrap();
    assert!(new(top.path(), &["mine", "--model", "art/parts/@model@.obj", "--up", "-z"]).status.success());
    fs::remove_dir_all(top.path().join("art")).unwrap();

    let copy = mote3d_import::import(top.path().join("mine/model/parts/@model@.obj"), &Default::default()).unwrap();
    assert!(copy.report.colored && copy.report.warnings.is_empty());
    let script = fs::read_to_string(top.path().join("mine/build.rs")).unwrap();
    assert!(script.contains("@model@.obj\"") && script.contains("Up::MinusZ"), "{script}");
}

#[test]
fn a_refusal_leaves_everything_as_it_was() {
    let top = tempfile::tempdir().unwrap();
    fs::write(top.path().join("page.stl"), "<!DOCTYPE html>").unwrap();
    assert_fails(new(top.path(), &["."]), "is not empty");
    assert_fails(new(top.path(), &["missing/.."]), "is not empty");
    assert_fails(new(top.path(), &["mine", "--model", "page.stl"]), "page.stl");
    assert_fails(new(top.path(), &["mine", "--path", "."]), "is not a checkout of mote3d");
    assert_fails(new(top.path(), &["mine", "--board", "bluepill", "--preset", "pico-display"]), "is not for bluepill");
    assert_eq!(fs::read_dir(top.path()).unwrap().count(), 1);
}
