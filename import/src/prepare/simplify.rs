//! Fits a surface to a triangle budget with meshoptimizer's edge collapses.

use anyhow::{Context, Result, ensure};
use foldhash::HashMap;
use glam::{Vec2, Vec3};
use meshoptimizer_rs::{
    Attributes, AttributesMut, Limits, Positions, PositionsMut, SimplifyOptions, SimplifySettings, Workspace,
    simplify_with_attributes, simplify_with_update,
};

use super::surface::{Face, Surface};
use super::view::Silhouettes;
use super::{paint, skin};
use crate::model::{Paint, Rgb, Texture, rgb, unit};
use crate::report::Changes;

/// Red, green, blue, u and v.
const ATTRIBUTES: usize = 5;
/// How much an error in each counts, against one in position.
const WEIGHTS: [f32; ATTRIBUTES] = [0.1, 0.1, 0.1, 0.5, 0.5];
/// Up to this damage there is no need to try a rougher method.
const GOOD_ENOUGH: f32 = 0.06;
/// How many times less damage a rougher method must do to be preferred, and to be worth a texture.
const TIDINESS_WORTH: f32 = 1.3;
const TEXTURE_WORTH: f32 = 3.0;

/// The crate's own limits already bound the work.
pub fn workspace() -> Workspace {
    Workspace::new(Limits { max_bytes: usize::MAX, max_work: u64::MAX })
}

/// Seams between colours and texture islands are kept unless they would cost the model its shape.
///
/// With `move_vertices`, survivors move to where they fit the old surface best. That suits curves, but tilts planes.
pub fn simplify(
    surface: &mut Surface,
    budget: usize,
    move_vertices: bool,
    textures: &[Texture],
    changes: &mut Changes,
) -> Result<()> {
    let by_face = paint::is_by_face(&surface.faces);
    let has_texture = surface.faces.iter().any(Face::is_textured);
    let original = Silhouettes::new(surface.faces.iter().map(|face| surface.corners(face)));
    let mut best = Wedges::new(surface).collapsed(budget, SimplifyOptions::EMPTY, move_vertices)?;
    let mut least = best.damage(budget, &original) / if has_texture { TEXTURE_WORTH } else { TIDINESS_WORTH };
    for as_one_skin in [false, true] {
        if least <= GOOD_ENOUGH {
            break;
        }
        paint::textures_to_colors(&mut surface.faces, textures);
        if as_one_skin {
            skin::cover(surface, budget)?;
        }
        let other = Wedges::new(surface).collapsed(budget, SimplifyOptions::PERMISSIVE, move_vertices)?;
        let damage = other.damage(budget, &original);
        if damage < least {
            (best, least) = (other, damage / TIDINESS_WORTH);
            changes.texture_became_colors = has_texture;
        }
    }
    ensure!(least.is_finite(), "nothing is left of it at {budget} triangles: allow more with --triangles");
    best.replace(surface, by_face);
    Ok(())
}

/// What a corner of a face shows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Look {
    Plain,
    Color(Rgb),
    Texture(u32, [u32; 2]),
}

/// A surface as meshoptimizer takes it: one wedge for each look that a vertex has.
struct Wedges {
    sources: Vec<(u32, Look)>,
    positions: Vec<[f32; 3]>,
    attributes: Vec<[f32; ATTRIBUTES]>,
    indices: Vec<u32>,
    /// As a share of the model's size.
    error: f32,
}

impl Wedges {
    fn new(surface: &Surface) -> Self {
        let (mut sources, mut indices) = (Vec::new(), Vec::with_capacity(surface.faces.len() * 3));
        // Most vertices have one look, so only their further ones are hashed.
        let mut firsts = vec![None; surface.positions.len()];
        let mut others = HashMap::default();
        for face in &surface.faces {
            for (corner, vertex) in face.vertices.into_iter().enumerate() {
                let look = match face.paint {
                    None => Look::Plain,
                    Some(Paint::Colors(colors)) => Look::Color(colors[corner]),
                    Some(Paint::Texture(texture, uvs)) => {
                        Look::Texture(texture, uvs[corner].to_array().map(f32::to_bits))
                    }
                };
                let next = sources.len() as u32;
                let (first, first_look) = *firsts[vertex as usize].get_or_insert((next, look));
                let wedge = if first_look == look { first } else { *others.entry((vertex, look)).or_insert(next) };
                if wedge == next {
                    sources.push((vertex, look));
                }
                indices.push(wedge);
            }
        }
        let attribute = |&(_, look): &(u32, Look)| match look {
            Look::Plain => [1.0, 1.0, 1.0, 0.0, 0.0],
            Look::Color(color) => [unit(color).x, unit(color).y, unit(color).z, 0.0, 0.0],
            Look::Texture(_, [u, v]) => [0.0, 0.0, 0.0, f32::from_bits(u), f32::from_bits(v)],
        };
        Self {
            positions: sources.iter().map(|&(vertex, _)| surface.positions[vertex as usize].to_array()).collect(),
            attributes: sources.iter().map(attribute).collect(),
            sources,
            indices,
            error: 0.0,
        }
    }

    fn collapsed(mut self, budget: usize, options: SimplifyOptions, move_vertices: bool) -> Result<Self> {
        let settings =
            SimplifySettings { target_index_count: self.indices.len().min(budget * 3), target_error: 1.0, options };
        let is_plain = self.sources.iter().all(|&(_, look)| look == self.sources[0].1);
        // A texture that repeats many times must not outweigh the shape.
        let uv_reach = self.attributes.iter().fold(1.0, |reach: f32, &[.., u, v]| reach.max(u.abs()).max(v.abs()));
        let weights: [f32; ATTRIBUTES] = std::array::from_fn(|at| WEIGHTS[at] / if at < 3 { 1.0 } else { uv_reach });
        let weights = if is_plain { &[][..] } else { &weights };
        let (count, values) = (self.positions.len(), self.attributes.as_flattened_mut());
        if move_vertices {
            let mut attributes = AttributesMut::from_interleaved(values, count, weights.len(), ATTRIBUTES, 0)?;
            let mut positions = PositionsMut::from_packed(&mut self.positions);
            let result = simplify_with_update(
                &mut self.indices,
                &mut positions,
                Some(&mut attributes),
                weights,
                None,
                settings,
                &mut workspace(),
            )
            .context("it cannot be simplified")?;
            self.indices.truncate(result.index_count);
            self.error = result.error;
        } else {
            let attributes = Attributes::from_interleaved(values, count, weights.len(), ATTRIBUTES, 0)?;
            let positions = Positions::from_packed(&self.positions);
            let result = simplify_with_attributes(
                &self.indices,
                positions,
                attributes,
                weights,
                None,
                settings,
                &mut workspace(),
            )
            .context("it cannot be simplified")?;
            (self.indices, self.error) = (result.indices, result.error);
        }
        Ok(self)
    }

    /// Infinite if the budget was not met or nothing is left. The error alone would miss many small parts vanishing.
    fn damage(&self, budget: usize, original: &Silhouettes) -> f32 {
        if !(1..=budget * 3).contains(&self.indices.len()) {
            return f32::INFINITY;
        }
        let corners = |wedges: &[u32; 3]| wedges.map(|wedge| Vec3::from(self.positions[wedge as usize]));
        self.error + original.difference(&Silhouettes::new(self.indices.as_chunks().0.iter().map(corners)))
    }

    fn replace(&self, surface: &mut Surface, by_face: bool) {
        surface.faces = Vec::new();
        for wedges in self.indices.as_chunks::<3>().0.iter().map(|wedges| wedges.map(|wedge| wedge as usize)) {
            let sources = wedges.map(|wedge| self.sources[wedge]);
            for (wedge, (vertex, _)) in wedges.into_iter().zip(sources) {
                surface.positions[vertex as usize] = Vec3::from(self.positions[wedge]).clamp_length_max(1.0);
            }
            let attributes = wedges.map(|wedge| self.attributes[wedge]);
            let [first, second, third] = sources.map(|(_, look)| look);
            let paint = match if second == third { second } else { first } {
                Look::Plain => None,
                Look::Color(color) if by_face => Some(Paint::Colors([color; 3])),
                Look::Color(_) => Some(Paint::Colors(attributes.map(|[r, g, b, ..]| rgb(Vec3::new(r, g, b))))),
                Look::Texture(texture, _) => {
                    Some(Paint::Texture(texture, attributes.map(|[.., u, v]| Vec2::new(u, v))))
                }
            };
            surface.faces.push(Face { vertices: sources.map(|(vertex, _)| vertex), normals: None, paint });
        }
    }
}
