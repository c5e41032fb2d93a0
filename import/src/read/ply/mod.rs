//! Stanford PLY: text or binary, with faces, strips, edges or only points.

mod header;

use anyhow::{Context, Result, ensure};
use glam::{DVec3, Vec2, Vec3};

use self::header::{Element, Encoding, Header};
use super::files::{self, Sampling};
use super::text::Words;
use crate::error::quoted;
use crate::model::{Corner, Rgb, Sparse, rgb, uv_from_bottom};
use crate::{Model, limits};

pub fn read(bytes: &[u8], model: &mut Model) -> Result<()> {
    let mut data = Words(bytes);
    let header = Header::read(&mut data)?;
    let mut reader = Reader::default();
    for name in &header.texture_files {
        let file = files::read_named(name, &model.path.clone(), model).map(|(_, bytes)| bytes);
        reader.textures.push(files::add_texture(name, file, Sampling::default(), model)?);
    }

    // Faces need their vertices, so any that come earlier in the file are passed over and read afterwards.
    let mut postponed = Vec::new();
    for element in &header.elements {
        let (name, count) = (quoted(&element.name), element.count);
        ensure!(count <= data.0.len() as u64, "it declares {count} of {name}, more than fit: it is cut off or damaged");
        let rows = Rows { element, encoding: header.encoding };
        if element.name == "vertex" {
            limits::check_vertices(count)?;
            reader.read_vertices(rows, &mut data, model)?;
        } else if model.positions.is_empty() {
            postponed.push((rows, data));
            rows.each(&mut data, |_| Ok(()))?;
        } else {
            reader.read_elements(rows, &mut data, model)?;
        }
    }
    postponed.into_iter().try_for_each(|(rows, mut data)| reader.read_elements(rows, &mut data, model))?;
    let surplus = header.encoding == Encoding::Text && data.number().is_ok();
    ensure!(!surplus, "it holds more data than its header declares");

    if model.elements() == 0 {
        for vertex in 0..model.positions.len() {
            model.add_point(reader.corner(vertex as f64, model)?)?;
        }
    }
    Ok(())
}

/// The rows of one element. A row has a list of values for each property.
#[derive(Clone, Copy)]
struct Rows<'a> {
    element: &'a Element,
    encoding: Encoding,
}

impl Rows<'_> {
    fn each(self, data: &mut Words, mut visit: impl FnMut(&[Vec<f64>]) -> Result<()>) -> Result<()> {
        let Element { name, count, properties } = self.element;
        let mut row = vec![Vec::new(); properties.len()];
        let mut read_row = || {
            for (property, values) in properties.iter().zip(&mut row) {
                let length = property.length.map_or(Ok(1.0), |length| length.read(self.encoding, data))?;
                ensure!(length >= 0.0 && length <= data.0.len() as f64, "the file is cut off or damaged");
                limits::check_vertices(length as u64)?;
                values.clear();
                for _ in 0..length as usize {
                    values.push(property.scalar.read(self.encoding, data)?);
                }
            }
            visit(&row)
        };
        let rows = if properties.is_empty() { 0 } else { *count };
        (1..=rows).try_for_each(|number| read_row().with_context(|| format!("{} {number} of {count}", quoted(name))))
    }

    fn column(self, name: &str, is_list: bool) -> Option<usize> {
        self.element
            .properties
            .iter()
            .position(|property| property.name == name && property.length.is_some() == is_list)
    }

    /// The columns of the first spelling that the file uses.
    fn columns<const N: usize>(self, spellings: &[[&str; N]]) -> Option<[usize; N]> {
        let found = |names: &[&str; N]| names.iter().map(|name| self.column(name, false)).collect::<Option<Vec<_>>>();
        spellings.iter().find_map(found)?.try_into().ok()
    }

    fn color_reader(self) -> impl Fn(&[Vec<f64>]) -> Option<Rgb> {
        let columns = self.columns(&[
            ["red", "green", "blue"],
            ["diffuse_red", "diffuse_green", "diffuse_blue"],
            ["r", "g", "b"],
        ]);
        move |row| {
            let color = Vec3::from(columns?.map(|at| row[at][0] as f32 / self.element.properties[at].scalar.white()));
            // Some programs write 0 to 255 as floating point.
            Some(rgb(if color.max_element() > 2.0 { color / 255.0 } else { color }))
        }
    }
}

#[derive(Default)]
struct Reader {
    normals: Sparse<Vec3>,
    uvs: Sparse<Vec2>,
    colors: Sparse<Rgb>,
    textures: Vec<Option<u32>>,
}

impl Reader {
    fn read_vertices(&mut self, rows: Rows, data: &mut Words, model: &mut Model) -> Result<()> {
        let position = rows.columns(&[["x", "y", "z"]]).context("its vertices have no x, y and z")?;
        let normal = rows.columns(&[["nx", "ny", "nz"]]);
        let uv = rows.columns(&[["s", "t"], ["u", "v"], ["texture_u", "texture_v"]]);
        let color = rows.color_reader();
        rows.each(data, |row| {
            let vertex = model.add_vertex(DVec3::from(position.map(|at| row[at][0])))? as usize;
            self.normals.set(vertex, normal.map(|columns| Vec3::from(columns.map(|at| row[at][0] as f32))));
            self.uvs.set(vertex, uv.map(|[u, v]| uv_from_bottom([row[u][0], row[v][0]])));
            self.colors.set(vertex, color(row));
            Ok(())
        })
    }

    fn read_elements(&self, rows: Rows, data: &mut Words, model: &mut Model) -> Result<()> {
        let indices = rows.column("vertex_indices", true).or(rows.column("vertex_index", true));
        let ends = rows.columns(&[["vertex1", "vertex2"]]);
        let (uvs, image) = (rows.column("texcoord", true), rows.column("texnumber", false));
        let color = rows.color_reader();
        let mut corners = Vec::new();
        if rows.element.name == "face" {
            limits::check_elements(rows.element.count)?;
            ensure!(indices.is_some() || rows.element.count == 0, "its faces have no \"vertex_indices\"");
        }
        rows.each(data, |row| {
            let corner = |index: f64, model: &Model| {
                self.corner(index, model).map(|corner| Corner { color: color(row).or(corner.color), ..corner })
            };
            let texture = self.textures.get(image.map_or(0, |at| row[at][0] as usize)).copied().flatten();
            match (rows.element.name.as_str(), indices, ends) {
                ("face", Some(indices), _) => {
                    corners.clear();
                    for &index in &row[indices] {
                        corners.push(corner(index, model)?);
                    }
                    for (corner, &uv) in corners.iter_mut().zip(uvs.map_or(&[][..], |at| row[at].as_chunks().0)) {
                        corner.uv = Some(uv_from_bottom(uv));
                    }
                    match corners[..] {
                        [point] => model.add_point(point),
                        [from, to] => model.add_line([from, to]),
                        _ => model.add_polygon(&corners, texture),
                    }
                }
                ("tristrips", Some(indices), _) => row[indices].split(|&index| index < 0.0).try_for_each(|strip| {
                    strip.windows(3).enumerate().try_for_each(|(step, three)| {
                        let [a, b, c] = [step % 2, 1 - step % 2, 2].map(|at| corner(three[at], model));
                        model.add_triangle([a?, b?, c?], texture)
                    })
                }),
                ("edge", _, Some([from, to])) => {
                    model.add_line([corner(row[from][0], model)?, corner(row[to][0], model)?])
                }
                _ => Ok(()),
            }
        })
    }

    fn corner(&self, index: f64, model: &Model) -> Result<Corner> {
        let (at, count) = (index as usize, model.positions.len());
        ensure!(at as f64 == index && at < count, "vertex index {index} is out of range: there are {count}");
        Ok(Corner { vertex: at as u32, normal: self.normals.get(at), uv: self.uvs.get(at), color: self.colors.get(at) })
    }
}
