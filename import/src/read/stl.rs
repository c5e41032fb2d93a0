//! STL, binary and text. Its normals are ignored: they are often wrong, and the winding says the same.

use std::hash::BuildHasher;

use anyhow::{Context, Result, bail, ensure};
use glam::{DVec3, Vec3};
use hashbrown::HashTable;

use super::text::{Words, is};
use crate::error::quoted;
use crate::model::{Corner, Rgb};
use crate::{Model, Up, limits};

const HEADER_BYTES: usize = 84;
const FACET_BYTES: usize = 50;

fn declared_facets(bytes: &[u8]) -> Option<u64> {
    Some(u32::from_le_bytes(*bytes.get(HEADER_BYTES - 4..)?.first_chunk()?).into())
}

/// Binary files often start with "solid" too, so only the length tells.
pub fn is_whole_binary(bytes: &[u8]) -> bool {
    declared_facets(bytes).is_some_and(|count| bytes.len() as u64 == HEADER_BYTES as u64 + count * FACET_BYTES as u64)
}

pub fn read_binary(bytes: &[u8], model: &mut Model) -> Result<()> {
    model.up = Up::Z;
    let declared = declared_facets(bytes).context("the file is cut off inside its 84-byte header")?;
    let (header, body) = bytes.split_at(HEADER_BYTES);
    let (mut facets, spare) = body.as_chunks::<FACET_BYTES>();
    let held = facets.len();
    ensure!(declared <= held as u64, "it declares {declared} triangles but holds {held}: it is cut off, or is not STL");
    let surplus = &body[declared as usize * FACET_BYTES..];
    if surplus.len() < FACET_BYTES || surplus.iter().all(|&byte| byte <= b' ') {
        facets = &facets[..declared as usize];
    } else {
        ensure!(spare.is_empty(), "it declares {declared} triangles but is {} bytes longer than that", surplus.len());
        model.warn(format!("the header declares {declared} triangles, but all {held} in the file were read"));
    }
    limits::check_elements(facets.len() as u64)?;

    let header_color = memchr::memmem::find(header, b"COLOR=").and_then(|at| header[at + 6..].first_chunk().copied());
    let mut vertices = Vertices::default();
    for (index, facet) in facets.iter().enumerate() {
        let color = facet_color(u16::from_le_bytes([facet[48], facet[49]]), header_color);
        let numbers = facet.as_chunks::<4>().0;
        let mut corners = [Corner { color, ..Corner::default() }; 3];
        for (corner, xyz) in corners.iter_mut().zip(numbers[3..].as_chunks::<3>().0) {
            let position = Vec3::from(xyz.map(f32::from_le_bytes)).as_dvec3();
            corner.vertex = vertices.index(position, model).with_context(|| format!("triangle {}", index + 1))?;
        }
        model.add_triangle(corners, None)?;
    }
    Ok(())
}

/// Two conventions share the spare 16 bits. Materialise's, marked by a colour in the header, has red lowest and
/// clears the top bit to use them. VisCAM's has blue lowest and sets it.
fn facet_color(bits: u16, header_color: Option<Rgb>) -> Option<Rgb> {
    let channel = |shift: u16| ((bits >> shift & 31) * 255 / 31) as u8;
    match (header_color, bits >> 15 == 1) {
        (Some(_), false) if bits != 0 => Some([0, 5, 10].map(channel)),
        (None, true) => Some([10, 5, 0].map(channel)),
        _ => header_color,
    }
}

pub fn read_text(text: &[u8], model: &mut Model) -> Result<()> {
    model.up = Up::Z;
    let mut words = Words(text);
    read_solids(&mut words, model).with_context(|| words.place(text))
}

fn read_solids(words: &mut Words, model: &mut Model) -> Result<()> {
    let mut vertices = Vertices::default();
    let mut corners = Vec::new();
    let mut ended = false;
    while let Some(word) = words.next() {
        if is(word, "vertex") {
            corners.push(Corner { vertex: vertices.index(words.vector()?, model)?, ..Corner::default() });
        } else if is(word, "normal") {
            words.nth(2);
        } else if is(word, "endloop") || is(word, "endfacet") && !corners.is_empty() {
            model.add_polygon(&corners, None)?;
            corners.clear();
        } else if is(word, "facet") {
            ensure!(corners.is_empty(), "a facet starts inside another");
            ended = false;
        } else if ["outer", "loop", "endfacet"].iter().any(|keyword| is(word, keyword)) {
        } else if ["solid", "endsolid", "end", "color"].iter().any(|keyword| super::text::starts_with(word, keyword)) {
            let spaced_end = is(word, "end") && words.next().is_some_and(|next| is(next, "solid"));
            ended = spaced_end || super::text::starts_with(word, "endsolid");
            skip_name(words);
        } else if !ended {
            bail!("{} is not an STL keyword: the file is cut off or damaged", quoted(word));
        }
    }
    ensure!(ended && corners.is_empty(), "the file is cut off: it ends before \"endsolid\"");
    Ok(())
}

/// A name runs to the end of the line, unless the first facet is on that line too.
fn skip_name(words: &mut Words) {
    loop {
        let mut ahead = *words;
        let Some(word) = ahead.next() else { return };
        let gap = &words.0[..words.0.len() - ahead.0.len() - word.len()];
        let starts_facet = is(word, "facet") && { ahead }.next().is_some_and(|next| is(next, "normal"));
        if starts_facet || gap.contains(&b'\n') || gap.contains(&b'\r') {
            return;
        }
        *words = ahead;
    }
}

/// STL repeats a vertex for each of its triangles. Sharing them as they are read takes a sixth of the memory.
#[derive(Default)]
struct Vertices {
    /// Indices only, since a small table is a quick one.
    table: HashTable<u32>,
    hasher: foldhash::fast::RandomState,
}

impl Vertices {
    fn index(&mut self, position: DVec3, model: &mut Model) -> Result<u32> {
        // Adding zero turns -0 into 0.
        let hash = |position: DVec3| self.hasher.hash_one((position + 0.0).to_array().map(f64::to_bits));
        if let Some(&known) = self.table.find(hash(position), |&known| model.positions[known as usize] == position) {
            return Ok(known);
        }
        let new = model.add_vertex(position)?;
        self.table.insert_unique(hash(position), new, |&known| hash(model.positions[known as usize]));
        Ok(new)
    }
}
