//! 3MF: a zip archive of XML parts, with the materials and production extensions.

mod part;

use std::collections::btree_map::{BTreeMap, Entry};
use std::io::{BufRead, BufReader, Cursor, Read};

use anyhow::{Context, Result, ensure};
use foldhash::HashMap;
use glam::DAffine3;
use zip::ZipArchive;

use self::part::{Object, Part, Properties, Reference, each_tag};
use super::files::{self, Sampling};
use crate::error::quoted;
use crate::model::{Corner, unmirror};
use crate::{Model, Up, limits};

pub fn read(bytes: &[u8], model: &mut Model) -> Result<()> {
    model.up = Up::Z;
    let mut archive = Archive::new(bytes)?;
    let mut root = None;
    let relationships = archive.open("_rels/.rels").context("this zip archive is not 3MF: unpack the model from it")?;
    each_tag(relationships, |_, tag| {
        if tag.text("Type").is_some_and(|kind| kind.ends_with("/3dmodel")) {
            root = tag.text("Target").map(part_name);
        }
        Ok(())
    })?;
    let root = root.context("this archive holds no 3D model")?;

    let mut package = Package::default();
    let (mut wanted, mut held) = (vec![root.clone()], [0; 2]);
    while let Some(name) = wanted.pop() {
        if let Entry::Vacant(place) = package.parts.entry(name) {
            let name = place.key();
            let part = Part::read(archive.open(name)?, &mut held).with_context(|| quoted(name))?;
            let references = part.objects.values().flat_map(|object| &object.components).chain(&part.build);
            wanted.extend(references.filter_map(|reference| reference.part.clone()));
            place.insert(part);
        }
    }
    package.read_textures(&mut archive, model)?;

    let build = &package.parts[&root].build;
    package.size(build, &root, 0, &mut HashMap::default())?;
    package.add(build, &root, DAffine3::IDENTITY, model)
}

/// Part names ignore case, and may be escaped as URLs are.
fn part_name(name: &str) -> String {
    percent_encoding::percent_decode_str(name.trim_start_matches('/'))
        .decode_utf8_lossy()
        .replace('\\', "/")
        .to_lowercase()
}

struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    indices: HashMap<String, usize>,
    unpacked: u64,
}

impl<'a> Archive<'a> {
    fn new(bytes: &'a [u8]) -> Result<Self> {
        let zip = ZipArchive::new(Cursor::new(bytes)).context("the archive is cut off or damaged")?;
        let indices =
            zip.file_names().zip(0..).filter_map(|(name, index)| Some((part_name(&name.ok()?), index))).collect();
        Ok(Self { zip, indices, unpacked: 0 })
    }

    fn open(&mut self, name: &str) -> Result<impl BufRead> {
        let index = *self.indices.get(name).with_context(|| format!("{} is missing from the archive", quoted(name)))?;
        let file = self.zip.by_index(index).with_context(|| format!("{} cannot be unpacked", quoted(name)))?;
        let size = file.size();
        self.unpacked = self.unpacked.saturating_add(size);
        ensure!(self.unpacked <= limits::BYTES, "it unpacks to more than the limit of {} GiB", limits::BYTES >> 30);
        // The size is only a claim, so it is enforced. One byte more lets an honest file reach its checksum.
        Ok(BufReader::new(file.take(size + 1)))
    }
}

#[derive(Default)]
struct Package {
    /// Sorted, so that textures are numbered the same way every time.
    parts: BTreeMap<String, Part>,
    textures: HashMap<(String, u32), Option<u32>>,
}

/// Vertices, elements and depth below one object.
type Size = [u64; 3];

impl Package {
    fn read_textures(&mut self, archive: &mut Archive, model: &mut Model) -> Result<()> {
        for (name, part) in &self.parts {
            for (&id, (path, wrap)) in part.images.iter().collect::<BTreeMap<_, _>>() {
                let mut bytes = Vec::new();
                let file = archive.open(&part_name(path)).and_then(|mut file| Ok(file.read_to_end(&mut bytes)?));
                let sampling = Sampling { wrap: *wrap, ..Sampling::default() };
                self.textures
                    .insert((name.clone(), id), files::add_texture(path, file.and(Ok(bytes)), sampling, model)?);
            }
        }
        Ok(())
    }

    fn resolve<'a>(&'a self, reference: &'a Reference, from: &'a str) -> Result<(&'a str, &'a Object)> {
        let (part, id) = (reference.part.as_deref().unwrap_or(from), reference.object);
        Ok((part, self.parts[part].objects.get(&id).with_context(|| format!("object {id} is used but not defined"))?))
    }

    /// Components multiply, so the total is checked before any of it is made. Each instance counts as an element.
    fn size<'a>(
        &'a self,
        references: &'a [Reference],
        from: &'a str,
        depth: u64,
        known: &mut HashMap<(&'a str, u32), Size>,
    ) -> Result<Size> {
        let check_depth = |depth: u64| {
            let limit = limits::NESTING as u64;
            ensure!(depth <= limit, "its components contain themselves, or nest deeper than the limit of {limit}");
            Ok(())
        };
        check_depth(depth)?;
        let mut total = [0; 3];
        for reference in references {
            let (part, object) = self.resolve(reference, from)?;
            let below = match known.get(&(part, reference.object)) {
                Some(&size) => size,
                None => self.size(&object.components, part, depth + 1, known)?,
            };
            known.insert((part, reference.object), below);
            total[0] += below[0] + object.vertices.len() as u64;
            total[1] += below[1] + object.triangles.len().max(1) as u64;
            total[2] = total[2].max(below[2] + 1);
            limits::check_elements(total[1]).and(limits::check_vertices(total[0])).and(check_depth(total[2]))?;
        }
        Ok(total)
    }

    fn add(&self, references: &[Reference], from: &str, parent: DAffine3, model: &mut Model) -> Result<()> {
        for reference in references {
            let (part, object) = self.resolve(reference, from)?;
            let transform = parent * reference.transform;
            let (first, count) = (model.positions.len() as u32, object.vertices.len());
            for &vertex in &object.vertices {
                model.add_vertex(transform.transform_point3(vertex))?;
            }
            let wound = unmirror(&transform);
            for &(indices, properties) in &object.triangles {
                let index = indices[0].max(indices[1]).max(indices[2]);
                ensure!((index as usize) < count, "vertex index {index} is out of range: there are {count}");
                let mut corners = indices.map(|index| Corner { vertex: first + index, ..Corner::default() });
                let texture = properties.and_then(|properties| self.paint(&mut corners, properties, part));
                model.add_triangle(wound(corners), texture)?;
            }
            self.add(&object.components, part, transform, model)?;
        }
        Ok(())
    }

    /// Gives the corners their colours or texture coordinates, and returns the texture.
    fn paint(&self, corners: &mut [Corner; 3], (group, mut entries): Properties, part: &str) -> Option<u32> {
        let groups = &self.parts[part].groups;
        let mut group = groups.get(&group)?;
        if let Some((base, base_entries)) = &group.base {
            entries = entries.map(|entry| base_entries.get(entry as usize).copied().unwrap_or(u32::MAX));
            group = groups.get(base)?;
        }
        for (corner, entry) in corners.iter_mut().zip(entries) {
            corner.color = group.colors.get(entry as usize).copied().flatten();
            corner.uv = group.uvs.get(entry as usize).copied();
        }
        let image = group.image?;
        *self.textures.get(&(part.to_owned(), image))?
    }
}
