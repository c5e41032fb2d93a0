//! The built-in meshes. The compiler builds them, and only those that a program uses take flash.

use super::{Mesh, MeshBuilder, Position, Uv};
use crate::{Angle, Color, Fixed, Vec3, fixed, or_compile_error, position, uv};

impl Mesh<'static> {
    /// A cube with corners at ±1, and the whole texture on each face. The faces look along +z, −z, +x, −x, +y and
    /// −y, two triangles each. Position `k` has x, y and z positive where bits 0, 1 and 2 of `k` are set.
    pub const CUBE: Self = CUBE.with_corner_uvs(CUBE_UVS.as_flattened()).convex().frozen();

    /// A sphere of radius 1, in 288 triangles, with the texture wrapped round it like a map of the world.
    pub const SPHERE: Self = SPHERE.mesh().with_corner_uvs(&SPHERE_UVS).convex().frozen();

    /// A cylinder of radius 1, from −1 to 1 along y, in 92 triangles.
    pub const CYLINDER: Self = CYLINDER.mesh().convex().frozen();

    /// A cone with a base of radius 1 at y = −1 and its tip at y = 1, in 46 triangles.
    pub const CONE: Self = CONE.mesh().convex().frozen();

    /// A ring round the y axis, of outer radius 1 and with a tube of radius 0.3, in 480 triangles.
    pub const TORUS: Self = TORUS.mesh().frozen();

    /// Lines that make 8 × 8 squares, from −1 to 1 along x and z.
    pub const GRID: Self = Mesh::new(&GRID.0).with_edges(&GRID.1).frozen();

    /// Lines of length 1 from the origin: x in red, y in green and z in blue.
    pub const AXES: Self = Mesh::new(&[
        Position::ZERO,
        position!(1, 0, 0),
        Position::ZERO,
        position!(0, 1, 0),
        Position::ZERO,
        position!(0, 0, 1),
    ])
    .with_edges(&[[0, 1], [2, 3], [4, 5]])
    .with_vertex_colors(
        [[Color::hex(0xFF4040); 2], [Color::hex(0x40FF40); 2], [Color::hex(0x5080FF); 2]].as_flattened(),
    )
    .frozen();

    /// 500 points spread evenly over a sphere of radius 1.
    pub const POINT_SPHERE: Self = Mesh::new(&Position::on_sphere::<500>()).frozen();
}

impl Position {
    /// `N` points spread evenly over a sphere of radius 1, in a spiral from top to bottom.
    pub const fn on_sphere<const N: usize>() -> [Self; N] {
        const GOLDEN_ANGLE: u32 = 1_640_531_527;
        let (mut points, mut index) = ([Self::ZERO; N], 0);
        while index < N {
            let y = Fixed::from_ratio(N as i32 - 2 * index as i32 - 1, N as i32);
            let radius = Fixed(((1 << 32) - y.0 as i64 * y.0 as i64).isqrt() as i32);
            points[index] =
                on_circle(radius, y, Angle((1u32 << 30).wrapping_sub(GOLDEN_ANGLE.wrapping_mul(index as u32))));
            index += 1;
        }
        points
    }
}

const CUBE: Mesh = crate::mesh! {
    positions: [(-1, -1, -1), (1, -1, -1), (-1, 1, -1), (1, 1, -1), (-1, -1, 1), (1, -1, 1), (-1, 1, 1), (1, 1, 1)],
    polygons: [[4, 5, 7, 6], [1, 0, 2, 3], [5, 1, 3, 7], [0, 4, 6, 2], [6, 7, 3, 2], [0, 1, 5, 4]],
};

const CUBE_UVS: [[[Uv; 3]; 2]; 6] = [[[uv!(0, 1), uv!(1, 1), uv!(1, 0)], [uv!(0, 1), uv!(1, 0), uv!(0, 0)]]; 6];

const SPHERE_SEGMENTS: usize = 16;
const SPHERE_BANDS: usize = 10;

const SPHERE: &MeshBuilder<146, 288, 304> = &{
    let (mut profile, mut at) = ([(Fixed::ZERO, Fixed::ZERO); SPHERE_BANDS + 1], 0);
    while at <= SPHERE_BANDS {
        let latitude = Angle::turns(at as i32, 2 * SPHERE_BANDS as i32);
        profile[at] = (latitude.sin(), latitude.cos());
        at += 1;
    }
    lathe(&[&profile], SPHERE_SEGMENTS)
};

const SPHERE_UVS: [[Uv; 3]; 288] = {
    const fn place(segment: usize, band: usize) -> Uv {
        let u = Fixed::from_ratio(segment as i32, SPHERE_SEGMENTS as i32);
        Uv::new(u, Fixed::from_ratio(band as i32, SPHERE_BANDS as i32))
    }
    let (mut uvs, mut face, mut cell) = ([[uv!(0, 0); 3]; 288], 0, 0);
    while cell < SPHERE_SEGMENTS * SPHERE_BANDS {
        let (segment, band) = (cell % SPHERE_SEGMENTS, cell / SPHERE_SEGMENTS);
        if band + 1 < SPHERE_BANDS {
            uvs[face] = [place(segment, band), place(segment, band + 1), place(segment + 1, band + 1)];
            face += 1;
        }
        if band > 0 {
            uvs[face] = [place(segment, band), place(segment + 1, band + 1), place(segment + 1, band)];
            face += 1;
        }
        cell += 1;
    }
    uvs
};

const TOP: (Fixed, Fixed) = (fixed!(0), fixed!(1));
const TOP_RIM: (Fixed, Fixed) = (fixed!(1), fixed!(1));
const BOTTOM_RIM: (Fixed, Fixed) = (fixed!(1), fixed!(-1));
const BOTTOM: (Fixed, Fixed) = (fixed!(0), fixed!(-1));

const CYLINDER: &MeshBuilder<96, 92, 120> =
    &lathe(&[&[TOP, TOP_RIM], &[TOP_RIM, BOTTOM_RIM], &[BOTTOM_RIM, BOTTOM]], 24);

const CONE: &MeshBuilder<49, 46, 72> = &lathe(&[&[TOP, BOTTOM_RIM], &[BOTTOM_RIM, BOTTOM]], 24);

#[allow(long_running_const_eval)]
const TORUS: &MeshBuilder<240, 480, 480> = &{
    let (mut profile, mut at) = ([(Fixed::ZERO, Fixed::ZERO); 11], 0);
    while at <= 10 {
        let angle = Angle::turns(at as i32, 10);
        profile[at] = (Fixed(fixed!(0.7).0 + angle.cos().0 * 3 / 10), Fixed(-angle.sin().0 * 3 / 10));
        at += 1;
    }
    lathe(&[&profile], 24)
};

const GRID: ([Position; 36], [[u16; 2]; 18]) = {
    let (mut ends, mut edges, mut at) = ([Position::ZERO; 36], [[0; 2]; 18], 0);
    while at < 36 {
        let (across, along) = (Fixed::from_ratio(at as i32 / 4 - 4, 4), Fixed::from_int(at as i32 % 2 * 2 - 1));
        let (x, z) = if at % 4 < 2 { (across, along) } else { (along, across) };
        ends[at] = Position::new(Vec3 { x, y: Fixed::ZERO, z });
        edges[at / 2][at % 2] = at as u16;
        at += 1;
    }
    (ends, edges)
};

const fn on_circle(radius: Fixed, y: Fixed, angle: Angle) -> Position {
    let x = Fixed::from_product(radius.0 as i64 * angle.sin().0 as i64);
    Position::new(Vec3 { x, y, z: Fixed::from_product(radius.0 as i64 * angle.cos().0 as i64) })
}

/// Turns profiles of (radius, y), listed from top to bottom, round the y axis. Each is a smooth surface of its own.
const fn lathe<const V: usize, const T: usize, const E: usize>(
    profiles: &[&[(Fixed, Fixed)]],
    segments: usize,
) -> MeshBuilder<V, T, E> {
    let (mut builder, mut index) = (MeshBuilder::new(), 0);
    while index < profiles.len() {
        match *profiles[index] {
            [(inner, y), (outer, same_y)] if y.0 == same_y.0 => add_disc(&mut builder, inner, outer, y, segments),
            _ => add_surface(&mut builder, profiles[index], segments),
        }
        index += 1;
    }
    builder.update_normals();
    builder
}

/// Adds a circle of positions, or one if it has no radius. Gives the first one's index and the step to the next.
const fn add_ring<const V: usize, const T: usize, const E: usize>(
    builder: &mut MeshBuilder<V, T, E>,
    (radius, y): (Fixed, Fixed),
    segments: usize,
) -> (u16, u16) {
    let first = or_compile_error!(builder.add_position(on_circle(radius, y, Angle::ZERO)));
    let mut at = 1;
    while radius.0 != 0 && at < segments {
        or_compile_error!(builder.add_position(on_circle(radius, y, Angle::turns(at as i32, segments as i32))));
        at += 1;
    }
    (first, (radius.0 != 0) as u16)
}

/// A flat cap, which faces up if its profile starts on the axis.
const fn add_disc<const V: usize, const T: usize, const E: usize>(
    builder: &mut MeshBuilder<V, T, E>,
    start: Fixed,
    end: Fixed,
    y: Fixed,
    segments: usize,
) {
    let (first, _) = add_ring(builder, (Fixed(start.0 + end.0), y), segments);
    let (mut corners, mut at) = ([0; super::polygon::MAX_CORNERS], 0);
    while at < segments {
        corners[if start.0 == 0 { at } else { segments - 1 - at }] = first + at as u16;
        at += 1;
    }
    or_compile_error!(builder.add_polygon(corners.split_at(segments).0));
}

const fn add_surface<const V: usize, const T: usize, const E: usize>(
    builder: &mut MeshBuilder<V, T, E>,
    profile: &[(Fixed, Fixed)],
    segments: usize,
) {
    let first = add_ring(builder, profile[0], segments);
    let (mut upper, mut band) = (first, 1);
    while band < profile.len() {
        let closes = profile[band].0.0 == profile[0].0.0 && profile[band].1.0 == profile[0].1.0;
        let lower = if closes { first } else { add_ring(builder, profile[band], segments) };
        let mut at = 0;
        while at < segments as u16 {
            let next = (at + 1) % segments as u16;
            let [a, b] = [upper.0 + at * upper.1, lower.0 + at * lower.1];
            let [c, d] = [lower.0 + next * lower.1, upper.0 + next * upper.1];
            or_compile_error!(match (a == d, b == c) {
                (true, _) => builder.add_polygon(&[a, b, c]),
                (_, true) => builder.add_polygon(&[a, c, d]),
                _ => builder.add_polygon(&[a, b, c, d]),
            });
            at += 1;
        }
        (upper, band) = (lower, band + 1);
    }
}
