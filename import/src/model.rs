//! A model as its file describes it, in the file's own units and axes, whatever the format.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use glam::{DAffine3, DVec3, Vec2, Vec3};
use image::RgbaImage;

use crate::error::printable;
use crate::{Up, limits};

/// Red, green and blue in sRGB, each from 0 to 255.
pub(crate) type Rgb = [u8; 3];

/// A colour from channels that run from 0 to 1.
pub(crate) fn rgb(unit: Vec3) -> Rgb {
    unit.to_array().map(|channel| (channel * 255.0).round() as u8)
}

/// The inverse of [`rgb`].
pub(crate) fn unit(color: Rgb) -> Vec3 {
    Vec3::from(color.map(f32::from)) / 255.0
}

/// A [`Corner`]'s texture coordinates, from those of a format that counts up from the bottom of the image.
pub(crate) fn uv_from_bottom([u, v]: [f64; 2]) -> Vec2 {
    Vec2::new(u as f32, 1.0 - v as f32)
}

/// One corner of a polygon, end of a line, or point.
#[derive(Clone, Copy, Default)]
pub(crate) struct Corner {
    pub vertex: u32,
    pub normal: Option<Vec3>,
    /// (0, 0) is the top left of the image and (1, 1) the bottom right.
    pub uv: Option<Vec2>,
    pub color: Option<Rgb>,
}

/// What covers one triangle.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Paint {
    Colors([Rgb; 3]),
    Texture(u32, [Vec2; 3]),
}

/// What a texture shows outside the range 0 to 1.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) enum Wrap {
    #[default]
    Repeat,
    Mirror,
    Clamp,
}

pub(crate) struct Texture {
    pub image: RgbaImage,
    pub wrap: [Wrap; 2],
}

/// An optional value for each element, which takes no memory in a model that has none.
#[derive(Clone)]
pub(crate) struct Sparse<T>(Vec<Option<T>>);

impl<T> Default for Sparse<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> Sparse<T> {
    pub fn get(&self, index: usize) -> Option<T> {
        self.0.get(index).copied().flatten()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn set(&mut self, index: usize, value: Option<T>) {
        if value.is_some() {
            self.0.resize(self.0.len().max(index + 1), None);
            self.0[index] = value;
        }
    }
}

/// The contents of a model file before any clean-up, with its node and component transforms applied.
#[derive(Default)]
pub struct Model {
    pub(crate) path: PathBuf,
    pub(crate) up: Up,
    /// Double precision, because surveys and CAD parts can lie far from the origin.
    pub(crate) positions: Vec<DVec3>,
    /// Where a skinned vertex is without its joints. Sizes and areas go by this, as other programs' do.
    pub(crate) unposed: Sparse<DVec3>,
    pub(crate) triangles: Vec<[u32; 3]>,
    pub(crate) normals: Sparse<[Vec3; 3]>,
    pub(crate) paints: Sparse<Paint>,
    pub(crate) textures: Vec<Texture>,
    pub(crate) lines: Vec<[u32; 2]>,
    pub(crate) line_colors: Sparse<[Rgb; 2]>,
    pub(crate) points: Vec<u32>,
    pub(crate) point_colors: Sparse<Rgb>,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) warnings: Vec<String>,
}

impl Model {
    /// The number of triangles. A polygon of n corners is n - 2, and every instance counts.
    pub fn triangles(&self) -> usize {
        self.triangles.len()
    }

    /// The number of line segments.
    pub fn line_segments(&self) -> usize {
        self.lines.len()
    }

    /// The number of points.
    pub fn points(&self) -> usize {
        self.points.len()
    }

    /// The sides of the box around the vertices in use.
    pub fn size(&self) -> [f64; 3] {
        let (min, max) = bounds(self.used_vertices().map(|vertex| self.measured(vertex)));
        (max - min).to_array()
    }

    /// The area of all the triangles.
    pub fn area(&self) -> f64 {
        self.triangles.iter().fold(0.0, |sum, triangle| {
            let [a, b, c] = triangle.map(|vertex| self.measured(vertex));
            sum + (b - a).cross(c - a).length() / 2.0
        })
    }

    /// The model's file, then the material, buffer and image files that were read with it.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        std::iter::once(&self.path).chain(&self.files).map(PathBuf::as_path)
    }

    /// What could not be read although the model still shows, such as a missing texture. One line each.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Each as often as it is used.
    pub(crate) fn used_vertices(&self) -> impl Iterator<Item = u32> {
        self.triangles.as_flattened().iter().chain(self.lines.as_flattened()).chain(&self.points).copied()
    }

    pub(crate) fn used_positions(&self) -> impl Iterator<Item = DVec3> {
        self.used_vertices().map(|vertex| self.positions[vertex as usize])
    }

    fn measured(&self, vertex: u32) -> DVec3 {
        self.unposed.get(vertex as usize).unwrap_or(self.positions[vertex as usize])
    }

    pub(crate) fn elements(&self) -> u64 {
        (self.triangles.len() + self.lines.len() + self.points.len()) as u64
    }

    pub(crate) fn warn(&mut self, warning: impl AsRef<str>) {
        const MOST: usize = 20;
        let warning = printable(warning.as_ref());
        if self.warnings.len() < MOST && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub(crate) fn add_vertex(&mut self, position: DVec3) -> Result<u32> {
        // The bound also keeps areas finite in double precision.
        ensure!(position.as_vec3().is_finite(), "a vertex has a coordinate that is NaN or infinite");
        limits::check_vertices(self.positions.len() as u64 + 1)?;
        self.positions.push(position);
        Ok(self.positions.len() as u32 - 1)
    }

    /// The texture is used if every corner has a coordinate in it, and likewise for colours and normals.
    pub(crate) fn add_triangle(&mut self, corners: [Corner; 3], texture: Option<u32>) -> Result<()> {
        limits::check_elements(self.elements() + 1)?;
        let index = self.triangles.len();
        self.triangles.push(corners.map(|corner| corner.vertex));
        self.normals.set(index, all(corners.map(|corner| corner.normal?.try_normalize())));
        let textured = texture.and_then(|texture| {
            Some(Paint::Texture(texture, all(corners.map(|corner| corner.uv.filter(|uv| uv.is_finite())))?))
        });
        self.paints.set(index, textured.or_else(|| all(corners.map(|corner| corner.color)).map(Paint::Colors)));
        Ok(())
    }

    pub(crate) fn add_line(&mut self, [from, to]: [Corner; 2]) -> Result<()> {
        limits::check_elements(self.elements() + 1)?;
        self.line_colors.set(self.lines.len(), from.color.zip(to.color).map(Into::into));
        self.lines.push([from.vertex, to.vertex]);
        Ok(())
    }

    pub(crate) fn add_point(&mut self, point: Corner) -> Result<()> {
        limits::check_elements(self.elements() + 1)?;
        self.point_colors.set(self.points.len(), point.color);
        self.points.push(point.vertex);
        Ok(())
    }
}

pub(crate) fn bounds(positions: impl Iterator<Item = DVec3>) -> (DVec3, DVec3) {
    positions.fold((DVec3::INFINITY, DVec3::NEG_INFINITY), |(min, max), p| (min.min(p), max.max(p)))
}

/// Puts a triangle's corners back in counter-clockwise order if `transform` mirrors them.
pub(crate) fn unmirror(transform: &DAffine3) -> impl Fn([Corner; 3]) -> [Corner; 3] + use<> {
    let mirrors = transform.matrix3.determinant() < 0.0;
    move |[a, b, c]| if mirrors { [a, c, b] } else { [a, b, c] }
}

fn all<T>([a, b, c]: [Option<T>; 3]) -> Option<[T; 3]> {
    Some([a?, b?, c?])
}
