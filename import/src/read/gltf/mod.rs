//! glTF 2.0 and GLB: the default scene, at rest.

mod data;
mod material;
mod rig;
mod scene;

use anyhow::{Context, Result, bail, ensure};
use glam::{DAffine3, DVec2, DVec3, Vec3};
use gltf_json::Root;
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked::Valid;
use serde_json::{Value, json};

use self::data::{Document, valid};
use self::material::{Material, Textures, srgb};
use self::rig::Rig;
use self::scene::{Placed, Scene};
use crate::Model;
use crate::error::quoted;
use crate::model::{Corner, unmirror};

/// Extensions that are read, or that change only how light falls. The start of a name is enough.
const UNDERSTOOD: [&str; 5] =
    ["KHR_materials_", "KHR_lights_punctual", "KHR_mesh_quantization", "KHR_texture_transform", scene::INSTANCING];

pub fn read_binary(bytes: &[u8], model: &mut Model) -> Result<()> {
    const CUT_OFF: &str = "the file is cut off";
    let word = |bytes: &[u8], at: usize| bytes.get(at..)?.first_chunk().map(|&word| u32::from_le_bytes(word) as usize);
    let version = word(bytes, 4).context(CUT_OFF)?;
    ensure!(version == 2, "this is GLB version {version}: export the model as glTF 2.0");
    let mut rest = word(bytes, 8).and_then(|length| bytes.get(12..length)).context(CUT_OFF)?;
    let mut chunk = || -> Result<Option<&[u8]>> {
        let Some((length, body)) = word(rest, 0).zip(rest.get(8..)) else { return Ok(None) };
        let data;
        (data, rest) = body.split_at_checked(length).context(CUT_OFF)?;
        Ok(Some(data))
    };
    read(chunk()?.context(CUT_OFF)?, chunk()?, model)
}

pub fn read(json: &[u8], binary: Option<&[u8]>, model: &mut Model) -> Result<()> {
    let document = Document::new(parse(json)?, binary, model);
    let mut textures = Textures::default();
    let Scene { placed, nodes } = scene::place(&document)?;
    let skins = document.root.skins.iter().map(|skin| rig::joints(skin, &nodes, &document));
    let skins = skins.collect::<Result<Vec<_>>>()?;
    for Placed { primitive, transform, skin } in placed {
        let joints = skin.and_then(|skin| skins.get(skin.value()));
        let rig = joints.map_or(Ok(None), |joints| Rig::new(primitive, joints, &document))?;
        let material = primitive.material.map(|index| Material::read(index, &document, &mut textures, model));
        add_primitive(primitive, &material.transpose()?.unwrap_or_default(), &transform, rig, &document, model)?;
    }
    Ok(())
}

fn parse(json: &[u8]) -> Result<Root> {
    // Some exporters pad a GLB's JSON with zeros.
    let json = &json[..json.iter().rposition(|&byte| byte > b' ').map_or(0, |last| last + 1)];
    let mut value: Value =
        serde_json::from_str(&String::from_utf8_lossy(json)).context("its JSON is cut off or damaged")?;
    let version = value["asset"]["version"].as_str().context("this JSON is not glTF: it has no asset version")?;
    ensure!(version.starts_with('2'), "this is glTF version {}: export the model as glTF 2.0", quoted(version));
    for name in value["extensionsRequired"].as_array().into_iter().flatten().filter_map(Value::as_str) {
        let understood = UNDERSTOOD.iter().any(|known| name.starts_with(known));
        ensure!(understood, "it requires the extension {}, which is not supported: export it without", quoted(name));
    }
    // What is never drawn should not be able to fail the file.
    for unused in ["animations", "cameras"] {
        value[unused] = json!([]);
    }
    for scene in value["scenes"].as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(json!([]));
    }
    if value["scenes"].is_null() {
        value["scenes"] = json!([]);
    }
    serde_json::from_value(value).context("it is not valid glTF")
}

fn add_primitive(
    primitive: &Primitive,
    material: &Material,
    transform: &DAffine3,
    rig: Option<Rig>,
    document: &Document,
    model: &mut Model,
) -> Result<()> {
    let accessor = |semantic| primitive.attributes.get(&Valid(semantic)).copied();
    let Some(positions) = accessor(Semantic::Positions) else { return Ok(()) };
    let positions = document.values::<3>(positions)?;
    let normals = accessor(Semantic::Normals).map(|index| document.values::<3>(index)).transpose()?;
    let colors = accessor(Semantic::Colors(0)).map(|index| document.values::<3>(index)).transpose()?;
    let uvs = accessor(Semantic::TexCoords(material.uv_set)).map(|index| document.values::<2>(index)).transpose()?;
    let mut order: Vec<usize> = match primitive.indices {
        Some(indices) => document.values(indices)?.iter().map(|[index]| index as usize).collect(),
        None => (0..positions.count).collect(),
    };
    let used = renumber(&mut order, positions.count)?;

    let (plain, normal_transform) = (material.factor.map(srgb), transform.matrix3.inverse().transpose());
    let uv = |uv: [f64; 2]| material.uv_transform.transform_point2(DVec2::from(uv).as_vec2());
    let tinted = |color: [f64; 3]| srgb(DVec3::from(color).as_vec3() * material.factor.unwrap_or(Vec3::ONE));
    let mut corners = Vec::with_capacity(used.len());
    for at in used {
        let position = DVec3::from(positions.get(at).unwrap_or_default());
        let posing = rig.as_ref().and_then(|rig| rig.transform(at));
        let vertex = model.add_vertex(posing.unwrap_or(*transform).transform_point3(position))?;
        model.unposed.set(
            vertex as usize,
            posing.map(|_| transform.transform_point3(position)).filter(|at| at.as_vec3().is_finite()),
        );
        let turn = posing.map_or(normal_transform, |posing| posing.matrix3.inverse().transpose());
        let normal = |normal: [f64; 3]| (turn * DVec3::from(normal)).normalize().as_vec3();
        corners.push(Corner {
            vertex,
            normal: normals.as_ref().and_then(|all| all.get(at)).map(normal),
            uv: uvs.as_ref().and_then(|all| all.get(at)).map(uv),
            color: colors.as_ref().and_then(|all| all.get(at)).map(tinted).or(plain),
        });
    }
    let wound = unmirror(transform);
    let corner = |at: usize| corners[order[at]];
    let mut triangle = |three: [usize; 3]| model.add_triangle(wound(three.map(corner)), material.texture);
    let count = order.len();
    match valid(primitive.mode)? {
        Mode::Triangles => {
            ensure!(count.is_multiple_of(3), "a list of triangles has {count} corners");
            (0..count).step_by(3).try_for_each(|at| triangle([at, at + 1, at + 2]))
        }
        Mode::TriangleStrip => (2..count).try_for_each(|at| triangle([at - 2 + at % 2, at - 1 - at % 2, at])),
        Mode::TriangleFan => (2..count).try_for_each(|at| triangle([0, at - 1, at])),
        Mode::Lines => (1..count).step_by(2).try_for_each(|at| model.add_line([at - 1, at].map(corner))),
        Mode::LineStrip => (1..count).try_for_each(|at| model.add_line([at - 1, at].map(corner))),
        Mode::LineLoop => (0..count).try_for_each(|at| model.add_line([at, (at + 1) % count].map(corner))),
        Mode::Points => (0..count).try_for_each(|at| model.add_point(corner(at))),
    }
}

/// Returns the vertices to read, and makes `order` index that list. A small part of a shared accessor is read alone.
fn renumber(order: &mut [usize], count: usize) -> Result<Vec<usize>> {
    if let Some(index) = order.iter().find(|&&index| index >= count) {
        bail!("vertex index {index} is out of range: there are {count}");
    }
    if order.len() >= count {
        return Ok((0..count).collect());
    }
    let mut used = order.to_vec();
    used.sort_unstable();
    used.dedup();
    order.iter_mut().for_each(|index| *index = used.partition_point(|other| other < index));
    Ok(used)
}
