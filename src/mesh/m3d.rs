//! The `.m3d` file format, which docs/m3d.md describes.

use super::{Mesh, MeshError, Texels, Texture, error::attempt};
use bytemuck::{Pod, must_cast, must_cast_slice};

const MAGIC: [u16; 2] = must_cast(*b"M3D\x1a");
const VERSION: u16 = 1;

const TWO_SIDED: u16 = 1 << 0;
const CONVEX: u16 = 1 << 1;
const TEXTURE: u16 = 1 << 2;
const TRANSPARENT: u16 = 1 << 3;
/// The flag of the first optional section; the others follow in file order.
const FIRST_OPTIONAL: u16 = 1 << 4;
const OPTIONAL_SECTIONS: usize = 7;
const REQUIRED_SECTIONS: usize = 3;

/// A [`Mesh`] that reads a `.m3d` file in place, from flash. A faulty file is a compile error.
///
/// The path is relative to the source file, as with `include_bytes!`.
///
/// ```
/// # macro_rules! include_mesh { ($path:literal) => { mote3d::Mesh::CUBE } }
/// static SHIP: mote3d::Mesh = include_mesh!("ship.m3d");
/// ```
#[macro_export]
macro_rules! include_mesh {
    ($path:expr $(,)?) => {{
        const BYTES: &[u8] = include_bytes!($path);
        const _: () = assert!(BYTES.len() % 2 == 0, "not a whole .m3d file: make one with `mote3d convert`");
        const WORDS: &[u16; BYTES.len() / 2] = &$crate::__bytemuck::must_cast(*include_bytes!($path));
        #[allow(long_running_const_eval)]
        const MESH: $crate::Mesh<'static> = $crate::or_compile_error!($crate::Mesh::from_words(WORDS)).frozen();
        MESH
    }};
}

struct Reader<'a> {
    rest: &'a [u16],
}

impl<'a> Reader<'a> {
    const fn words(&mut self, count: usize) -> Result<&'a [u16], MeshError> {
        let Some((taken, rest)) = self.rest.split_at_checked(count) else { return Err(MeshError::WrongFileLength) };
        self.rest = rest;
        Ok(taken)
    }

    /// `count` items of `N` words each.
    const fn wide<const N: usize, T: Pod>(&mut self, count: usize) -> Result<&'a [T], MeshError>
    where
        [u16; N]: Pod,
    {
        Ok(must_cast_slice(attempt!(self.words(count * N)).as_chunks::<N>().0))
    }

    /// `count` items of `N` bytes each, padded to a whole word.
    const fn narrow<const N: usize, T: Pod>(&mut self, count: usize) -> Result<&'a [T], MeshError>
    where
        [u8; N]: Pod,
    {
        let bytes: &[u8] = must_cast_slice(attempt!(self.words((count * N).div_ceil(2))));
        Ok(must_cast_slice(bytes.split_at(count * N).0.as_chunks::<N>().0))
    }

    const fn texture(&mut self, transparent: bool) -> Result<Texture<'a>, MeshError> {
        let [width, height, colors, key] = attempt!(self.wide::<4, [u16; 4]>(1))[0];
        let (width, height) = (width as usize, height as usize);
        if width > Texture::MAX_SIDE || height > Texture::MAX_SIDE {
            return Err(MeshError::TextureSize);
        }
        let palette = attempt!(self.words(colors as usize));
        let texture = attempt!(match palette {
            [] => Texture::rgb565(width, height, attempt!(self.words(width * height))),
            _ => Texture::indexed(width, height, attempt!(self.narrow::<1, u8>(width * height)), palette),
        });
        Ok(Texture { transparent: if transparent { Some(key) } else { None }, ..texture })
    }
}

impl<'a> Mesh<'a> {
    /// Reads the contents of a `.m3d` file in place. They must start at an even address, as a `Vec`'s do.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, MeshError> {
        if !bytes.starts_with(must_cast_slice(&MAGIC)) {
            return Err(MeshError::NotM3d);
        }
        Self::from_words(bytemuck::try_cast_slice(bytes).map_err(|error| match error {
            bytemuck::PodCastError::OutputSliceWouldHaveSlop => MeshError::WrongFileLength,
            _ => MeshError::Misaligned,
        })?)
    }

    #[doc(hidden)]
    pub const fn from_words(words: &'a [u16]) -> Result<Self, MeshError> {
        const { assert!(cfg!(target_endian = "little"), ".m3d files are read in place, and are little-endian") };
        if words.len() < 2 || words[0] != MAGIC[0] || words[1] != MAGIC[1] {
            return Err(MeshError::NotM3d);
        }
        let [_, _, version, flags, positions, triangles, edges, ref rest @ ..] = *words else {
            return Err(MeshError::WrongFileLength);
        };
        if version != VERSION || flags >= FIRST_OPTIONAL << OPTIONAL_SECTIONS {
            return Err(MeshError::NewerVersion);
        }
        const fn optional(flags: u16, section: u32, count: u16) -> usize {
            if flags & FIRST_OPTIONAL << section != 0 { count as usize } else { 0 }
        }

        let mut file = Reader { rest };
        let mut mesh = Self::new(attempt!(file.wide::<3, _>(positions as usize)));
        mesh.triangles = attempt!(file.wide::<3, _>(triangles as usize));
        mesh = mesh.with_edges(attempt!(file.wide::<2, _>(edges as usize)));
        mesh.edge_faces = attempt!(file.wide::<2, _>(optional(flags, 0, edges)));
        mesh.normals = attempt!(file.narrow::<3, _>(optional(flags, 1, positions)));
        mesh.face_normals = attempt!(file.narrow::<3, _>(optional(flags, 2, triangles)));
        mesh.vertex_colors = attempt!(file.narrow::<3, _>(optional(flags, 3, positions)));
        mesh.face_colors = attempt!(file.narrow::<3, _>(optional(flags, 4, triangles)));
        mesh.uvs = attempt!(file.wide::<2, _>(optional(flags, 5, positions)));
        mesh.corner_uvs = attempt!(file.wide::<6, _>(optional(flags, 6, triangles)));
        if flags & TEXTURE != 0 {
            mesh.texture = Some(attempt!(file.texture(flags & TRANSPARENT != 0)));
        }
        (mesh.two_sided, mesh.convex) = (flags & TWO_SIDED != 0, flags & CONVEX != 0);
        if !file.rest.is_empty() {
            return Err(MeshError::WrongFileLength);
        }
        attempt!(mesh.check());
        Ok(mesh)
    }

    /// Hands `write` the bytes of a `.m3d` file, piece by piece; none if the mesh fails its [`check`](Self::check).
    ///
    /// ```
    /// use mote3d::Mesh;
    ///
    /// let mut file = Vec::new();
    /// Mesh::CUBE.write_m3d(|bytes| file.extend_from_slice(bytes))?;
    /// assert_eq!(Mesh::from_bytes(&file)?.triangles(), Mesh::CUBE.triangles());
    /// # Ok::<(), mote3d::MeshError>(())
    /// ```
    pub fn write_m3d(&self, mut write: impl FnMut(&[u8])) -> Result<(), MeshError> {
        self.check()?;
        let [geometry @ .., palette, texels] = self.sections();
        let transparent = self.texture.is_some_and(|texture| texture.transparent.is_some());
        let present = geometry[REQUIRED_SECTIONS..].iter().map(|section| !section.is_empty());
        let switches = [self.two_sided, self.convex, self.texture.is_some(), transparent].into_iter().chain(present);
        let flags = switches.enumerate().map(|(bit, set)| u16::from(set) << bit).sum();
        let [positions, triangles, edges] = [self.positions.len(), self.triangles.len(), self.edges.len()];
        let header = [MAGIC[0], MAGIC[1], VERSION, flags, positions as u16, triangles as u16, edges as u16];
        let texture_header = self.texture.map(|texture| texture.header().0);

        let texture = [must_cast_slice(texture_header.as_slice()), palette, texels];
        for section in [must_cast_slice(&header)].into_iter().chain(geometry).chain(texture) {
            write(section);
            write(&[0][..section.len() % 2]);
        }
        Ok(())
    }

    /// All its data, in file order.
    pub(super) fn sections(&self) -> [&'a [u8]; REQUIRED_SECTIONS + OPTIONAL_SECTIONS + 2] {
        let (palette, texels) = match self.texture.map(|texture| texture.texels) {
            None => (&[][..], &[][..]),
            Some(Texels::Rgb565(texels)) => (&[][..], must_cast_slice(texels)),
            Some(Texels::Indexed { indices, palette }) => (palette, indices),
        };
        [
            must_cast_slice(self.positions),
            must_cast_slice(self.triangles),
            must_cast_slice(self.edges),
            must_cast_slice(self.edge_faces),
            must_cast_slice(self.normals),
            must_cast_slice(self.face_normals),
            must_cast_slice(self.vertex_colors),
            must_cast_slice(self.face_colors),
            must_cast_slice(self.uvs),
            must_cast_slice(self.corner_uvs),
            must_cast_slice(palette),
            texels,
        ]
    }
}

impl Texture<'_> {
    /// Its header in a file, and whether it has a transparent colour.
    pub(super) fn header(&self) -> ([u16; 4], bool) {
        let colors = match self.texels {
            Texels::Rgb565(_) => 0,
            Texels::Indexed { palette, .. } => palette.len() as u16,
        };
        let words = [1 << self.width_bits, 1 << self.height_bits, colors, self.transparent.unwrap_or(0)];
        (words, self.transparent.is_some())
    }
}
