//! One stage for each style and option. Each is compared with the reference and drawn through every way out.

use super::{Dots, Lamp, Lens, Lines, Look, Stage, Surface, Tag, Thing, turned};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use mote3d::{BackEdges, Color, Mat4, Mesh, Pose, Texture, Uv, Vec3, fixed, mesh, or_compile_error, uv, vec3};

pub const WHITE: Color = Color::WHITE;
pub const AMBER: Color = Color::hex(0xFFB020);
pub const TEAL: Color = Color::hex(0x20D0C0);
pub const ROSE: Color = Color::hex(0xF04080);
pub const NIGHT: Color = Color::hex(0x102040);

/// From −1 to 1 along x and y, facing +z.
pub const SQUARE: Mesh =
    mesh! { positions: [(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)], polygons: [[0, 1, 2, 3]] };

/// From −1 to 1 along x and z, facing up.
pub const FLOOR: Mesh = mesh! { positions: [(-1, 0, 1), (1, 0, 1), (1, 0, -1), (-1, 0, -1)], polygons: [[0, 1, 2, 3]] };

const fn assorted<const N: usize>() -> [Color; N] {
    let (mut colors, mut at) = ([WHITE; N], 0);
    while at < N {
        colors[at] = Color::hex((at as u32 + 1).wrapping_mul(0x9E37_79B9) >> 8 | 0x40_00_00);
        at += 1;
    }
    colors
}

const CORNER_COLORED: Mesh = Mesh::CUBE.with_vertex_colors(&assorted::<8>());
const FACE_COLORED: Mesh = Mesh::SPHERE.with_face_colors(&assorted::<288>());

/// 8 × 4 texels, all different, so that a flip or a shift shows.
const TEXELS: [u16; 32] = {
    let (mut texels, mut at) = ([0; 32], 0);
    while at < 32 {
        texels[at] = (at as u16 + 1).wrapping_mul(0x9E37) | 0x4000;
        at += 1;
    }
    texels
};
const MOSAIC: Texture = or_compile_error!(Texture::rgb565(8, 4, &TEXELS));
const TILES: Texture =
    or_compile_error!(Texture::indexed(2, 4, &[0, 1, 2, 0, 1, 3, 3, 2], &[0xFFFF, 0xF800, 0x07E0, 0xF81F]));
const REPEATED: [Uv; 4] = [uv!(-1.5, 2), uv!(2.5, 2), uv!(2.5, -1), uv!(-1.5, -1)];

fn cube(look: Look) -> Thing<'static> {
    Thing::new(Mesh::CUBE, look).rotated(turned(11, 27, 34)).scaled(0.7)
}

fn torus(look: Look) -> Thing<'static> {
    Thing::new(Mesh::TORUS, look).rotated(turned(17, 48, 5)).scaled(1.2)
}

fn sphere(look: Look) -> Thing<'static> {
    Thing::new(Mesh::SPHERE, look).rotated(turned(20, 15, 7))
}

fn cloud(dots: Dots) -> Thing<'static> {
    Thing { mesh: Mesh::POINT_SPHERE, ..sphere(Look::points(dots)) }
}

/// Two objects that pass through each other.
fn pair(first: Look, second: Look) -> Stage<'static> {
    Stage::new([torus(first).at(vec3!(0.3, 0, 0)), cube(second).scaled(0.55).at(vec3!(-0.5, 0.1, 0.2))])
}

fn large(thing: Thing<'static>) -> Stage<'static> {
    Stage { size: Size::new(150, 131), ..Stage::new([thing]) }
}

fn lamp(towards: Vec3, strength: f32, follows_camera: bool) -> Lamp {
    Lamp { towards, strength, follows_camera }
}

fn tag(anchor: Option<Vec3>, corner: (i32, i32), color: Color) -> Tag {
    Tag { anchor, area: Rectangle::new(corner.into(), Size::new(23, 9)), color }
}

/// Defines each stage, and a macro that makes a test of each from a function that takes one.
macro_rules! gallery {
    ($($name:ident: $stage:expr;)*) => {
        $(pub fn $name() -> Stage<'static> { $stage })*

        macro_rules! test_each_stage {
            ($check:path) => {$(
                #[test]
                fn $name() {
                    $check(&crate::support::gallery::$name());
                }
            )*};
        }
        pub(crate) use test_each_stage;
    };
}

const PEN: Lines = Lines::of(WHITE);
const OUTLINE: Lines = Lines { outline: true, ..PEN };

gallery! {
    points: Stage::new([cloud(Dots::of(AMBER))]);
    square_dots: large(cloud(Dots { size: Some(3.0), ..Dots::of(TEAL) }));
    round_dots: Stage::new([cube(Look::points(Dots { size: Some(8.5), round: true, ..Dots::of(TEAL) }))]);
    antialiased_dots: Stage::new([cube(Look {
        antialiased: true,
        ..Look::points(Dots { size: Some(7.0), round: true, ..Dots::of(WHITE) })
    })]);
    dots_shrinking_with_depth:
        Stage::new([cube(Look::points(Dots { size: Some(12.0), round: true, far: Some((3.0, 1.0)), color: WHITE }))]);
    colored_dots:
        Stage::new([Thing { mesh: CORNER_COLORED, ..cube(Look::points(Dots { size: Some(24.0), ..Dots::of(WHITE) })) }]);

    wire: Stage::new([torus(Look::wire(Lines::of(TEAL)))]);
    wire_round_bare_triangles: Stage::new([Thing {
        mesh: Mesh::new(Mesh::CUBE.positions()).with_triangles(Mesh::CUBE.triangles()),
        ..cube(Look::wire(PEN))
    }]);
    wire_beyond_the_screen: Stage::new([torus(Look::wire(PEN)).scaled(3.5)]);
    wires_in_depth_order: pair(Look::wire(Lines::of(TEAL)), Look::wire(Lines { width: 3.0, ..Lines::of(ROSE) }));
    colored_wire: Stage::new([Thing { mesh: CORNER_COLORED, ..cube(Look::wire(PEN)) }]);
    wide_lines: Stage::new([cube(Look::wire(Lines { width: 4.5, ..Lines::of(AMBER) }))]);
    antialiased_lines: Stage {
        background: NIGHT,
        ..Stage::new([cube(Look { antialiased: true, ..Look::wire(Lines { width: 2.5, ..PEN }) })])
    };
    back_edges_hidden: Stage::new([sphere(Look::wire(Lines { back: Some(BackEdges::Hidden), ..PEN }))]);
    back_edges_dimmed: large(cube(Look::wire(Lines { back: Some(BackEdges::Dimmed(fixed!(0.4))), width: 2.0, ..PEN })));
    wire_with_dots: Stage::new([cube(Look {
        dots: Some(Dots { size: Some(5.0), round: true, ..Dots::of(ROSE) }),
        ..Look::wire(PEN)
    })]);

    hidden_line: large(torus(Look::hidden_line(PEN)));
    hidden_line_between_objects: pair(Look::hidden_line(PEN), Look::hidden_line(Lines::of(AMBER)));
    hidden_line_wide: large(sphere(Look::hidden_line(Lines { width: 3.0, ..PEN })));
    hidden_line_dotted: large(cube(Look::hidden_line(Lines { dotted: true, width: 2.0, ..PEN })));
    outline: large(torus(Look::hidden_line(OUTLINE)));
    outline_with_creases: large(Thing { mesh: Mesh::CYLINDER, ..cube(Look::hidden_line(OUTLINE)) });
    outline_with_back_edges: Stage::new([cube(Look::wire(Lines { back: Some(BackEdges::Shown), ..OUTLINE }))]);
    outline_of_what_is_mostly_behind:
        large(cube(Look::wire(Lines { width: 4.0, ..OUTLINE })).stretched(vec3!(0.4, 0.3, 3)).rotated(turned(5, 2, 3)).at(vec3!(0.6, -0.5, 3.2)));
    outline_over_shading: large(torus(Look { lines: Some(OUTLINE), ..Look::smooth(TEAL) }));
    edges_over_faces: large(sphere(Look { lines: Some(Lines::of(Color::BLACK)), ..Look::flat(WHITE) }));
    points_on_faces: Stage::new([sphere(Look { dots: Some(Dots::of(WHITE)), ..Look::flat(ROSE) })]);

    unlit: pair(Look::unlit(AMBER), Look::unlit(TEAL));
    flat: Stage { background: NIGHT, ..Stage::new([torus(Look::flat(AMBER))]) };
    flat_and_convex: Stage::new([cube(Look::flat(TEAL))]);
    flat_without_stored_normals: Stage::new([Thing {
        mesh: Mesh::new(Mesh::TORUS.positions()).with_triangles(Mesh::TORUS.triangles()),
        ..torus(Look::smooth(WHITE))
    }]);
    smooth: pair(Look::smooth(AMBER), Look::smooth(TEAL));
    smooth_and_convex: Stage { background: WHITE, ..Stage::new([sphere(Look::smooth(ROSE))]) };
    two_sided: Stage::new([-40, 150].map(|yaw| Thing::new(SQUARE.two_sided(), Look::flat(WHITE)).rotated(turned(9, 20, yaw))));
    inside_a_two_sided_sphere: Stage::new([Thing::new(Mesh::SPHERE.two_sided(), Look::smooth(TEAL)).scaled(4)]);
    face_colors: Stage::new([Thing { mesh: FACE_COLORED, ..sphere(Look::flat(WHITE)) }]);
    face_colors_smooth_and_tinted: Stage::new([Thing { mesh: FACE_COLORED, ..sphere(Look::smooth(AMBER)) }]);
    vertex_colors_unlit: Stage::new([Thing { mesh: CORNER_COLORED, ..cube(Look::unlit(WHITE)) }]);
    vertex_colors_flat: Stage::new([Thing { mesh: CORNER_COLORED, ..cube(Look::flat(WHITE)) }]);
    vertex_colors_smooth: Stage::new([Thing { mesh: CORNER_COLORED, ..cube(Look::smooth(AMBER)) }]);
    four_lights: Stage {
        lighting: Some((0.05, vec![
            lamp(vec3!(0, 1, 0), 0.6, false),
            lamp(vec3!(-3, 0, 1), 0.4, true),
            lamp(vec3!(1, -1, 0), 0.3, false),
            lamp(vec3!(0, 0, 9), 0.2, true),
        ])),
        ..pair(Look::smooth(WHITE), Look::flat(WHITE)).seen_from(vec3!(2, 1.5, -2), Vec3::ZERO)
    };
    ambient_alone: Stage { lighting: Some((0.6, vec![])), ..Stage::new([sphere(Look::smooth(WHITE))]) };
    specular: pair(Look { specular: 0.9, ..Look::smooth(ROSE) }, Look { specular: 0.5, ..Look::flat(TEAL) });
    specular_against_the_light: Stage {
        lighting: Some((0.3, vec![lamp(vec3!(0, 0, -0.5), 0.8, false)])),
        ..Stage::new([sphere(Look { specular: 1.0, ..Look::smooth(ROSE) })])
    };
    dithered: Stage::new([sphere(Look { dithered: true, ..Look::smooth(AMBER) })]);
    fog: Stage { fog: Some((2.4, 3.8)), background: NIGHT, ..pair(Look::smooth(AMBER), Look::unlit(WHITE)) };
    depth_cued_wire: Stage { fog: Some((2.5, 4.0)), ..Stage::new([torus(Look::wire(PEN))]) };
    antialiased_in_fog: Stage {
        fog: Some((2.0, 4.0)),
        ..Stage::new([cube(Look { antialiased: true, ..Look::wire(Lines { width: 3.0, ..PEN }) })])
    };

    translucent_convex: Stage::new([Thing { mesh: CORNER_COLORED, ..cube(Look::unlit(WHITE).with_opacity(0.6)) }]);
    translucent_torus: Stage::new([torus(Look::smooth(TEAL).with_opacity(0.5))]);
    translucent_through_opaque: pair(Look::smooth(AMBER), Look::flat(TEAL).with_opacity(0.4));
    translucent_far_to_near: Stage::new([(ROSE, 0.6), (TEAL, -0.6), (AMBER, 0.0)].map(|(color, z)| {
        Thing::new(SQUARE, Look::unlit(color).with_opacity(0.7)).scaled(0.7).at(Vec3::new(z * 0.7, z * 0.3, z))
    }));
    translucent_with_edges: Stage::new([cube(Look { lines: Some(PEN), ..Look::flat(ROSE).with_opacity(0.5) })]);
    translucent_in_fog: Stage { fog: Some((0.0, 9.0)), ..pair(Look::flat(AMBER), Look::flat(TEAL).with_opacity(0.5)) };

    texture: large(Thing { mesh: Mesh::CUBE.with_texture(MOSAIC), ..cube(Look::solid(Surface::TexturedUnlit)) });
    texture_lit: large(Thing { mesh: Mesh::SPHERE.with_texture(MOSAIC), ..sphere(Look::solid(Surface::Textured)) });
    texture_repeating_in_perspective: large(
        Thing::new(FLOOR.with_uvs(&REPEATED).with_texture(TILES), Look::solid(Surface::TexturedUnlit)).scaled(4),
    )
    .seen_from(vec3!(1, 1, 3), vec3!(0, 0, 1));
    texture_with_holes: Stage::new([
        Thing {
            mesh: Mesh::CUBE.with_texture(TILES.with_transparent(Color::hex(0xFF00FF))).two_sided(),
            ..cube(Look::solid(Surface::Textured))
        },
        sphere(Look::unlit(AMBER)).scaled(0.5),
    ]);
    texture_translucent: Stage::new([Thing {
        mesh: Mesh::CUBE.with_texture(TILES),
        ..cube(Look::solid(Surface::Textured).with_opacity(0.7))
    }]);
    texture_missing: Stage::new([torus(Look::solid(Surface::Textured))]);
    texture_missing_and_translucent: Stage::new([cube(Look::solid(Surface::Textured).with_opacity(0.4))]);

    stretched: Stage::new([sphere(Look::smooth(WHITE)).stretched(vec3!(1.6, 0.5, 0.9))]);
    mirrored: Stage::new([
        torus(Look::smooth(AMBER)).stretched(vec3!(-1, 1, 1)),
        cube(Look { lines: Some(OUTLINE), ..Look::flat(TEAL) }).stretched(vec3!(0.3, -0.9, 0.4)),
    ]);
    parents: {
        let arm = Pose::at(vec3!(0.4, 0.1, -0.3)).rotated(turned(30, 10, 50)).matrix();
        let shear = Mat4::from_columns(vec3!(-1, 0.3, 0), vec3!(0.4, 0.8, 0), vec3!(0, 0.2, 1.1), vec3!(-0.5, 0, 0));
        Stage::new([
            Thing { parent: Some(arm), ..torus(Look::smooth(AMBER)).scaled(0.8).at(vec3!(0.3, 0, 0)) },
            Thing { parent: Some(arm * shear), ..cube(Look::flat(TEAL)).scaled(0.5).at(vec3!(0.4, 0.2, 0)) },
        ])
    };
    instances: Stage::new(Vec::from_iter((0..60).map(|at| {
        cube(Look::flat(assorted::<7>()[at as usize % 7])).scaled(0.4).at(Vec3::new(at % 10 - 5, at % 3 - 1, 5 - at / 5))
    })));
    orthographic: Stage { lens: Lens::Orthographic(2.5), ..pair(Look::smooth(AMBER), Look::hidden_line(PEN)) }
        .seen_from(vec3!(0.1, 0.1, 0.2), Vec3::ZERO);
    focal_length: Stage { lens: Lens::FocalPixels(64.0), ..pair(Look::flat(ROSE), Look::wire(PEN)) };
    wide_angle: Stage { lens: Lens::Degrees(150.0), eye: vec3!(0.2, 0.1, 0.9), ..Stage::new([torus(Look::flat(TEAL))]) };
    telephoto: Stage { lens: Lens::Degrees(2.0), eye: vec3!(0, 0, 70), ..pair(Look::flat(AMBER), Look::flat(TEAL)) };
    labels: Stage {
        tags: vec![
            tag(Some(vec3!(0.6, 0.3, -0.5)), (0, 0), WHITE),
            tag(Some(vec3!(-0.2, -0.3, 1.2)), (-11, -4), AMBER),
            tag(Some(vec3!(0, 0, 4)), (0, 0), ROSE),
            tag(None, (85, 70), WHITE),
            tag(None, (30, 20), Color::BLACK),
        ],
        ..Stage::new([sphere(Look::flat(TEAL))])
    };
}
