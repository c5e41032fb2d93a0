//! Lines stay whole and steady while things turn.

use crate::support::{
    Lines, Look, Screen, Stage, Thing,
    gallery::{SQUARE, WHITE},
    turned,
};
use embedded_graphics::{pixelcolor::BinaryColor, prelude::*, primitives::Rectangle};
use mote3d::{BackEdges, Mesh, vec3};
use std::collections::HashSet;

const PEN: Lines = Lines::of(WHITE);

fn lit_pixels(things: &[Thing<'_>]) -> HashSet<Point> {
    let picture: Screen<BinaryColor> = Stage { size: Size::new(128, 64), ..Stage::new(things) }.draw();
    picture.points().filter(|&at| picture.get(at) == Some(BinaryColor::On)).collect()
}

fn turning(mesh: Mesh<'_>, look: Look, frame: i32) -> Thing<'_> {
    Thing::new(mesh, look).scaled(0.7).rotated(turned(7 * frame, 2 * frame, 3 * frame))
}

/// How many groups of touching pixels there are.
fn islands(mut pixels: HashSet<Point>) -> usize {
    let mut count = 0;
    while let Some(&seed) = pixels.iter().next() {
        let mut shore = vec![seed];
        while let Some(pixel) = shore.pop() {
            shore.extend(Rectangle::with_center(pixel, Size::new(3, 3)).points().filter(|next| pixels.remove(next)));
        }
        count += 1;
    }
    count
}

/// On a cube, the edges that show are just those with a face turned to the camera.
#[test]
fn a_cube_never_hides_a_pixel_of_its_front_edges() {
    for (frame, width) in (0..360).flat_map(|frame| [(frame, 1.0), (frame, 3.0)]) {
        let lines = Lines { width, outline: frame % 2 == 0, back: Some(BackEdges::Hidden), ..PEN };
        let [solid, wire] =
            [Look::hidden_line(lines), Look::wire(lines)].map(|look| lit_pixels(&[turning(Mesh::CUBE, look, frame)]));
        let wrong = Vec::from_iter(solid.symmetric_difference(&wire));
        assert!(wrong.is_empty() && wire.len() > 80, "{wrong:?} in frame {frame}");
    }
}

/// A gap is a pixel where the background meets the inside of a shape with no line between them. One can still open
/// where several faces in a row are edge-on within one pixel.
#[test]
fn under_one_pixel_in_a_thousand_of_a_silhouette_is_a_gap() {
    let shapes = [(Mesh::CUBE, 0.7), (Mesh::SPHERE, 1.2), (Mesh::CYLINDER, 0.8), (Mesh::CONE, 0.8), (Mesh::TORUS, 1.2)];
    for ((mesh, scale), outline) in shapes.into_iter().flat_map(|shape| [(shape, true), (shape, false)]) {
        let (mut gaps, mut length) = (0, 0);
        for frame in 0..120 {
            let looks = [Look::unlit(WHITE), Look::hidden_line(Lines { outline, ..PEN })];
            let [inside, lines] = looks.map(|look| lit_pixels(&[turning(mesh, look, frame).scaled(scale)]));
            for &at in &inside {
                let beside = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|step| at + Point::from(step));
                let mut outside = beside.iter().filter(|next| !inside.contains(next)).peekable();
                length += usize::from(outside.peek().is_some());
                gaps += usize::from(!lines.contains(&at) && outside.any(|next| !lines.contains(next)));
            }
        }
        assert!(1000 * gaps < length, "{gaps} gaps in {length} pixels, with {} faces", mesh.triangles().len());
    }
}

#[test]
fn a_line_has_no_gaps_even_when_it_is_cut() {
    let rod = const { Mesh::new(SQUARE.positions()).with_edges(&[[0, 2]]) };
    for (frame, scale) in (0..180).flat_map(|frame| [0.02, 0.3, 2.0, 50.0].map(|scale| (frame, scale))) {
        let rod = turning(rod, Look::wire(PEN), frame).scaled(scale).at(vec3!(0.3, 0.2, 0));
        assert_eq!(islands(lit_pixels(&[rod])), 1, "frame {frame} at scale {scale}");
    }
}

#[test]
fn a_line_is_the_same_however_its_ends_are_numbered() {
    let (start, end) = (SQUARE.positions()[0], SQUARE.positions()[2]);
    let (plain, scattered) = ([start, end], [start, start, end, start]);
    let rods = [Mesh::new(&plain).with_edges(&[[0, 1]]), Mesh::new(&scattered).with_edges(&[[3, 2]])];
    for (frame, scale) in (0..60).flat_map(|frame| [0.03, 0.1, 0.5].map(|scale| (frame, scale))) {
        let [plain, scattered] = rods.map(|rod| lit_pixels(&[turning(rod, Look::wire(PEN), frame).scaled(scale)]));
        assert_eq!(plain, scattered, "frame {frame} at scale {scale}");
    }
}

#[test]
fn an_object_wholly_behind_another_never_shows_through() {
    let hidden_line = Look::hidden_line(PEN);
    for frame in 0..120 {
        let shell = turning(Mesh::CUBE, hidden_line, frame);
        let inside = turning(Mesh::TORUS, hidden_line, 2 * frame).scaled(0.5);
        assert_eq!(lit_pixels(&[inside, shell]), lit_pixels(&[shell]), "frame {frame}");
    }
}
