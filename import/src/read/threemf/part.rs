//! The XML of one model part in a 3MF archive.

use std::borrow::Cow;
use std::io::BufRead;

use anyhow::{Context, Result, bail, ensure};
use foldhash::HashMap;
use glam::{DAffine3, DVec3, Vec2};
use quick_xml::events::{BytesStart, Event};

use crate::error::quoted;
use crate::limits;
use crate::model::{Rgb, Wrap, uv_from_bottom};
use crate::read::text::{Words, number};

/// The namespaces of the extensions that are read, or that change nothing in a picture, contain one of these.
const UNDERSTOOD: [&str; 4] = ["/core/", "/material/", "/production/", "/trianglesets/"];

#[derive(Default)]
pub struct Part {
    pub objects: HashMap<u32, Object>,
    pub groups: HashMap<u32, Group>,
    pub images: HashMap<u32, (String, [Wrap; 2])>,
    pub build: Vec<Reference>,
}

#[derive(Default)]
pub struct Object {
    pub vertices: Vec<DVec3>,
    pub triangles: Vec<([u32; 3], Option<Properties>)>,
    pub components: Vec<Reference>,
    properties: Option<Properties>,
}

/// A group, and the entry in it for each corner of a triangle.
pub type Properties = (u32, [u32; 3]);

#[derive(Default)]
pub struct Group {
    pub colors: Vec<Option<Rgb>>,
    pub uvs: Vec<Vec2>,
    pub image: Option<u32>,
    /// The group at the bottom of a stack of layers, and the entry in it for each of this group's.
    pub base: Option<(u32, Vec<u32>)>,
}

pub struct Reference {
    pub object: u32,
    pub part: Option<String>,
    pub transform: DAffine3,
}

/// Calls `visit` for every opening tag, and checks that all of them are closed.
pub fn each_tag(xml: impl BufRead, mut visit: impl FnMut(&str, &Tag) -> Result<()>) -> Result<()> {
    let mut reader = quick_xml::Reader::from_reader(xml);
    reader.config_mut().trim_text(true);
    let (mut buffer, mut depth) = (Vec::new(), 0usize);
    loop {
        buffer.clear();
        let event = reader.read_event_into(&mut buffer).context("its XML is cut off or damaged")?;
        match &event {
            Event::Start(tag) | Event::Empty(tag) => {
                depth += usize::from(matches!(event, Event::Start(_)));
                ensure!(depth <= limits::NESTING, "its XML nests deeper than the limit of {}", limits::NESTING);
                let name = tag.local_name();
                visit(name.as_ref(), &Tag::new(tag)?).with_context(|| format!("in a {} tag", quoted(name.as_ref())))?;
            }
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof if depth > 0 => bail!("its XML is cut off"),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

impl Part {
    /// `held` counts the vertices and triangles of every part so far.
    pub fn read(xml: impl BufRead, held: &mut [u64; 2]) -> Result<Self> {
        let mut part = Self::default();
        let mut id = 0;
        each_tag(xml, |name, tag| {
            match name {
                "model" => check_extensions(tag)?,
                "object" | "basematerials" | "colorgroup" | "texture2dgroup" | "multiproperties" | "texture2d" => {
                    id = tag.required("id")?;
                }
                "vertex" => held[0] += 1,
                "triangle" | "component" | "item" => held[1] += 1,
                _ => {}
            }
            limits::check_vertices(held[0]).and(limits::check_elements(held[1]))?;
            match name {
                "item" => part.build.push(tag.reference()?),
                "object" | "vertex" | "triangle" | "component" => {
                    part.objects.entry(id).or_default().read(name, tag)?
                }
                "texture2d" => {
                    let wrap = ["tilestyleu", "tilestylev"].map(|style| match tag.text(style) {
                        Some("mirror") => Wrap::Mirror,
                        Some("clamp" | "none") => Wrap::Clamp,
                        _ => Wrap::Repeat,
                    });
                    part.images.insert(id, (tag.text("path").unwrap_or_default().to_owned(), wrap));
                }
                _ => part.groups.entry(id).or_default().read(name, tag)?,
            }
            Ok(())
        })?;
        Ok(part)
    }
}

fn check_extensions(model: &Tag) -> Result<()> {
    for prefix in model.text("requiredextensions").unwrap_or_default().split_whitespace() {
        let namespace = model.text(prefix).unwrap_or(prefix);
        let understood = UNDERSTOOD.iter().any(|known| namespace.contains(known));
        ensure!(understood, "it requires the extension {}, which is not supported", quoted(namespace));
    }
    Ok(())
}

impl Object {
    fn read(&mut self, name: &str, tag: &Tag) -> Result<()> {
        match name {
            "vertex" => self.vertices.push(DVec3::new(tag.number("x")?, tag.number("y")?, tag.number("z")?)),
            "triangle" => {
                let group = tag.index("pid")?.or(self.properties.map(|(group, _)| group));
                let own = match group.zip(tag.index("p1")?) {
                    Some((group, first)) => {
                        Some((group, [first, tag.index("p2")?.unwrap_or(first), tag.index("p3")?.unwrap_or(first)]))
                    }
                    None => self.properties,
                };
                self.triangles.push(([tag.required("v1")?, tag.required("v2")?, tag.required("v3")?], own));
            }
            "component" => self.components.push(tag.reference()?),
            _ => self.properties = tag.index("pid")?.zip(Some([tag.index("pindex")?.unwrap_or(0); 3])),
        }
        Ok(())
    }
}

impl Group {
    fn read(&mut self, name: &str, tag: &Tag) -> Result<()> {
        let first = |list: &str| tag.text(list)?.split_whitespace().next()?.parse::<u32>().ok();
        match name {
            "base" | "color" => {
                let hex = tag.text("displaycolor").or(tag.text("color")).and_then(|color| color.get(1..7));
                let color = hex.and_then(|hex| u32::from_str_radix(hex, 16).ok()).map(u32::to_be_bytes);
                self.colors.push(color.map(|[_, r, g, b]| [r, g, b]));
            }
            "texture2dgroup" => self.image = tag.index("texid")?,
            "tex2coord" => self.uvs.push(uv_from_bottom([tag.number("u")?, tag.number("v")?])),
            "multiproperties" => self.base = first("pids").map(|group| (group, Vec::new())),
            "multi" => self.base.iter_mut().for_each(|(_, entries)| entries.push(first("pindices").unwrap_or(0))),
            _ => {}
        }
        Ok(())
    }
}

/// A tag's attributes, by their names without a prefix.
pub struct Tag<'a>(Vec<(&'a str, Cow<'a, str>)>);

impl<'a> Tag<'a> {
    fn new(tag: &'a BytesStart) -> Result<Self> {
        let mut attributes = tag.attributes();
        let named =
            attributes.with_checks(false).map(|found| found.map(|it| (it.key.local_name().into_inner(), it.value)));
        Ok(Self(named.collect::<Result<_, _>>().context("its XML is damaged")?))
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(key, _)| *key == name).map(|(_, value)| value.trim_ascii())
    }

    fn number(&self, name: &str) -> Result<f64> {
        number(self.text(name).with_context(|| format!("\"{name}\" is missing"))?.as_bytes())
    }

    fn index(&self, name: &str) -> Result<Option<u32>> {
        self.text(name)
            .map(|text| text.parse().ok().with_context(|| format!("{} is not an index", quoted(text))))
            .transpose()
    }

    fn required(&self, name: &str) -> Result<u32> {
        self.index(name)?.with_context(|| format!("\"{name}\" is missing"))
    }

    fn reference(&self) -> Result<Reference> {
        let transform = match self.text("transform").map(|text| Words(text.as_bytes())) {
            Some(mut rows) => DAffine3::from_cols(rows.vector()?, rows.vector()?, rows.vector()?, rows.vector()?),
            None => DAffine3::IDENTITY,
        };
        Ok(Reference { object: self.required("objectid")?, part: self.text("path").map(super::part_name), transform })
    }
}
