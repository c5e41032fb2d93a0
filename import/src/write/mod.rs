//! Lays prepared geometry out as the sections of a mesh, and has the renderer's own code write the file.

mod edges;
mod texture;

use foldhash::HashMap;
use glam::{Vec2, Vec3};
use mote3d::{Color, EdgeFaces, Fixed, Mesh, MeshError, Normal, Position, Uv};
use mote3d_boards::StyleName::{Flat, HiddenLine, Outline, Points, Smooth, Textured};

use self::texture::Image;
use crate::model::{Paint, Rgb, Texture, rgb, unit};
use crate::plan::Plan;
use crate::prepare::surface::Face;
use crate::prepare::thin::Dot;
use crate::prepare::{Prepared, atlas, paint};

/// The renderer's texture coordinates run to just under 32.
const UV_REACH: f32 = 31.0;

/// The owned data of a mesh. Sections that the styles do not need stay empty.
#[derive(Default)]
pub struct Sections {
    pub positions: Vec<Position>,
    pub triangles: Vec<[u16; 3]>,
    pub edges: Vec<[u16; 2]>,
    edge_faces: Vec<EdgeFaces>,
    normals: Vec<Normal>,
    face_normals: Vec<Normal>,
    vertex_colors: Vec<Color>,
    face_colors: Vec<Color>,
    uvs: Vec<Uv>,
    corner_uvs: Vec<[Uv; 3]>,
    pub image: Option<Image>,
    two_sided: bool,
    convex: bool,
}

/// Corners share a stored vertex if they agree in all of this.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Vertex {
    /// Which of the surface's vertices it is. Loose lines and points have none.
    source: Option<u32>,
    position: Position,
    normal: Option<Normal>,
    color: Option<Color>,
}

/// Numbers vertices in the order of their first use, which keeps neighbours together in flash.
#[derive(Default)]
struct Vertices {
    list: Vec<Vertex>,
    indices: HashMap<Vertex, u16>,
}

impl Vertices {
    /// An index past 16 bits is cut short here, and the whole mesh is refused when it is written.
    fn index(&mut self, vertex: Vertex) -> u16 {
        *self.indices.entry(vertex).or_insert_with(|| {
            self.list.push(vertex);
            (self.list.len() - 1) as u16
        })
    }
}

impl Sections {
    pub fn new(prepared: &mut Prepared, textures: &[Texture], plan: &Plan) -> anyhow::Result<Self> {
        let mut sections = Self { two_sided: prepared.two_sided, ..Self::default() };
        let adjacency = prepared.surface.adjacency();
        let is_textured = plan.has(&[Textured]) && prepared.surface.faces.iter().any(Face::is_textured);
        let is_smooth = plan.has(&[Smooth, Textured]);
        let mut mapped = prepared.surface.faces.clone();
        // Whether an edge is a crease depends on the file's normals, which shading replaces.
        let edges = edges::choose(prepared, &adjacency, plan)?;
        sections.convex = edges::is_convex(prepared, &adjacency);
        if is_smooth {
            prepared.creases.shade(&mut prepared.surface, &adjacency);
        }

        let Prepared { surface, lines, points, .. } = prepared;
        paint::textures_to_colors(&mut surface.faces, textures);
        let is_colored = plan.needs_colors() && (!is_textured || plan.has(&[Points, Flat, Smooth]));
        let by_face = !plan.has(&[Points]) && (!is_smooth || paint::is_by_face(&surface.faces));
        let mut vertices = Vertices::default();
        let mut add_corner = |face: &Face, corner: usize| {
            vertices.index(Vertex {
                source: Some(face.vertices[corner]),
                position: Position::new(fixed(surface.corners(face)[corner])),
                normal: face.normals.filter(|_| is_smooth).map(|normals| Normal::new(fixed(normals[corner]))),
                color: face.colors().filter(|_| is_colored && !by_face).map(|colors| color(colors[corner])),
            })
        };
        let only_edges = !plan.needs_triangles() && !plan.has(&[Points]);
        if !only_edges {
            sections.triangles =
                surface.faces.iter().map(|face| [0, 1, 2].map(|corner| add_corner(face, corner))).collect();
        }
        for (side, faces) in edges {
            let face = &surface.faces[side.face as usize];
            sections.edges.push(side.ends.map(|vertex| add_corner(face, face.corner_of(vertex))));
            sections.edge_faces.push(faces);
        }
        if is_colored && by_face {
            let mean = |colors: [Rgb; 3]| color(rgb(colors.map(unit).into_iter().sum::<Vec3>() / 3.0));
            sections.face_colors = colors_if_any(surface.faces.iter().map(|face| face.colors().map(mean)));
        }
        if plan.has(&[Flat, HiddenLine, Outline]) {
            sections.face_normals =
                surface.face_normals().into_iter().map(|normal| Normal::new(fixed(normal))).collect();
        }
        if is_textured {
            sections.image = Some(Image::new(&atlas::pack(&mut mapped, textures, plan.texture_side, UV_REACH)));
            sections.corner_uvs = mapped.iter().map(uvs).collect();
        }

        let mut add_loose = |dot: Dot| {
            let color = dot.color.filter(|_| plan.needs_colors() && (surface.faces.is_empty() || !by_face)).map(color);
            vertices.index(Vertex { source: None, position: Position::new(fixed(dot.position)), normal: None, color })
        };
        sections.edges.extend(lines.iter().map(|line| line.map(&mut add_loose)));
        sections.edge_faces.resize(sections.edges.len(), EdgeFaces::LOOSE);
        points.iter().for_each(|&point| _ = add_loose(point));

        // Numbered as the edges reach them, which lets the renderer draw each end once.
        if only_edges && vertices.list.len() <= Mesh::MAX_COUNT {
            let old = std::mem::take(&mut vertices).list;
            let renumbered = |ends: [u16; 2]| ends.map(|end| vertices.index(old[usize::from(end)]));
            sections.edges = edges::chained(&sections.edges, old.len()).into_iter().map(renumbered).collect();
        }
        sections.set_vertices(&vertices.list);
        sections.share_uvs();
        sections.drop_unneeded(plan);
        Ok(sections)
    }

    fn set_vertices(&mut self, vertices: &[Vertex]) {
        self.positions = vertices.iter().map(|vertex| vertex.position).collect();
        self.vertex_colors = colors_if_any(vertices.iter().map(|vertex| vertex.color));
        if vertices.iter().any(|vertex| vertex.normal.is_some()) {
            self.normals = vertices.iter().map(|vertex| vertex.normal.unwrap_or_default()).collect();
        }
    }

    /// With no seams, a coordinate for each vertex is smaller. With seams, further vertices would cost RAM.
    fn share_uvs(&mut self) {
        let mut shared = vec![None; self.positions.len()];
        let mut corners = self.triangles.as_flattened().iter().zip(self.corner_uvs.as_flattened());
        if self.image.is_some() && corners.all(|(&vertex, &uv)| *shared[usize::from(vertex)].get_or_insert(uv) == uv) {
            self.uvs = shared.into_iter().map(Option::unwrap_or_default).collect();
            self.corner_uvs.clear();
        }
    }

    fn drop_unneeded(&mut self, plan: &Plan) {
        if !plan.needs_edges() {
            self.edges.clear();
        }
        if !plan.needs_triangles() {
            self.triangles.clear();
        }
        if self.edges.is_empty() || self.triangles.is_empty() {
            self.edge_faces.clear();
        }
    }

    pub fn mesh(&self) -> Result<Mesh<'_>, MeshError> {
        let mut mesh = Mesh::new(&self.positions)
            .with_triangles(&self.triangles)
            .with_edges(&self.edges)
            .with_edge_faces(&self.edge_faces)
            .with_normals(&self.normals)
            .with_face_normals(&self.face_normals)
            .with_vertex_colors(&self.vertex_colors)
            .with_face_colors(&self.face_colors)
            .with_uvs(&self.uvs)
            .with_corner_uvs(&self.corner_uvs);
        if let Some(image) = &self.image {
            mesh = mesh.with_texture(image.texture()?);
        }
        mesh = if self.two_sided { mesh.two_sided() } else { mesh };
        mesh = if self.convex { mesh.convex() } else { mesh };
        mesh.check().and(Ok(mesh))
    }
}

/// Nothing if the model has no colours, or is all white or all black. It then takes its style's colour.
fn colors_if_any(colors: impl Iterator<Item = Option<Color>> + Clone) -> Vec<Color> {
    let any = [Color::WHITE, color([0; 3])].iter().all(|&plain| colors.clone().flatten().any(|own| own != plain));
    colors.filter(|_| any).map(|own| own.unwrap_or(color(paint::UNPAINTED))).collect()
}

fn color(color: Rgb) -> Color {
    let [r, g, b] = paint::visible(color);
    Color::new(r, g, b)
}

fn fixed(Vec3 { x, y, z }: Vec3) -> mote3d::Vec3 {
    mote3d::Vec3::new(Fixed::from_f32(x), Fixed::from_f32(y), Fixed::from_f32(z))
}

fn uvs(face: &Face) -> [Uv; 3] {
    let Some(Paint::Texture(_, uvs)) = face.paint else { return Default::default() };
    uvs.map(|Vec2 { x, y }| Uv::new(Fixed::from_f32(x), Fixed::from_f32(y)))
}
