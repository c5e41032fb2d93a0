//! A PLY file's header, and the values that it describes.

use anyhow::{Context, Result, bail, ensure};

use crate::error::quoted;
use crate::read::text::{Words, is};

#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Text,
    LittleEndian,
    BigEndian,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    F32,
    F64,
}

pub struct Property {
    pub name: String,
    pub scalar: Scalar,
    /// The type of the length, if this is a list.
    pub length: Option<Scalar>,
}

pub struct Element {
    pub name: String,
    pub count: u64,
    pub properties: Vec<Property>,
}

pub struct Header {
    pub encoding: Encoding,
    pub elements: Vec<Element>,
    /// MeshLab and photogrammetry programs name their images in comments.
    pub texture_files: Vec<String>,
}

impl Header {
    /// Leaves `text` at the first byte of the data.
    pub fn read(text: &mut Words) -> Result<Self> {
        let (mut encoding, mut elements, mut texture_files) = (None, Vec::<Element>::new(), Vec::new());
        let bare_cr = text.0.get(3..5).is_some_and(|end| end[0] == b'\r' && end[1] != b'\n');
        loop {
            ensure!(!text.0.is_empty(), "the file is cut off: its header has no \"end_header\"");
            let start = text.0;
            let line = text.line();
            let words: Vec<_> = Words(line).take(6).map(|word| String::from_utf8_lossy(word).to_lowercase()).collect();
            match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
                ["format", "ascii", ..] => encoding = Some(Encoding::Text),
                ["format", "binary_little_endian", ..] => encoding = Some(Encoding::LittleEndian),
                ["format", "binary_big_endian", ..] => encoding = Some(Encoding::BigEndian),
                ["element", name, count] => {
                    let count = count.parse().ok().with_context(|| format!("{} is not a count", quoted(count)))?;
                    elements.push(Element { name: name.into(), count, properties: Vec::new() });
                }
                ["property", ref declaration @ ..] => {
                    let (length, scalar, name) = match *declaration {
                        ["list", length, scalar, name] => (Some(Scalar::named(length)?), scalar, name),
                        [scalar, name] => (None, scalar, name),
                        _ => bail!("the header line {} is not understood", quoted(line)),
                    };
                    let property = Property { name: name.into(), scalar: Scalar::named(scalar)?, length };
                    elements.last_mut().context("a property comes before any element")?.properties.push(property);
                }
                ["comment", "texturefile", _, ..] => {
                    let mut name = Words(line);
                    name.find(|word| is(word, "texturefile"));
                    texture_files.push(String::from_utf8_lossy(name.0.trim_ascii()).into_owned());
                }
                ["end_header"] => {
                    if bare_cr {
                        // The first byte of binary data may happen to be a line feed.
                        text.0 = start.get(line.len() + 1..).unwrap_or_default();
                    }
                    let encoding = encoding.context("its header names no known format")?;
                    return Ok(Self { encoding, elements, texture_files });
                }
                // Comments, and the free text that some exporters write without the keyword.
                _ => {}
            }
        }
    }
}

impl Scalar {
    fn named(name: &str) -> Result<Self> {
        Ok(match name {
            "char" | "int8" => Self::I8,
            "uchar" | "uint8" => Self::U8,
            "short" | "int16" => Self::I16,
            "ushort" | "uint16" => Self::U16,
            "int" | "int32" => Self::I32,
            "uint" | "uint32" => Self::U32,
            "float" | "float32" => Self::F32,
            "double" | "float64" => Self::F64,
            _ => bail!("{} is not a PLY type", quoted(name)),
        })
    }

    /// The value of a colour channel at full brightness.
    pub fn white(self) -> f32 {
        match self {
            Self::F32 | Self::F64 => 1.0,
            Self::U16 => 65535.0,
            _ => 255.0,
        }
    }

    pub fn read(self, encoding: Encoding, data: &mut Words) -> Result<f64> {
        Ok(match self {
            _ if encoding == Encoding::Text => data.number()?,
            Self::I8 => i8::from_le_bytes(take(encoding, data)?).into(),
            Self::U8 => u8::from_le_bytes(take(encoding, data)?).into(),
            Self::I16 => i16::from_le_bytes(take(encoding, data)?).into(),
            Self::U16 => u16::from_le_bytes(take(encoding, data)?).into(),
            Self::I32 => i32::from_le_bytes(take(encoding, data)?).into(),
            Self::U32 => u32::from_le_bytes(take(encoding, data)?).into(),
            Self::F32 => f32::from_le_bytes(take(encoding, data)?).into(),
            Self::F64 => f64::from_le_bytes(take(encoding, data)?),
        })
    }
}

/// The next value's bytes, lowest first.
fn take<const N: usize>(encoding: Encoding, data: &mut Words) -> Result<[u8; N]> {
    let (&(mut bytes), rest) = data.0.split_first_chunk::<N>().context("the file is cut off")?;
    data.0 = rest;
    if encoding == Encoding::BigEndian {
        bytes.reverse();
    }
    Ok(bytes)
}
