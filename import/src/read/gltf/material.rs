//! The base colour and texture of a glTF material.

use anyhow::{Context, Result};
use foldhash::HashMap;
use glam::{Affine2, Vec2, Vec3};
use gltf_json::Index;
use gltf_json::material::AlphaMode;
use gltf_json::texture::{Info, WrappingMode};
use gltf_json::validation::Checked::{self, Valid};

use super::data::{Document, read_uri};
use crate::Model;
use crate::model::{Rgb, Wrap, rgb};
use crate::read::files::{self, Sampling};

#[derive(Default)]
pub struct Material {
    /// In linear light, as vertex colours are.
    pub factor: Option<Vec3>,
    pub texture: Option<u32>,
    pub uv_set: u32,
    pub uv_transform: Affine2,
}

/// The images read so far.
pub type Textures = HashMap<(usize, Sampling), Option<u32>>;

impl Material {
    pub fn read(
        index: Index<gltf_json::Material>,
        document: &Document,
        textures: &mut Textures,
        model: &mut Model,
    ) -> Result<Self> {
        let source = document.get(index)?;
        let (metallic, extensions) = (&source.pbr_metallic_roughness, source.extensions.as_ref());
        let ([r, g, b, _], info) = match extensions.and_then(|all| all.pbr_specular_glossiness.as_ref()) {
            Some(glossy) => (glossy.diffuse_factor.0, glossy.diffuse_texture.as_ref()),
            None => (metallic.base_color_factor.0, metallic.base_color_texture.as_ref()),
        };
        let (base, glow) = (Vec3::new(r, g, b), Vec3::from(source.emissive_factor.0));
        // Scans and stylised models are often black, with all their colour in the light that they give off.
        let (factor, info) = match &source.emissive_texture {
            Some(glowing) if base == Vec3::ZERO => (glow, Some(glowing)),
            Some(_) => (base, info),
            None => (base.max(glow), info),
        };
        let mut material = Self { factor: Some(factor), ..Self::default() };
        if let Some(info) = info {
            let cutout = source.alpha_mode != Valid(AlphaMode::Opaque);
            material.read_texture(
                info,
                Sampling { tint: srgb(factor), cutout, ..Sampling::default() },
                document,
                textures,
                model,
            )?;
        }
        Ok(material)
    }

    fn read_texture(
        &mut self,
        info: &Info,
        mut sampling: Sampling,
        document: &Document,
        textures: &mut Textures,
        model: &mut Model,
    ) -> Result<()> {
        self.uv_set = info.tex_coord;
        if let Some(transform) = info.extensions.as_ref().and_then(|all| all.texture_transform.as_ref()) {
            let (scale, offset) = (Vec2::from(transform.scale.0), Vec2::from(transform.offset.0));
            self.uv_transform = Affine2::from_scale_angle_translation(scale, -transform.rotation.0, offset);
            self.uv_set = transform.tex_coord.unwrap_or(self.uv_set);
        }
        let texture = document.get(info.index)?;
        if let Some(sampler) = texture.sampler.map(|sampler| document.get(sampler)).transpose()? {
            sampling.wrap = [sampler.wrap_s, sampler.wrap_t].map(wrap);
        }
        let key = (texture.source.value(), sampling);
        self.texture = match textures.get(&key) {
            Some(&known) => known,
            None => {
                let image = document.get(texture.source).ok();
                let uri = image.and_then(|image| image.uri.as_deref());
                let file = match (uri, image.and_then(|image| image.buffer_view)) {
                    (Some(uri), _) => read_uri(uri, model),
                    (_, Some(view)) => Ok(document.view(view)?.to_vec()),
                    _ => None.context("it has no PNG or JPEG image"),
                };
                let name = uri.filter(|uri| !uri.starts_with("data:")).map_or(info.index.to_string(), str::to_owned);
                *textures.entry(key).or_insert(files::add_texture(&name, file, sampling, model)?)
            }
        };
        Ok(())
    }
}

fn wrap(mode: Checked<WrappingMode>) -> Wrap {
    match mode {
        Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        _ => Wrap::Repeat,
    }
}

pub fn srgb(linear: Vec3) -> Rgb {
    rgb(linear.map(|light| if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }))
}
