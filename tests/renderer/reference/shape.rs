//! A mesh in doubles, read from its `.m3d` bytes as docs/m3d.md describes them.

use glam::{DVec2, DVec3};
use mote3d::Mesh;

pub struct Shape {
    pub two_sided: bool,
    pub convex: bool,
    pub positions: Vec<DVec3>,
    pub triangles: Vec<[usize; 3]>,
    pub edges: Vec<[usize; 2]>,
    pub edge_faces: Vec<[usize; 2]>,
    pub normals: Vec<DVec3>,
    pub face_normals: Vec<DVec3>,
    pub vertex_colors: Vec<DVec3>,
    pub face_colors: Vec<DVec3>,
    pub uvs: Vec<DVec2>,
    pub corner_uvs: Vec<[DVec2; 3]>,
    pub image: Option<Image>,
}

pub struct Image {
    pub size: [usize; 2],
    /// `None` for a hole.
    pub texels: Vec<Option<DVec3>>,
}

struct Bytes(std::vec::IntoIter<u8>);

impl Bytes {
    fn byte(&mut self) -> u8 {
        self.0.next().expect("the file ends early")
    }

    fn word(&mut self) -> usize {
        u16::from_le_bytes([self.byte(), self.byte()]).into()
    }

    fn words<const N: usize>(&mut self) -> [usize; N] {
        [(); N].map(|()| self.word())
    }

    fn uv(&mut self) -> DVec2 {
        self.words().map(|word| f64::from(word as i16) / 1024.0).into()
    }

    fn normal(&mut self) -> DVec3 {
        [(); 3].map(|()| f64::from(self.byte() as i8) / 127.0).into()
    }

    fn color(&mut self) -> DVec3 {
        [(); 3].map(|()| f64::from(self.byte())).into()
    }

    fn section<T>(&mut self, count: usize, entry: impl Fn(&mut Self) -> T) -> Vec<T> {
        let entries = (0..count).map(|_| entry(self)).collect();
        if self.0.len() % 2 == 1 {
            assert_eq!(self.byte(), 0, "padding");
        }
        entries
    }

    fn image(&mut self, has_holes: bool) -> Image {
        let [width, height, colors, hole] = self.words();
        let palette = self.section(colors, Self::word);
        let texel = |file: &mut Self| if colors == 0 { file.word() } else { palette[usize::from(file.byte())] };
        let color = |raw: usize| {
            DVec3::new((raw >> 11) as f64 / 31.0, (raw >> 5 & 63) as f64 / 63.0, (raw & 31) as f64 / 31.0) * 255.0
        };
        let texels = self.section(width * height, texel).into_iter();
        Image {
            size: [width, height],
            texels: texels.map(|raw| (!has_holes || raw != hole).then(|| color(raw))).collect(),
        }
    }
}

impl Shape {
    pub const NO_FACE: usize = 65535;

    pub fn of(mesh: &Mesh<'_>) -> Self {
        let mut bytes = Vec::new();
        mesh.write_m3d(|piece| bytes.extend_from_slice(piece)).unwrap();
        let mut file = Bytes(bytes.into_iter());
        let [0x334D, 0x1A44, 1, flags, positions, triangles, edges] = file.words() else { panic!("a wrong header") };
        let flag = |bit: u32| flags >> bit & 1 == 1;
        let optional = |bit: u32, count: usize| if flag(bit) { count } else { 0 };
        let shape = Self {
            two_sided: flag(0),
            convex: flag(1),
            positions: file.section(positions, |file| file.words().map(|word| f64::from(word as i16) / 16384.0).into()),
            triangles: file.section(triangles, Bytes::words),
            edges: file.section(edges, Bytes::words),
            edge_faces: file.section(optional(4, edges), Bytes::words),
            normals: file.section(optional(5, positions), Bytes::normal),
            face_normals: file.section(optional(6, triangles), Bytes::normal),
            vertex_colors: file.section(optional(7, positions), Bytes::color),
            face_colors: file.section(optional(8, triangles), Bytes::color),
            uvs: file.section(optional(9, positions), Bytes::uv),
            corner_uvs: file.section(optional(10, triangles), |file| [file.uv(), file.uv(), file.uv()]),
            image: flag(2).then(|| file.image(flag(3))),
        };
        assert_eq!(file.0.len(), 0, "bytes follow the last section");
        shape
    }

    pub fn corners(&self, face: usize) -> [DVec3; 3] {
        self.triangles[face].map(|index| self.positions[index])
    }

    /// Out of a face's front, as long as twice its area.
    pub fn area_vector(&self, face: usize) -> DVec3 {
        let [a, b, c] = self.corners(face);
        (b - a).cross(c - a)
    }

    /// A face's normal, and how many radians the renderer's may be from it. One that is not stored is rounded to
    /// 127ths, from sides that are rounded to 2^-13.
    pub fn face_normal(&self, face: usize) -> (DVec3, f64) {
        let ([a, b, c], area) = (self.corners(face), self.area_vector(face));
        match self.face_normals.get(face) {
            Some(&normal) => (normal, 0.0),
            None => (area.normalize_or_zero(), 0.007 + (a.distance(b) + a.distance(c) + 1e-4) / 8192.0 / area.length()),
        }
    }

    pub fn radius(&self) -> f64 {
        self.positions.iter().fold(0.0, |radius, position| position.length().max(radius))
    }
}
