//! The numbers behind a glTF file's accessors. Every offset and count is checked against the bytes that are there.

use std::borrow::Cow;
use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use gltf_json::accessor::ComponentType;
use gltf_json::buffer::View;
use gltf_json::root::Get;
use gltf_json::validation::Checked;
use gltf_json::{Accessor, Index, Root};

use crate::error::quoted;
use crate::read::files;
use crate::{Model, limits};

pub struct Document<'a> {
    pub root: Root,
    buffers: Vec<Result<Cow<'a, [u8]>>>,
}

impl<'a> Document<'a> {
    /// A buffer that cannot be had is only an error once something needs it.
    pub fn new(root: Root, binary: Option<&'a [u8]>, model: &mut Model) -> Self {
        let mut budget = limits::BYTES;
        let mut load = |uri: Option<&str>| {
            let Some(uri) = uri else { return binary.map(Cow::Borrowed).context("a buffer has no data") };
            ensure!(budget > 0, "its buffers are larger than the limit of {} GiB", limits::BYTES >> 30);
            let bytes = read_uri(uri, model).with_context(|| format!("buffer {}", quoted(uri)))?;
            budget = budget.saturating_sub(bytes.len() as u64);
            Ok(Cow::Owned(bytes))
        };
        Self { buffers: root.buffers.iter().map(|buffer| load(buffer.uri.as_deref())).collect(), root }
    }

    pub fn get<T>(&self, index: Index<T>) -> Result<&T>
    where
        Root: Get<T>,
    {
        let kind = || std::any::type_name::<T>().rsplit(':').next().unwrap_or_default().to_lowercase();
        self.root.get(index).with_context(|| format!("{} index {index} is out of range", kind()))
    }

    pub fn view(&self, index: Index<View>) -> Result<&[u8]> {
        let view = self.get(index)?;
        let buffer = match self.buffers.get(view.buffer.value()).context("a buffer index is out of range")? {
            Ok(buffer) => buffer,
            Err(cause) => bail!("{cause:#}"),
        };
        let from_start = buffer.get(view.byte_offset.map_or(0, |offset| offset.0 as usize)..);
        from_start
            .and_then(|bytes| bytes.get(..view.byte_length.0 as usize))
            .with_context(|| format!("buffer view {index} runs past the end of its buffer: the file is cut off"))
    }

    /// Nothing is decoded yet: many primitives may each use a small part of one large accessor.
    pub fn values<const N: usize>(&self, index: Index<Accessor>) -> Result<Values<'_, N>> {
        let accessor = self.get(index)?;
        self.open(accessor).with_context(|| format!("accessor {index}"))
    }

    fn open<const N: usize>(&self, accessor: &Accessor) -> Result<Values<'_, N>> {
        let (component, width) = (valid(accessor.component_type)?.0, valid(accessor.type_)?.multiplicity());
        ensure!(width >= N, "it has {width} components where {N} are needed");
        limits::check_vertices(accessor.count.0)?;
        let (layout, count) = (Layout { component, width, normalized: accessor.normalized }, accessor.count.0);
        let mut values = match accessor.buffer_view {
            Some(view) => self.stored(view, accessor.byte_offset.unwrap_or_default().0, count, layout)?,
            None if accessor.sparse.is_some() => {
                Values { count: count as usize, bytes: &[0; 64], stride: 0, layout, replaced: BTreeMap::new() }
            }
            None => bail!("it has no data"),
        };
        if let Some(sparse) = &accessor.sparse {
            let (places, news, count) = (&sparse.indices, &sparse.values, sparse.count.0);
            let index_layout = Layout { component: valid(places.component_type)?.0, width: 1, normalized: false };
            let places = self.stored(places.buffer_view, places.byte_offset.0, count, index_layout)?;
            let news = self.stored(news.buffer_view, news.byte_offset.0, count, layout)?;
            values.replaced = places.iter().map(|[place]| place as usize).zip(news.iter()).collect();
            ensure!(values.replaced.keys().all(|&place| place < values.count), "a sparse index is out of range");
        }
        Ok(values)
    }

    fn stored<const N: usize>(
        &self,
        view: Index<View>,
        offset: u64,
        count: u64,
        layout: Layout,
    ) -> Result<Values<'_, N>> {
        let length = layout.component.size() * layout.width;
        let stride = self.get(view)?.byte_stride.map_or(length, |stride| stride.0.max(length));
        let bytes = self.view(view)?.get(offset as usize..).unwrap_or_default();
        let held = bytes.len().checked_sub(length).map_or(0, |spare| spare / stride + 1);
        ensure!(count <= held as u64, "it declares {count} elements but its buffer view holds {held}");
        Ok(Values { count: count as usize, bytes, stride, layout, replaced: BTreeMap::new() })
    }
}

/// The first `N` components of each element of an accessor.
pub struct Values<'a, const N: usize> {
    pub count: usize,
    bytes: &'a [u8],
    stride: usize,
    layout: Layout,
    replaced: BTreeMap<usize, [f64; N]>,
}

impl<const N: usize> Values<'_, N> {
    pub fn get(&self, element: usize) -> Option<[f64; N]> {
        let stored =
            |part: usize| self.layout.value(&self.bytes[element * self.stride + part * self.layout.component.size()..]);
        self.replaced.get(&element).copied().or_else(|| (element < self.count).then(|| std::array::from_fn(stored)))
    }

    pub fn iter(&self) -> impl Iterator<Item = [f64; N]> {
        (0..).map_while(|element| self.get(element))
    }
}

#[derive(Clone, Copy)]
struct Layout {
    component: ComponentType,
    width: usize,
    normalized: bool,
}

impl Layout {
    fn value(self, bytes: &[u8]) -> f64 {
        let (two, four) = (|| [bytes[0], bytes[1]], || [bytes[0], bytes[1], bytes[2], bytes[3]]);
        let (value, full): (f64, f64) = match self.component {
            ComponentType::I8 => (bytes[0].cast_signed().into(), i8::MAX.into()),
            ComponentType::U8 => (bytes[0].into(), u8::MAX.into()),
            ComponentType::I16 => (i16::from_le_bytes(two()).into(), i16::MAX.into()),
            ComponentType::U16 => (u16::from_le_bytes(two()).into(), u16::MAX.into()),
            ComponentType::U32 => return u32::from_le_bytes(four()).into(),
            ComponentType::F32 => return f32::from_le_bytes(four()).into(),
        };
        if self.normalized { (value / full).max(-1.0) } else { value }
    }
}

pub fn valid<T>(value: Checked<T>) -> Result<T> {
    match value {
        Checked::Valid(value) => Ok(value),
        Checked::Invalid => bail!("a type or mode is not one that glTF defines"),
    }
}

pub fn read_uri(uri: &str, model: &mut Model) -> Result<Vec<u8>> {
    const ANY_PADDING: GeneralPurposeConfig =
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    if let Some((_, data)) = uri.strip_prefix("data:").and_then(|uri| uri.split_once(',')) {
        return GeneralPurpose::new(&base64::alphabet::STANDARD, ANY_PADDING)
            .decode(data)
            .context("its base64 is damaged");
    }
    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    Ok(files::read_named(&name, &model.path.clone(), model)?.1)
}
