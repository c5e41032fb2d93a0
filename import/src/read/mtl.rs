//! The material libraries of an OBJ file. A fault in one is a warning, since the shape is still whole.

use std::path::PathBuf;

use anyhow::Result;
use foldhash::{HashMap, HashSet};
use glam::{Vec2, Vec3};

use super::files::{self, Sampling};
use super::text::{self, Words, is, number, uncommented};
use crate::Model;
use crate::error::quoted;
use crate::model::{Rgb, Wrap, rgb};

#[derive(Clone, Copy)]
pub struct Material {
    pub color: Option<Rgb>,
    pub texture: Option<u32>,
    scale: Vec2,
    offset: Vec2,
}

impl Default for Material {
    fn default() -> Self {
        Self { color: None, texture: None, scale: Vec2::ONE, offset: Vec2::ZERO }
    }
}

impl Material {
    /// Applies the map's scale and offset, which count from the bottom of the image.
    pub fn place(&self, uv: Vec2) -> Vec2 {
        uv * self.scale + Vec2::new(self.offset.x, 1.0 - self.scale.y - self.offset.y)
    }
}

/// An image is only read once a face uses it.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Map {
    name: String,
    library: PathBuf,
    sampling: Sampling,
}

#[derive(Default)]
pub struct Library {
    materials: HashMap<Vec<u8>, (Material, Map)>,
    textures: HashMap<Map, Option<u32>>,
    loaded: HashSet<Vec<u8>>,
}

impl Library {
    /// `names` is one name that may hold spaces, or several without.
    pub fn load(&mut self, names: &[u8], model: &mut Model) {
        if !self.loaded.insert(names.to_vec()) {
            return;
        }
        if let Err(cause) = self.load_one(names, model) {
            let found = Words(uncommented(names)).filter(|name| self.load_one(name, model).is_ok()).count();
            if found == 0 {
                model.warn(format!("material library {} is left out: {cause:#}", quoted(names)));
            }
        }
    }

    fn load_one(&mut self, name: &[u8], model: &mut Model) -> Result<()> {
        let (path, bytes) = files::read_named(&String::from_utf8_lossy(name), &model.path.clone(), model)?;
        let mut current = Vec::new();
        text::statements(&text::decode(&bytes), |keyword, arguments| {
            if is(keyword, "newmtl") {
                current = arguments.0.to_vec();
            }
            let (material, map) = self.materials.entry(current.clone()).or_default();
            if is(keyword, "Kd") {
                let mut numbers = Words(uncommented(arguments.0));
                // One number is a grey. Spectral curves have no simple colour.
                let grey = { numbers }.number().map(|grey| Vec3::splat(grey as f32));
                material.color = numbers.vector().map(|color| color.as_vec3()).or(grey).ok().map(rgb);
            } else if is(keyword, "map_Kd") {
                read_map(arguments, material, map);
                map.library.clone_from(&path);
            } else if is(keyword, "map_d") {
                map.sampling.cutout = true;
            }
            Ok(())
        })
    }

    pub fn material(&mut self, name: &[u8], model: &mut Model) -> Result<Material> {
        let Some((material, map)) = self.materials.get(name).or_else(|| self.materials.get(uncommented(name))) else {
            return Ok(Material::default());
        };
        if !map.name.is_empty() && !self.textures.contains_key(map) {
            let file = files::read_named(&map.name, &map.library, model).map(|(_, bytes)| bytes);
            self.textures.insert(map.clone(), files::add_texture(&map.name, file, map.sampling, model)?);
        }
        Ok(Material { texture: self.textures.get(map).copied().flatten(), ..*material })
    }
}

/// Options such as `-s 2 2 1` come first. The rest is the file's name, spaces included.
fn read_map(mut words: Words, material: &mut Material, map: &mut Map) {
    loop {
        let mut ahead = words;
        let Some(option) = ahead.next().filter(|word| word[0] == b'-') else { break };
        let Some(first) = ahead.next() else { break };
        let numbers: Vec<f32> =
            [first].into_iter().chain(ahead).take(3).map_while(|word| Some(number(word).ok()? as f32)).collect();
        ahead.by_ref().take(numbers.len().saturating_sub(1)).for_each(drop);
        match (option, &numbers[..]) {
            (b"-s", &[u, v, ..]) => material.scale = Vec2::new(u, v),
            (b"-o", &[u, v, ..]) => material.offset = Vec2::new(u, v),
            (b"-clamp", _) if is(first, "on") => map.sampling.wrap = [Wrap::Clamp; 2],
            _ => {}
        }
        words = ahead;
    }
    map.name = String::from_utf8_lossy(words.0.trim_ascii()).into_owned();
}
