use super::{
    EdgeFaces, Mesh, MeshError, Normal, Position,
    attributes::area_vector,
    error::attempt,
    polygon::{Ears, MAX_CORNERS, add},
};
use crate::{Vec3, math::int::dot};

/// Builds a mesh from polygons and lines, in a constant or at run time, with room for `V` positions, `T` triangles
/// and `E` edges.
///
/// It cuts polygons into triangles, and works out normals and creases. Only the polygons' own sides become edges.
/// Adding a side searches the edges so far, so for thousands of them use the importer or plain slices.
///
/// ```
/// use mote3d::{MeshBuilder, position};
///
/// let mut builder = MeshBuilder::<4, 2, 4>::new();
/// for corner in [position!(0, 0, 0), position!(1, 0, 0), position!(1, 1, 0), position!(0, 1, 0)] {
///     builder.add_position(corner)?;
/// }
/// builder.add_polygon(&[0, 1, 2, 3])?;
/// assert_eq!(builder.mesh().triangles(), [[0, 1, 2], [0, 2, 3]]);
/// # Ok::<(), mote3d::MeshError>(())
/// ```
#[derive(Clone, Debug)]
pub struct MeshBuilder<const V: usize, const T: usize, const E: usize> {
    positions: [Position; V],
    normals: [Normal; V],
    triangles: [[u16; 3]; T],
    face_normals: [Normal; T],
    edges: [[u16; 2]; E],
    edge_faces: [EdgeFaces; E],
    position_count: usize,
    triangle_count: usize,
    edge_count: usize,
    smooth: bool,
}

/// A constant [`Mesh`] from positions and polygons. A polygon of two corners is a single edge.
///
/// ```
/// static PYRAMID: mote3d::Mesh = mote3d::mesh! {
///     positions: [(-1, 0, 1), (1, 0, 1), (1, 0, -1), (-1, 0, -1), (0, 1.5, 0)],
///     polygons: [[3, 2, 1, 0], [0, 1, 4], [1, 2, 4], [2, 3, 4], [3, 0, 4]],
/// };
/// assert_eq!((PYRAMID.triangles().len(), PYRAMID.edges().len()), (6, 8));
/// ```
#[macro_export]
macro_rules! mesh {
    (positions: [$(($x:expr, $y:expr, $z:expr)),* $(,)?], polygons: [$([$($index:expr),* $(,)?]),* $(,)?] $(,)?) => {{
        const POSITIONS: &[$crate::Position] = &[$($crate::position!($x, $y, $z)),*];
        const POLYGONS: &[&[u16]] = &[$(&[$($index),*]),*];
        const CORNERS: usize = 0 $(+ [$($index),*].len())*;
        // Built twice: once to count, and once into arrays of just that size.
        const ROOMY: &$crate::MeshBuilder<{ POSITIONS.len() }, CORNERS, CORNERS> =
            &$crate::or_compile_error!($crate::MeshBuilder::from_polygons(POSITIONS, POLYGONS));
        const TIGHT: &$crate::MeshBuilder<
            { POSITIONS.len() },
            { ROOMY.mesh().triangles().len() },
            { ROOMY.mesh().edges().len() },
        > = &$crate::or_compile_error!($crate::MeshBuilder::from_polygons(POSITIONS, POLYGONS));
        const { TIGHT.mesh().frozen() }
    }};
}

/// Faces that meet at more than 40° make a crease: the cosine, in steps of two normals.
const CREASE_COSINE: i32 = 127 * 127 * 766 / 1000;

impl<const V: usize, const T: usize, const E: usize> MeshBuilder<V, T, E> {
    /// An empty builder.
    pub const fn new() -> Self {
        const { assert!(V <= Mesh::MAX_COUNT && T <= Mesh::MAX_COUNT && E <= Mesh::MAX_COUNT) };
        Self {
            positions: [Position::ZERO; V],
            normals: [Normal::ZERO; V],
            triangles: [[0; 3]; T],
            face_normals: [Normal::ZERO; T],
            edges: [[0; 2]; E],
            edge_faces: [EdgeFaces([0; 2]); E],
            position_count: 0,
            triangle_count: 0,
            edge_count: 0,
            smooth: false,
        }
    }

    /// A builder with these positions and polygons added.
    pub const fn from_polygons(positions: &[Position], polygons: &[&[u16]]) -> Result<Self, MeshError> {
        let (mut builder, mut at) = (Self::new(), 0);
        while at < positions.len() {
            attempt!(builder.add_position(positions[at]));
            at += 1;
        }
        at = 0;
        while at < polygons.len() {
            attempt!(builder.add_polygon(polygons[at]));
            at += 1;
        }
        Ok(builder)
    }

    /// Adds a position and gives its index.
    pub const fn add_position(&mut self, position: Position) -> Result<u16, MeshError> {
        if self.position_count == V {
            return Err(MeshError::BuilderFull);
        }
        self.positions[self.position_count] = position;
        self.position_count += 1;
        Ok(self.position_count as u16 - 1)
    }

    /// Adds a face of up to 64 corners, counter-clockwise seen from the front; it may be concave. It becomes two
    /// triangles fewer than it has corners. After an error the builder is as it was.
    pub const fn add_polygon(&mut self, corners: &[u16]) -> Result<(), MeshError> {
        if corners.len() > MAX_CORNERS {
            return Err(MeshError::PolygonTooLarge);
        }
        if self.triangle_count + corners.len().saturating_sub(2) > T {
            return Err(MeshError::BuilderFull);
        }
        let mut sides = [0; MAX_CORNERS];
        attempt!(self.add_sides(corners, &mut sides));

        let mut ears = Ears::new(corners, &self.positions);
        while let Some(places) = ears.next() {
            let face = self.triangle_count;
            self.triangles[face] = [corners[places[0]], corners[places[1]], corners[places[2]]];
            self.update_face_normal(face);
            self.triangle_count += 1;
            let mut corner = 0;
            while corner < 3 {
                if (places[corner] + 1) % corners.len() == places[(corner + 1) % 3] {
                    self.attach(sides[places[corner]] as usize, face as u16);
                }
                corner += 1;
            }
        }
        Ok(())
    }

    /// Adds the edges of a closed loop, with no face. After an error the builder is as it was.
    pub const fn add_loop(&mut self, corners: &[u16]) -> Result<(), MeshError> {
        self.add_sides(corners, &mut [])
    }

    /// The positions so far, to move them. Follow with [`update_normals`](Self::update_normals) if the mesh is lit.
    pub const fn positions_mut(&mut self) -> &mut [Position] {
        self.positions.split_at_mut(self.position_count).0
    }

    /// Works out every normal from the present positions, also those of the positions, which smooth shading needs.
    pub const fn update_normals(&mut self) {
        let (mut sums, mut at) = ([[0; 3]; V], 0);
        while at < self.triangle_count {
            let [x, y, z] = area_vector(self.corners(at));
            self.update_face_normal(at);
            let mut corner = 0;
            while corner < 3 {
                let index = self.triangles[at][corner] as usize;
                sums[index] = add(sums[index], [x / 4, y / 4, z / 4]);
                corner += 1;
            }
            at += 1;
        }
        at = 0;
        while at < self.position_count {
            self.normals[at] = Normal::new(Vec3::from_bits(sums[at]));
            at += 1;
        }
        self.smooth = true;
    }

    /// The mesh as it stands.
    pub const fn mesh(&self) -> Mesh<'_> {
        Mesh::new(self.positions.split_at(self.position_count).0)
            .with_normals(self.normals.split_at(if self.smooth { self.position_count } else { 0 }).0)
            .with_triangles(self.triangles.split_at(self.triangle_count).0)
            .with_face_normals(self.face_normals.split_at(self.triangle_count).0)
            .with_edges(self.edges.split_at(self.edge_count).0)
            .with_edge_faces(self.edge_faces.split_at(self.edge_count).0)
    }

    /// The triangles of a flat polygon share one normal, so that they are lit alike and turn away at the same moment:
    /// there is no edge between them for an outline to follow.
    const fn update_face_normal(&mut self, face: usize) {
        self.face_normals[face] = Normal::of_triangle(self.corners(face));
        if face > 0 && self.triangles[face - 1][0] == self.triangles[face][0] {
            let ([x, y, z], before) = (self.face_normals[face].steps(), self.face_normals[face - 1].steps());
            if (x - before[0]).abs() | (y - before[1]).abs() | (z - before[2]).abs() <= 1 {
                self.face_normals[face] = self.face_normals[face - 1];
            }
        }
    }

    const fn corners(&self, face: usize) -> [Position; 3] {
        let [a, b, c] = self.triangles[face];
        [self.positions[a as usize], self.positions[b as usize], self.positions[c as usize]]
    }

    /// Finds or adds the edge from each corner to the next, and notes its index in `sides` as far as that reaches.
    const fn add_sides(&mut self, corners: &[u16], sides: &mut [u16]) -> Result<(), MeshError> {
        let (mut count, mut at) = (self.edge_count, 0);
        while at < corners.len() {
            let (from, to) = (corners[at], corners[(at + 1) % corners.len()]);
            if from as usize >= self.position_count {
                return Err(MeshError::IndexOutOfRange);
            }
            let [low, high] = if from < to { [from, to] } else { [to, from] };
            let mut after = count;
            while after > 0 && (self.edges[after - 1][0] != low || self.edges[after - 1][1] != high) {
                after -= 1;
            }
            if after == 0 {
                if count == E {
                    return Err(MeshError::BuilderFull);
                }
                (self.edges[count], self.edge_faces[count]) = ([low, high], EdgeFaces::LOOSE);
                count += 1;
                after = count;
            }
            if at < sides.len() {
                sides[at] = after as u16 - 1;
            }
            at += 1;
        }
        self.edge_count = count;
        Ok(())
    }

    const fn attach(&mut self, edge: usize, face: u16) {
        self.edge_faces[edge] = match self.edge_faces[edge].0 {
            [EdgeFaces::NO_FACE, EdgeFaces::NO_FACE] => EdgeFaces::border(face),
            [EdgeFaces::NO_FACE, other]
                if dot(self.face_normals[face as usize].steps(), self.face_normals[other as usize].steps())
                    >= CREASE_COSINE =>
            {
                EdgeFaces::smooth(face, other)
            }
            [_, other] => EdgeFaces::crease(face, other),
        };
    }
}

impl<const V: usize, const T: usize, const E: usize> Default for MeshBuilder<V, T, E> {
    fn default() -> Self {
        Self::new()
    }
}
