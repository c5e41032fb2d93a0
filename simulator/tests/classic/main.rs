//! On their own canvases, the pixels that `--png` writes for the classic demos are within one of the formulas.

mod formulas;
mod marks;

use glam::{DVec2, dvec2};
use image::RgbImage;
use marks::{Mark, compare};
use std::{
    env,
    io::{Write, stderr},
    process::Command,
};

/// Each demo, the side of its canvas, its background, and whether it moves.
const DEMOS: [(&str, u32, u32, bool); 6] = [
    ("cube", 800, 0x101010, true),
    ("move", 40, 0, false),
    ("ortho", 400, 0, true),
    ("order", 800, 0, false),
    ("matrix", 800, 0, true),
    ("solid", 400, 0, true),
];
const SOME_FRAMES: [u32; 10] = [0, 1, 45, 83, 157, 244, 319, 431, 523, 600];

/// Each face, clockwise on the screen when it shows, and its colour in `solid`. In `matrix` it is cut from its first
/// corner to its third.
const FACES: [([usize; 4], u32); 6] = [
    ([0, 1, 2, 3], 0xCCCC66),
    ([4, 5, 1, 0], 0xCCCCCC),
    ([1, 5, 6, 2], 0x66CCCC),
    ([4, 0, 3, 7], 0xCC66CC),
    ([3, 2, 6, 7], 0x666666),
    ([5, 4, 7, 6], 0x66CC66),
];
const CORNER_COLORS: [u32; 8] = [0xFF0000, 0x00FF00, 0x0000FF, 0xFFFF00, 0xFF00FF, 0x00FFFF, 0xFF9390, 0xFF9200];

fn expected(demo: &str, corners: &[DVec2]) -> Vec<Mark> {
    let faces = || FACES.into_iter().map(|(indices, color)| (indices.map(|index| corners[index]), color));
    let area = |[a, b, c, _]: [DVec2; 4]| (b - a).perp_dot(c - a);
    let sides = |[a, b, c, d]: [DVec2; 4]| [[a, b], [b, c], [c, d], [d, a]];
    let edges = |width: f64, color| {
        faces().flat_map(move |(face, _)| sides(face)).map(move |ends| Mark::new(ends, width / 2.0, color))
    };
    match demo {
        "cube" => edges(3.0, 0x50FF50).collect(),
        "move" => corners.iter().map(|&corner| Mark::new([corner], -1.0, 0xFFFFFF)).collect(),
        "ortho" => {
            edges(2.0, 0x00FF00).chain(corners.iter().map(|&corner| Mark::new([corner], 3.0, 0xFF0000))).collect()
        }
        "order" => {
            let square =
                |middle| [(-5.0, -5.0), (5.0, -5.0), (5.0, 5.0), (-5.0, 5.0)].map(|(x, y)| middle + dvec2(x, y));
            let dots = (0..).zip(corners).map(|(at, &corner)| Mark::new(square(corner), 0.0, CORNER_COLORS[at % 4]));
            dots.chain(corners.chunks(4).map(|four| Mark::text(four[0].midpoint(four[2]), 10.0, 0xFFFFFF))).collect()
        }
        "matrix" => {
            let lines = |face: [DVec2; 4]| sides(face).into_iter().chain([[face[0], face[2]]]);
            let mut marks: Vec<_> = faces().map(|(face, _)| face).collect();
            marks.sort_by(|a, b| area(*a).total_cmp(&area(*b)));
            // Where lines cross, their opacities add up. A face that is seen edge-on may count as either kind.
            let line = |face, ends| match area(face) {
                ..-1.0 => Mark::new(ends, 0.0, 0x1F1F1F).up_to(0xA0A0A0),
                1.0.. => Mark::new(ends, 0.0, 0xBABABA).up_to(0xFFFFFF),
                _ => Mark::new(ends, 0.0, 0x1F1F1F).up_to(0xFFFFFF),
            };
            let numbers = corners.iter().zip(CORNER_COLORS).map(|(&corner, color)| Mark::text(corner, 22.0, color));
            marks.into_iter().flat_map(|face| lines(face).map(move |ends| line(face, ends))).chain(numbers).collect()
        }
        _ => faces().filter(|&(face, _)| area(face) > 0.0).map(|(face, color)| Mark::new(face, 0.0, color)).collect(),
    }
}

fn picture(demo: &str, side: u32, frame: u32) -> RgbImage {
    let file = tempfile::Builder::new().suffix(".png").tempfile().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_mote3d"));
    command.args(format!("demo {demo} --size {side}x{side} --frame {frame} --png").split(' ')).arg(file.path());
    assert!(command.status().unwrap().success());
    image::open(file.path()).unwrap().into_rgb8()
}

fn check(frames: &[u32], corners: impl Fn(&str, u32) -> Vec<DVec2>) {
    let mut faults = Vec::new();
    for (demo, side, background, moves) in DEMOS {
        for &frame in if moves { frames } else { &[0, 600] } {
            let result = compare(&picture(demo, side, frame), background, &expected(demo, &corners(demo, frame)));
            faults.extend(result.err().map(|fault| format!("{demo}, frame {frame}: {fault}")));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// The program that `MOTE3D_DEMO_REFERENCE` names, which prints a demo's corners in a frame as JSON.
fn outside_reference() -> Option<impl Fn(&str, u32) -> Vec<DVec2>> {
    let Some(program) = env::var_os("MOTE3D_DEMO_REFERENCE") else {
        // Past the test harness, which would hide it.
        writeln!(stderr(), "MOTE3D_DEMO_REFERENCE is not set, so the outside reference is skipped").ok();
        return None;
    };
    Some(move |demo: &str, frame: u32| {
        let output = Command::new(&program).arg(demo).arg(frame.to_string()).output().unwrap();
        let mut json: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        serde_json::from_value::<Vec<[f64; 2]>>(json["points"].take()).unwrap().into_iter().map(DVec2::from).collect()
    })
}

#[test]
fn they_match_the_formulas() {
    check(&SOME_FRAMES, formulas::corners);
}

#[test]
fn they_match_the_outside_reference() {
    if let Some(corners) = outside_reference() {
        check(&SOME_FRAMES.map(|frame| 600 - frame), corners);
    }
}

#[test]
#[ignore = "takes minutes"]
fn they_match_in_every_frame() {
    let frames = Vec::from_iter(0..=600);
    match outside_reference() {
        Some(corners) => check(&frames, corners),
        None => check(&frames, formulas::corners),
    }
}

#[test]
fn a_picture_that_is_further_off_does_not_match() {
    for (demo, side, background, _) in DEMOS {
        let picture = picture(demo, side, 83);
        for offset in [dvec2(1.75, 0.0), dvec2(0.0, -1.75)] {
            let corners: Vec<_> = formulas::corners(demo, 83).into_iter().map(|corner| corner + offset).collect();
            assert!(compare(&picture, background, &expected(demo, &corners)).is_err(), "{demo} moved by {offset}");
        }
    }
}
