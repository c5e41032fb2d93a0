//! The gallery, `demo` and `view`, run as a user runs them where there is no display.

use image::RgbImage;
use mote3d_boards::{Panel, StyleName};
use std::{
    fs,
    io::Write,
    process::{Command, Output, Stdio},
};
use tempfile::{TempDir, tempdir};

/// A plate, six times as wide as it is high.
const PLATE: &str = "v -3 0 -1\nv 3 0 -1\nv 3 0 1\nv -3 0 1\nv -3 1 -1\nv 3 1 -1\nv 3 1 1\nv -3 1 1\n\
    f 1 2 3 4\nf 8 7 6 5\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("plate.obj"), PLATE).unwrap();
        Self(folder)
    }

    fn run(&self, arguments: &str, input: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mote3d"));
        command.args(arguments.split_whitespace()).current_dir(&self.0).env_remove("DISPLAY");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap()
    }

    fn png(&self, arguments: &str, input: &str) -> RgbImage {
        let output = self.run(&format!("{arguments} --png out.png"), input);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        image::open(self.0.path().join("out.png")).unwrap().into_rgb8()
    }

    fn error(&self, arguments: &str) -> String {
        let output = self.run(arguments, "");
        assert!(matches!(output.status.code(), Some(1 | 2)) && output.stdout.is_empty(), "{arguments}");
        String::from_utf8(output.stderr).unwrap()
    }
}

#[test]
fn a_mistyped_name_lists_the_valid_ones() {
    let cases = [
        ("demo cueb", mote3d_demos::NAMES),
        ("--panel oled", Panel::NAMES),
        ("view plate.obj --style x", StyleName::NAMES),
    ];
    for (arguments, names) in cases {
        assert!(Folder::new().error(arguments).contains(&names.join(", ")), "{arguments}");
    }
}

#[test]
fn bad_input_is_named() {
    let folder = Folder::new();
    fs::write(folder.0.path().join("cut.m3d"), "M3").unwrap();
    assert!(folder.error("view gone.stl").contains("gone.stl"));
    assert!(folder.error("view cut.m3d").contains("cut.m3d"));
    assert!(folder.error("--size 0x9").contains("from 1 to 1024"));
    assert!(folder.error("--png gone/out.png").contains("cannot write \"gone/out.png\""));
    assert!(folder.error("demo attitude --axes x,-x").contains("right angles"));
}

#[test]
fn a_picture_never_replaces_the_model_s_texture() {
    let folder = Folder::new();
    let path = |name| folder.0.path().join(name);
    fs::write(path("tile.obj"), "mtllib tile.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1").unwrap();
    fs::write(path("tile.mtl"), "newmtl a\nmap_Kd tile.png").unwrap();
    RgbImage::new(2, 2).save(path("tile.png")).unwrap();
    assert!(folder.error("view tile.obj --png ./tile.png").contains("the model is read from it"));
    assert_eq!(image::image_dimensions(path("tile.png")).unwrap(), (2, 2));
}

#[test]
fn a_png_has_the_size_and_the_colours_of_its_panel() {
    let folder = Folder::new();
    for &panel in Panel::ALL {
        let image = folder.png(&format!("demo testcard --panel {panel}"), "");
        assert_eq!(image.dimensions(), (panel.size().0.into(), panel.size().1.into()));
        // Five bits of blue give 32 levels.
        let blues: std::collections::BTreeSet<_> =
            folder.png(&format!("demo model --panel {panel}"), "").pixels().map(|pixel| pixel[2]).collect();
        let is_level = |&blue: &u8| (f64::from(blue) * 31.0 / 255.0).round() * 255.0 / 31.0 - f64::from(blue);
        assert!(blues.iter().all(|blue| is_level(blue).abs() <= 0.5));
        assert_eq!(blues.len() == 2, panel.is_monochrome());
    }
}

#[test]
fn view_draws_an_outline_on_one_bit_and_smooth_shading_in_colour() {
    let folder = Folder::new();
    for (panel, default, other) in [("ssd1306", "outline", "flat"), ("st7789", "smooth", "outline")] {
        let picture = |style: &str| folder.png(&format!("view plate.obj --panel {panel} {style}"), "");
        assert!(
            picture("") == picture(&format!("--style {default}"))
                && picture("") != picture(&format!("--style {other}"))
        );
    }
}

#[test]
fn view_fills_a_wide_panel_with_a_wide_model_and_never_cuts_it() {
    let (folder, mut widest) = (Folder::new(), 0);
    for frame in (0..180).step_by(15) {
        let image = folder.png(&format!("view plate.obj --panel ssd1306 --frame {frame}"), "");
        let (columns, rows): (Vec<_>, Vec<_>) =
            image.enumerate_pixels().filter(|(.., on)| on[0] > 0).map(|(x, y, _)| (x, y)).unzip();
        assert!(columns.iter().all(|x| (1..127).contains(x)) && rows.iter().all(|y| (1..63).contains(y)));
        widest = widest.max(columns.iter().max().unwrap() - columns.iter().min().unwrap());
    }
    assert!(widest > 85, "{widest}");
}

#[test]
fn a_converted_mesh_looks_like_its_model() {
    let folder = Folder::new();
    for options in ["--panel st7789", "--panel ssd1306", "--panel ssd1306 --style wire"] {
        assert!(folder.run(&format!("convert plate.obj -o plate.m3d {options}"), "").status.success());
        assert!(
            folder.png(&format!("view plate.m3d {options}"), "")
                == folder.png(&format!("view plate.obj {options}"), ""),
            "{options}"
        );
    }
    // The last has only edges, so there is no need to name its style.
    assert!(
        folder.png("view plate.m3d --panel ssd1306", "")
            == folder.png("view plate.obj --panel ssd1306 --style wire", "")
    );
}

#[test]
fn a_gif_lasts_as_long_as_asked_and_holds_every_second_frame() {
    let folder = Folder::new();
    assert!(folder.run("demo cube --panel ssd1306 --frame 7 --seconds 1 --gif out.gif", "").status.success());
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(fs::File::open(folder.0.path().join("out.gif")).unwrap()).unwrap();
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    assert_eq!((frames.len(), frames.iter().map(|frame| frame.delay).sum()), (30, 100));
    let still = folder.png("demo cube --panel ssd1306 --frame 17", "");
    assert!(frames[5].buffer.chunks(4).zip(still.pixels()).all(|(moving, still)| moving[..3] == still.0));
}

/// Elsewhere a window opens whatever the environment says.
#[cfg(target_os = "linux")]
#[test]
fn with_no_display_and_no_terminal_it_prints_one_frame() {
    let output = Folder::new().run("", "");
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && text.lines().count() == 16 && text.contains(|cell| cell > '\u{2800}'));
    assert!(
        text.lines().all(|line| line.chars().filter(|cell| ('\u{2800}'..='\u{28FF}').contains(cell)).count() == 64)
    );
}

#[test]
fn move_is_letters_as_text() {
    let text = String::from_utf8(Folder::new().run("demo move --terminal", "").stdout).unwrap();
    let points = text.lines().enumerate().flat_map(|(y, line)| line.match_indices('o').map(move |(x, _)| (x, y)));
    assert!(points.eq([(11, 11), (28, 11), (13, 13), (26, 13), (13, 26), (26, 26), (11, 28), (28, 28)]));
    assert_eq!(text.matches('_').count(), 40 * 40 - 8);
}

#[test]
fn attitude_follows_angles_and_quaternions_on_standard_input() {
    let folder = Folder::new();
    // The readout is in the top left corner.
    let readout = |options: &str, input| {
        image::imageops::crop_imm(&folder.png(&format!("demo attitude {options}"), input), 0, 0, 48, 48).to_image()
    };
    let nose_up = readout("", "0 30 0\n");
    assert!(nose_up != readout("", "30 0 0\n") && nose_up != readout("", ""));
    assert!(nose_up == readout("", "\u{feff}9 9 9\r\nbooting\r\nRoll: 0.0, Pitch: 30.0, Yaw: 0.0\r\n"));
    // The sine and cosine of 15° are 0.2588 and 0.9659.
    assert!(nose_up == readout("", "0.9659 0 -0.2588 0"));
    assert!(nose_up == readout("--axes y,z", "0.9659 0.2588 0 0"));
    assert!(nose_up == readout("--axes x,-z --ned", "0.9659 0 0.2588 0"));
    let output = folder.run("demo attitude --png out.png", "1 NaN 3\n");
    assert_eq!(output.stderr, b"warning: input line 1 does not hold 3 or 4 finite numbers\n");
}
