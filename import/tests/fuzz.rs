//! Damaged files are refused or read, but never panic: not in a reader, not in `Mesh::from_bytes`, not when drawn.
//!
//! Seeded and short. `MOTE3D_FUZZ_CASES` asks for a longer run.

mod common;

use std::panic::{AssertUnwindSafe, catch_unwind};

use common::{Shape, screen, threemf};
use embedded_graphics::pixelcolor::{BinaryColor, Rgb565};
use fastrand::Rng;
use mote3d::{Angle, Camera, Mesh, Quat, Vec3};
use mote3d_import::{Board, Model, Options, StyleName};

fn cases() -> u64 {
    std::env::var("MOTE3D_FUZZ_CASES").map_or(3000, |cases| cases.parse().unwrap())
}

/// A few edits of the kinds that find faults: stray bytes, cuts, repeats, and extreme numbers in text or binary.
fn damage(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    const TEXTS: [&str; 12] =
        ["0", "1", "2", "5", "-1", "1e38", "1e-44", "1e999", "nan", "65535", "4294967295", "18446744073709551615"];
    const WORDS: [u32; 8] = [0, 1, u32::MAX, 0x7fff_7fff, 0x8000_8000, 0x7f7f_ffff, 0x7f80_0000, 0x3f80_0000];
    let mut bytes = bytes.to_vec();
    for _ in 0..random.usize(1..=3) {
        let start = random.usize(..=bytes.len());
        let end = |length: usize| (start + length).min(bytes.len());
        let (range, new): (_, Vec<u8>) = match random.u8(..8) {
            0 | 1 => (start..end(1), vec![random.u8(..)]),
            2 => (start..end(random.usize(..40)), Vec::new()),
            3 => (start..start, bytes[start..end(random.usize(..200))].to_vec()),
            4 => (start..end(4), random.choice(WORDS).unwrap().to_le_bytes().into()),
            _ => {
                let from = start + bytes[start..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
                let digits = bytes[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
                (from..from + digits, random.choice(TEXTS).unwrap().into())
            }
        };
        bytes.splice(range, new);
    }
    bytes
}

/// Runs `attempt` with each seed, and checks that both refusing and accepting were tried.
fn fuzz(attempt: impl Fn(&mut Rng) -> bool) {
    let accepted = |&seed: &u64| {
        catch_unwind(AssertUnwindSafe(|| attempt(&mut Rng::with_seed(seed)))).unwrap_or_else(|_| panic!("seed {seed}"))
    };
    let count = (0..cases()).filter(accepted).count() as u64;
    println!("{count} of {} were accepted", cases());
    assert!(count > cases() / 20 && count < cases());
}

#[test]
fn damaged_models() {
    let folder = common::painted::folder();
    let mut seeds = Shape::ring(4, 3).every_format();
    seeds.extend(common::painted::every_format());
    seeds.push((
        "polygons.obj",
        b"v 0 0 0\nv 4 0 0\nv 4 4 1\nv 2 1 0\nv 0 4 0\nvn 0 0 1\nf 1//1 2//1 3//1 4//1 5//1 2//1\nl 1 2 -1\np 3\n"
            .into(),
    ));
    seeds.push(("skinned.gltf", Shape::brick().skinned_gltf().to_string().into()));
    // Damage inside an archive would only fail its checksum, so the XML is damaged before it is packed.
    seeds.push(("unpacked.3mf", common::painted::THREEMF_RESOURCES.into()));
    fuzz(|random| {
        let (name, bytes) = random.choice(&seeds).unwrap();
        let mut bytes = damage(bytes, random);
        if *name == "unpacked.3mf" {
            bytes = threemf(&String::from_utf8_lossy(&bytes), r#"<item objectid="1"/>"#);
        }
        let Ok(model) = Model::from_bytes(&bytes, folder.path().join(name)) else { return false };
        assert!(model.area().is_finite());
        let styles = random.choose_multiple(StyleName::ALL.iter().copied(), 2);
        let options = Options { styles, triangles: Some(random.u32(1..40)), ..Options::default() };
        model.import(&options, |_| {}).inspect(|imported| _ = Mesh::from_bytes(&imported.bytes).unwrap()).is_ok()
    });
}

#[test]
fn damaged_meshes() {
    let folder = common::painted::folder();
    let mut models = common::painted::every_format();
    models.extend([("ring.obj", Shape::ring(6, 4).obj().into()), ("brick.obj", Shape::brick().obj().into())]);
    let mut seeds = Vec::new();
    for (name, bytes) in models {
        let model = Model::from_bytes(&bytes, folder.path().join(name)).unwrap();
        for styles in StyleName::ALL.chunks(2).chain([StyleName::ALL]) {
            let options = Options { styles: styles.into(), board: Board::BluePill, ..Options::default() };
            seeds.push(model.import(&options, |_| {}).unwrap().bytes);
        }
    }
    fuzz(|random| {
        let mut bytes = random.choice(&seeds).unwrap().clone();
        if random.u8(..4) == 0 {
            bytes = damage(&bytes, random);
        } else {
            // Most edits change the length, and are refused for that alone. These keep it, and so get drawn.
            for _ in 0..random.usize(1..12) {
                let at = random.usize(3..bytes.len().min(1000) / 2) * 2;
                let words = [0, 1, 2, 0x7fff, 0x8000, 0x8080, 0xffff, random.u16(..)];
                bytes[at..at + 2].copy_from_slice(&random.choice(words).unwrap().to_le_bytes());
            }
        }
        let Ok(mesh) = Mesh::from_bytes(&bytes) else { return false };
        let inside =
            Camera::perspective(Angle::degrees(random.i32(10..150))).at(Vec3::from([0.0, 0.0, random.f32() * 3.0]));
        let camera = if random.bool() { inside } else { screen::from_the_front() };
        let rotation = Quat::from_rotation_x(Angle::degrees(random.i32(0..360)))
            * Quat::from_rotation_y(Angle::degrees(random.i32(0..360)));
        for &style in StyleName::ALL {
            screen::draw::<Rgb565>(&mesh, style, &camera, rotation);
            screen::draw::<BinaryColor>(&mesh, style, &camera, rotation);
        }
        true
    });
}
