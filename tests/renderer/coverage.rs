//! Which pixels a shape takes, as pictures. The mock display also fails on any pixel drawn twice.

use crate::support::gallery::SQUARE;
use embedded_graphics::{
    image::{Image, ImageRaw},
    mock_display::MockDisplay,
    mono_font::{MonoTextStyle, ascii::FONT_4X6},
    pixelcolor::{BinaryColor, Rgb888},
    prelude::*,
    primitives::Rectangle,
    text::Text,
};
use mote3d::{
    Angle, BackEdges, Camera, Color, Label, Mesh, Object, PanelColor, Pose, Position, Renderer, Scene, Style, Texture,
    Vec3, fixed, position, uv, vec3,
};

const ON: Color = Color::WHITE;

/// On an 8 × 8 screen in the corner of the display, so that a pixel beyond its right or bottom would show.
fn drawn<C: PanelColor>(scene: &Scene<'_, C>) -> MockDisplay<C> {
    let mut display = MockDisplay::new();
    let screen = Rectangle::new(Point::zero(), Size::new(8, 8));
    let Ok(()) = Renderer::new().draw_over(scene, &mut display.cropped(&screen));
    display
}

/// Points in pixels from the top left of the screen, as [`flat_view`] shows them.
fn places<const N: usize>(pixels: [(f32, f32); N]) -> [Position; N] {
    pixels.map(|(x, y)| Position::new(Vec3::new(x - 4.0, 4.0 - y, 0) / 8))
}

fn flat_view<C: PanelColor>(mesh: Mesh<'_>, style: Style<C>) -> MockDisplay<C> {
    drawn(&Scene::new(&Camera::orthographic(1), &[Object::new(&mesh, style)]))
}

fn triangle(corners: [(f32, f32); 3]) -> MockDisplay<BinaryColor> {
    flat_view(Mesh::new(&places(corners)).with_triangles(&[[0, 1, 2]]), Style::unlit(ON))
}

fn line(ends: [(f32, f32); 2], style: Style<BinaryColor>) -> MockDisplay<BinaryColor> {
    flat_view(Mesh::new(&places(ends)).with_edges(&[[0, 1]]), style)
}

#[test]
fn centres_on_a_top_or_left_edge_are_filled() {
    triangle([(0.5, 0.5), (0.5, 4.5), (4.5, 0.5)]).assert_pattern(&[
        "####", //
        "### ", //
        "##  ", //
        "#   ", //
    ]);
}

#[test]
fn centres_on_a_bottom_or_right_edge_are_not() {
    triangle([(4.5, 0.5), (0.5, 4.5), (4.5, 4.5)]).assert_pattern(&[
        "    ", //
        "   #", //
        "  ##", //
        " ###", //
    ]);
}

#[test]
fn a_sixteenth_of_a_pixel_counts() {
    triangle([(0.5625, 0.5), (0.5625, 4.5), (4.5625, 0.5)]).assert_pattern(&[
        " ####", //
        " ### ", //
        " ##  ", //
        " #   ", //
    ]);
}

#[test]
fn a_clockwise_triangle_or_one_between_centres_draws_nothing() {
    triangle([(0.5, 0.5), (4.5, 0.5), (0.5, 4.5)]).assert_pattern(&[]);
    triangle([(0.6, 0.0), (0.6, 8.0), (1.4, 0.0)]).assert_pattern(&[]);
}

#[test]
fn a_fan_shares_out_the_centres_on_its_spokes() {
    let positions = places([(2.5, 2.5), (0.5, 0.5), (0.5, 4.5), (4.5, 4.5), (4.5, 0.5)]);
    let colors = [Rgb888::RED, Rgb888::GREEN, Rgb888::BLUE, Rgb888::YELLOW].map(Color::from);
    let fan = Mesh::new(&positions).with_triangles(&[[0, 1, 2], [0, 2, 3], [0, 3, 4], [0, 4, 1]]);
    flat_view::<Rgb888>(fan.with_face_colors(&colors), Style::unlit(ON)).assert_pattern(&[
        "YYYY", //
        "RYYB", //
        "RRBB", //
        "RGGB", //
    ]);
}

#[test]
fn a_triangle_stops_at_every_edge_of_the_screen() {
    triangle([(-6.0, 3.0), (5.0, 14.0), (11.0, -3.0)]).assert_pattern(&[
        " #######", //
        "########", //
        "########", //
        "########", //
        "########", //
        "########", //
        "########", //
        "####### ", //
    ]);
}

#[test]
fn a_floor_that_runs_behind_the_camera_is_cut_there() {
    // Its sides are at 45° on the screen, and its far end is a pixel below the horizon.
    let corners = [position!(-0.25, 0, 2), position!(0.25, 0, 2), position!(0.25, 0, -1), position!(-0.25, 0, -1)];
    let floor = Mesh::new(&corners).with_triangles(&[[0, 1, 2], [0, 2, 3]]);
    let camera = Camera::perspective(Angle::degrees(90)).at(vec3!(0, 0.28, 0));
    drawn::<BinaryColor>(&Scene::new(&camera, &[Object::new(&floor, Style::unlit(ON))])).assert_pattern(&[
        "        ", //
        "        ", //
        "        ", //
        "        ", //
        "        ", //
        "   ##   ", //
        "  ####  ", //
        " ###### ", //
    ]);
}

#[test]
fn a_line_that_runs_behind_the_camera_does_not_come_back_upside_down() {
    let rail = const { Mesh::new(&[position!(0.5, -0.5, 2), position!(0.5, -0.5, -1.5)]).with_edges(&[[0, 1]]) };
    let camera = Camera::perspective(Angle::degrees(90));
    drawn::<BinaryColor>(&Scene::new(&camera, &[Object::new(&rail, Style::wire(ON))])).assert_pattern(&[
        "        ", //
        "        ", //
        "        ", //
        "        ", //
        "        ", //
        "     #  ", //
        "      # ", //
        "       #", //
    ]);
}

#[test]
fn a_line_is_the_same_from_either_end() {
    for ends in [[(0.5, 0.5), (7.5, 2.5)], [(7.5, 2.5), (0.5, 0.5)]] {
        line(ends, Style::wire(ON)).assert_pattern(&[
            "##      ", //
            "  ####  ", //
            "      ##", //
        ]);
    }
}

#[test]
fn a_steep_line_has_one_pixel_in_each_row_of_the_screen() {
    line([(3.4, -1.5), (0.4, 10.5)], Style::wire(ON)).assert_pattern(&[
        "  #", //
        "  #", //
        "  #", //
        "  #", //
        " # ", //
        " # ", //
        " # ", //
        " # ", //
    ]);
}

#[test]
fn a_wide_line_has_round_ends() {
    line([(3.0, 2.0), (5.0, 2.0)], Style::wire(ON).with_line_width(4)).assert_pattern(&[
        "  #### ", //
        " ######", //
        " ######", //
        "  #### ", //
    ]);
}

#[test]
fn a_level_or_upright_line_is_exactly_its_width_wherever_it_lies() {
    for (width, sixteenths) in (2..6).flat_map(|width| (0..16).map(move |sixteenths| (width, sixteenths))) {
        let at = 3.5 + sixteenths as f32 / 16.0;
        for [from, to] in [[-2.0, 10.0], [10.0, -2.0]] {
            let area = |ends| line(ends, Style::wire(ON).with_line_width(width)).affected_area().size;
            assert_eq!(area([(from, at), (to, at)]), Size::new(8, width as u32), "{width} wide at y = {at}");
            assert_eq!(area([(at, from), (at, to)]), Size::new(width as u32, 8), "{width} wide at x = {at}");
        }
    }
}

#[test]
fn on_one_bit_a_faint_line_is_dotted() {
    let faint = |opacity: f32| line([(0.5, 0.5), (7.5, 0.5)], Style::wire(ON).with_opacity(opacity));
    faint(0.5).assert_pattern(&["# # # # "]);
    faint(0.2).assert_pattern(&["#   #   "]);
    faint(0.0).assert_pattern(&[]);
}

#[test]
fn on_one_bit_a_dimmed_back_edge_is_dotted() {
    let corners = places([(0.5, 0.5), (7.5, 0.5), (7.5, 7.5)]);
    let away = Mesh::new(&corners).with_triangles(&[[0, 1, 2]]).with_edges(&[[0, 1]]);
    let away = away.with_edge_faces(const { &[mote3d::EdgeFaces::border(0)] });
    let style = Style::<BinaryColor>::wire(ON).with_back_edges(BackEdges::Dimmed(fixed!(0.4)));
    flat_view(away, style).assert_pattern(&["# # # # "]);
}

#[test]
fn dots_are_square_or_round() {
    let dot = |style: Style<BinaryColor>| flat_view(Mesh::new(&places([(2.5, 2.5)])), style);
    dot(Style::points(ON)).assert_pattern(&["   ", "   ", "  #"]);
    dot(Style::points(ON).with_square_dots(3)).assert_pattern(&["    ", " ###", " ###", " ###"]);
    dot(Style::points(ON).with_round_dots(5)).assert_pattern(&[
        " ### ", //
        "#####", //
        "#####", //
        "#####", //
        " ### ", //
    ]);
}

/// A screen-high black wall over the right half of the screen.
fn wall() -> Object<'static, BinaryColor> {
    Object::new(&SQUARE, Style::unlit(Color::BLACK)).with_pose(Pose::at(vec3!(0.5, 0, 0.2)).scaled(0.5))
}

#[test]
fn a_hidden_line_is_left_out_or_dotted() {
    let ends = places([(0.5, 0.5), (7.5, 0.5)]);
    let rail = Mesh::new(&ends).with_edges(&[[0, 1]]);
    for (style, top_row) in [(Style::wire(ON), "####...."), (Style::wire(ON).with_hidden_dotted(), "#####...")] {
        let mut pattern = ["    ...."; 8];
        pattern[0] = top_row;
        drawn(&Scene::new(&Camera::orthographic(1), &[Object::new(&rail, style), wall()])).assert_pattern(&pattern);
    }
}

#[test]
fn a_surface_hides_a_label_pixel_by_pixel() {
    let ring = ImageRaw::<BinaryColor>::new(&[0b1111_1100, 0b1000_0100, 0b1111_1100], 6);
    let image = Image::new(&ring, Point::zero());
    let behind = Label::at(vec3!(-0.3, 0.45, -0.5), &image).with_transparent(BinaryColor::Off);
    let in_front = Label::at(vec3!(-0.3, -0.05, 0.5), &image).with_transparent(BinaryColor::Off);
    drawn(&Scene::new(&Camera::orthographic(1), &[wall()]).with_labels(&[behind, in_front])).assert_pattern(&[
        " ###....", //
        " #  ....", //
        " ###....", //
        "    ....", //
        " ######.", //
        " #  ..#.", //
        " ######.", //
        "    ....", //
    ]);
}

#[test]
fn text_on_the_screen_is_as_embedded_graphics_draws_it() {
    let text = Text::new("3D", Point::new(0, 5), MonoTextStyle::new(&FONT_4X6, Rgb888::CYAN));
    let mut wanted = MockDisplay::new();
    let Ok(_) = text.draw(&mut wanted);
    drawn(&Scene::new(&Camera::orthographic(1), &[]).with_labels(&[Label::on_screen(&text)])).assert_eq(&wanted);
}

#[test]
fn a_texture_starts_at_the_top_left_and_repeats() {
    let texture = Texture::rgb565(2, 2, &[0xF800, 0x07E0, 0x001F, 0xFFFF]).unwrap().with_transparent(Color::WHITE);
    let corners = places([(0.0, 4.0), (8.0, 4.0), (8.0, 0.0), (0.0, 0.0)]);
    let uvs = [uv!(-1, 1), uv!(1, 1), uv!(1, 0), uv!(-1, 0)];
    let banner = Mesh::new(&corners).with_triangles(SQUARE.triangles()).with_uvs(&uvs).with_texture(texture);
    flat_view::<Rgb888>(banner, Style::textured_unlit()).assert_pattern(&[
        "RRGGRRGG", //
        "RRGGRRGG", //
        "BB  BB  ", //
        "BB  BB  ", //
    ]);
}
