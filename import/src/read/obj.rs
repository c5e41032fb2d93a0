//! Wavefront OBJ. Vertices and materials are read in a first pass, since elements may come before them.

use anyhow::{Context, Result, bail, ensure};
use glam::{DVec3, Vec2, Vec3};

use super::mtl::{Library, Material};
use super::text::{Words, is, number, statements, uncommented};
use crate::error::quoted;
use crate::model::{Corner, Sparse, rgb, uv_from_bottom};
use crate::{Model, Up};

/// Programs that sign their files, and write them with Z up although the format's custom is Y.
const Z_UP_EXPORTERS: [&str; 4] = ["Tinkercad", "OpenSCAD", "FreeCAD", "Max2Obj"];

/// What an element's indices refer to, besides the model's positions.
#[derive(Default)]
struct Attributes {
    uvs: Vec<Vec2>,
    normals: Vec<Vec3>,
    colors: Sparse<Vec3>,
    /// Colours run to 1 in most files and to 255 in some.
    brightest: f32,
}

pub fn read(text: &[u8], model: &mut Model) -> Result<()> {
    ensure!(memchr::memmem::find(text, &[0; 4]).is_none(), "it holds binary data: it is damaged, or is not OBJ");
    let signature = String::from_utf8_lossy(Words(text.trim_ascii_start()).line());
    if signature.starts_with('#') && Z_UP_EXPORTERS.iter().any(|name| signature.contains(name)) {
        model.up = Up::Z;
    }
    let mut library = Library::default();
    let attributes = read_vertices(text, &mut library, model)?;
    read_elements(text, &attributes, &mut library, model)?;

    check_whole(text, &attributes, model)?;
    if model.elements() == 0 && !model.positions.is_empty() {
        model.warn("it has vertices but no faces, so it is shown as a point cloud");
        for vertex in 0..model.positions.len() as u32 {
            model.add_point(Corner { vertex, color: attributes.color(vertex), ..Corner::default() })?;
        }
    }
    Ok(())
}

fn read_vertices(text: &[u8], library: &mut Library, model: &mut Model) -> Result<Attributes> {
    let mut attributes = Attributes::default();
    statements(text, |keyword, arguments| {
        match keyword {
            [b'v' | b'V'] => {
                let mut numbers = Words(uncommented(arguments.0));
                let vertex = model.add_vertex(numbers.vector()?)?;
                if numbers.count() >= 3 {
                    let color = numbers.vector()?.as_vec3();
                    attributes.brightest = attributes.brightest.max(color.max_element());
                    attributes.colors.set(vertex as usize, Some(color));
                }
            }
            [b'v' | b'V', b't' | b'T'] => {
                let mut numbers = Words(uncommented(arguments.0));
                let (u, v) = (numbers.number()?, numbers.next().map_or(Ok(0.0), number)?);
                attributes.uvs.push(uv_from_bottom([u, v]));
            }
            // Exporters write things like "-1.#IND" for the normal of a face with no area. A new one is made.
            [b'v' | b'V', b'n' | b'N'] => {
                attributes.normals.push(Words(uncommented(arguments.0)).vector().unwrap_or(DVec3::ZERO).as_vec3());
            }
            _ if is(keyword, "mtllib") => library.load(arguments.0, model),
            _ if is(keyword, "surf") => bail!("it has NURBS surfaces: export the model as a polygon mesh"),
            _ if is(keyword, "curv") => model.warn("its free-form curves are left out"),
            _ => {}
        }
        Ok(())
    })?;
    Ok(attributes)
}

fn read_elements(text: &[u8], attributes: &Attributes, library: &mut Library, model: &mut Model) -> Result<()> {
    let mut material = Material::default();
    let mut corners = Vec::new();
    // Negative indices count back from the latest position, texture coordinate and normal.
    let mut seen = [0; 3];

    statements(text, |keyword, arguments| {
        match keyword {
            [b'v' | b'V'] => seen[0] += 1,
            [b'v' | b'V', b't' | b'T'] => seen[1] += 1,
            [b'v' | b'V', b'n' | b'N'] => seen[2] += 1,
            [kind @ (b'f' | b'F' | b'l' | b'L' | b'p' | b'P')] => {
                corners.clear();
                for word in Words(uncommented(arguments.0)) {
                    corners.push(attributes.corner(word, seen, model.positions.len(), &material)?);
                }
                match kind.to_ascii_lowercase() {
                    b'f' if corners.len() != 2 => model.add_polygon(&corners, material.texture)?,
                    // Old versions of Blender write a loose edge as a face of two corners.
                    b'f' | b'l' => corners.windows(2).try_for_each(|ends| model.add_line([ends[0], ends[1]]))?,
                    _ => corners.iter().try_for_each(|&point| model.add_point(point))?,
                }
            }
            _ if is(keyword, "usemtl") => material = library.material(arguments.0, model)?,
            _ => {}
        }
        Ok(())
    })
}

/// OBJ has no counts and no end mark, so a cut shows only in what it leaves behind.
fn check_whole(text: &[u8], attributes: &Attributes, model: &mut Model) -> Result<()> {
    let (vertices, has_elements) = (model.positions.len(), model.elements() > 0);
    let is_cloud = attributes.uvs.is_empty() && [0, vertices].contains(&attributes.normals.len());
    ensure!(has_elements || is_cloud, "the file is cut off: it has texture coordinates or normals, but no faces");

    let mut used = vec![false; vertices];
    model.used_vertices().for_each(|vertex| used[vertex as usize] = true);
    let unused = used.iter().filter(|&&used| !used).count();
    let lacks_faces = has_elements && unused > 20 && unused > vertices / 10;

    let mut lines = text.rsplit(|&byte| byte == b'\n' || byte == b'\r');
    let mut last = Words(uncommented(lines.next().unwrap_or_default()));
    let stops_short = match last.next().map(<[u8]>::to_ascii_lowercase).as_deref() {
        Some(b"f") => {
            let indices = |word: &[u8]| word.split(|&byte| byte == b'/').filter(|index| !index.is_empty()).count();
            lacks_faces || last.count() < 3 || { last }.next().map(indices) != last.last().map(indices)
        }
        Some([b'v', ..]) => {
            // Programs write every number with as many decimals as the one before.
            let decimals =
                |line: &[u8]| line.trim_ascii().iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
            let before: Vec<_> = lines.filter(|line| !line.is_empty()).take(10).map(decimals).collect();
            has_elements
                || before.len() == 10 && before.iter().all(|&count| count == before[0] && count > decimals(last.0))
        }
        _ => false,
    };
    ensure!(!stops_short, "the file is cut off in the middle of its last line");
    if lacks_faces {
        model.warn(format!("{unused} of its {vertices} vertices are not used: check that the file is not cut off"));
    }
    Ok(())
}

impl Attributes {
    fn color(&self, vertex: u32) -> Option<[u8; 3]> {
        self.colors.get(vertex as usize).map(|color| rgb(if self.brightest > 2.0 { color / 255.0 } else { color }))
    }

    /// Reads `v`, `v/vt`, `v//vn` or `v/vt/vn`.
    fn corner(&self, word: &[u8], seen: [usize; 3], vertices: usize, material: &Material) -> Result<Corner> {
        let mut fields = word.split(|&byte| byte == b'/');
        let vertex = index(fields.next().unwrap_or_default(), seen[0], vertices, "vertex")? as u32;
        // Some exporters write indices for attributes that they leave out, or 0 for "none".
        let mut optional = |seen: usize, count: usize, what: &str| {
            let field = fields.next().filter(|field| count > 0 && !matches!(field, [] | [b'0']));
            field.map(|field| index(field, seen, count, what)).transpose()
        };
        let uv = optional(seen[1], self.uvs.len(), "texture coordinate")?.map(|at| material.place(self.uvs[at]));
        let normal = optional(seen[2], self.normals.len(), "normal")?.map(|at| self.normals[at]);
        Ok(Corner { vertex, normal, uv, color: self.color(vertex).or(material.color) })
    }
}

fn index(field: &[u8], seen: usize, count: usize, what: &str) -> Result<usize> {
    let written: Option<i64> = str::from_utf8(field).ok().and_then(|field| field.parse().ok());
    let written = written.with_context(|| format!("{} is not an index", quoted(field)))?;
    let index = if written < 0 { seen as i64 + written } else { written - 1 };
    ensure!((0..count as i64).contains(&index), "{what} index {written} is out of range: there are {count}");
    Ok(index as usize)
}
