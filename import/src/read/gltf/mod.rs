//! glTF 2.0 and GLB: the default scene, at rest.

mod data;
mod material;

use anyhow::{Context, Result, bail, ensure};
use glam::{DAffine3, DQuat, DVec2, DVec3, Mat4, Quat, Vec3};
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Index, Node, Root};
use serde_json::{Value, json};

use self::data::{Document, valid};
use self::material::{Material, Textures, srgb};
use crate::error::quoted;
use crate::model::{Corner, unmirror};
use crate::{Model, limits};

const INSTANCING: &str = "EXT_mesh_gpu_instancing";
/// Extensions that are read, or that change only how light falls. The start of a name is enough.
const UNDERSTOOD: [&str; 5] =
    ["KHR_materials_", "KHR_lights_punctual", "KHR_mesh_quantization", "KHR_texture_transform", INSTANCING];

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
    let mut placed = Vec::new();
    let mut visited = vec![false; document.root.nodes.len()];
    for node in top_nodes(&document)? {
        place(node, DAffine3::IDENTITY, 0, &document, &mut visited, &mut placed)?;
    }
    if document.root.nodes.is_empty() {
        let meshes = document.root.meshes.iter();
        placed.extend(meshes.map(|mesh| Placed { primitives: &mesh.primitives, transforms: vec![DAffine3::IDENTITY] }));
    }
    check_size(&placed, &document)?;

    let mut textures = Textures::default();
    for Placed { primitives, transforms } in placed {
        for primitive in primitives {
            let material = primitive.material.map(|index| Material::read(index, &document, &mut textures, model));
            add_primitive(primitive, &material.transpose()?.unwrap_or_default(), &transforms, &document, model)?;
        }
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
    for unused in ["animations", "cameras", "skins"] {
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

/// The default scene's nodes or, in a file with no scene, those that have no parent.
fn top_nodes(document: &Document) -> Result<Vec<Index<Node>>> {
    let root = &document.root;
    if !root.scenes.is_empty() {
        return Ok(document.get(root.scene.unwrap_or(Index::new(0)))?.nodes.clone());
    }
    let children: foldhash::HashSet<_> = root.nodes.iter().flat_map(|node| node.children.iter().flatten()).collect();
    Ok((0..root.nodes.len() as u32).map(Index::new).filter(|node| !children.contains(node)).collect())
}

/// A mesh and everywhere that one node puts it.
struct Placed<'a> {
    primitives: &'a [Primitive],
    transforms: Vec<DAffine3>,
}

fn place<'a>(
    index: Index<Node>,
    parent: DAffine3,
    depth: usize,
    document: &'a Document,
    visited: &mut [bool],
    placed: &mut Vec<Placed<'a>>,
) -> Result<()> {
    let node = document.get(index)?;
    ensure!(depth < limits::NESTING, "its nodes nest deeper than the limit of {}", limits::NESTING);
    ensure!(!std::mem::replace(&mut visited[index.value()], true), "node {index} contains itself or has two parents");
    let transform = parent
        * match node.matrix {
            Some(matrix) => DAffine3::from_mat4(Mat4::from_cols_array(&matrix).as_dmat4()),
            None => compose(
                node.scale.map_or(Vec3::ONE, Vec3::from).as_dvec3(),
                node.rotation.map_or(Quat::IDENTITY, |rotation| Quat::from_array(rotation.0)).as_dquat(),
                node.translation.map_or(Vec3::ZERO, Vec3::from).as_dvec3(),
            ),
        };
    if let Some(mesh) = node.mesh {
        let transforms = instances(node, document)?.into_iter().map(|instance| transform * instance).collect();
        placed.push(Placed { primitives: &document.get(mesh)?.primitives, transforms });
    }
    let mut children = node.children.iter().flatten();
    children.try_for_each(|&child| place(child, transform, depth + 1, document, visited, placed))
}

fn compose(scale: DVec3, rotation: DQuat, translation: DVec3) -> DAffine3 {
    let rotation = if rotation.length_squared() > 0.0 { rotation.normalize() } else { DQuat::IDENTITY };
    DAffine3::from_scale_rotation_translation(scale, rotation, translation)
}

fn instances(node: &Node, document: &Document) -> Result<Vec<DAffine3>> {
    fn column<const N: usize>(index: &Value, document: &Document) -> Result<Vec<[f64; N]>> {
        index.as_u64().map_or(Ok(Vec::new()), |index| document.read(Index::new(index.try_into()?)))
    }
    let Some(extension) = node.extensions.as_ref().and_then(|all| all.others.get(INSTANCING)) else {
        return Ok(vec![DAffine3::IDENTITY]);
    };
    let attributes = &extension["attributes"];
    let scales = column(&attributes["SCALE"], document)?;
    let rotations = column(&attributes["ROTATION"], document)?;
    let translations = column(&attributes["TRANSLATION"], document)?;
    let instance = |at: usize| {
        compose(
            scales.get(at).map_or(DVec3::ONE, |&scale| scale.into()),
            rotations.get(at).map_or(DQuat::IDENTITY, |&rotation| DQuat::from_array(rotation)),
            translations.get(at).map_or(DVec3::ZERO, |&translation| translation.into()),
        )
    };
    Ok((0..scales.len().max(rotations.len()).max(translations.len())).map(instance).collect())
}

/// A small file can place a large mesh many times, so the total is checked before any of it is made.
fn check_size(placed: &[Placed], document: &Document) -> Result<()> {
    let (mut vertices, mut elements) = (0u64, 0u64);
    for Placed { primitives, transforms } in placed {
        for primitive in *primitives {
            let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)) else { continue };
            let total = |index: Index<gltf_json::Accessor>| {
                Ok::<_, anyhow::Error>(document.get(index)?.count.0.max(1).saturating_mul(transforms.len() as u64))
            };
            let per_element = if primitive.mode == Valid(Mode::Triangles) { 3 } else { 1 };
            vertices = vertices.saturating_add(total(positions)?);
            elements = elements.saturating_add(total(primitive.indices.unwrap_or(positions))? / per_element);
            limits::check_elements(elements).and(limits::check_vertices(vertices))?;
        }
    }
    Ok(())
}

fn add_primitive(
    primitive: &Primitive,
    material: &Material,
    transforms: &[DAffine3],
    document: &Document,
    model: &mut Model,
) -> Result<()> {
    let accessor = |semantic| primitive.attributes.get(&Valid(semantic)).copied();
    let Some(positions) = accessor(Semantic::Positions) else { return Ok(()) };
    let positions = document.read::<3>(positions)?;
    let normals = accessor(Semantic::Normals).map_or(Ok(Vec::new()), |index| document.read::<3>(index))?;
    let colors = accessor(Semantic::Colors(0)).map_or(Ok(Vec::new()), |index| document.read::<3>(index))?;
    let uvs =
        accessor(Semantic::TexCoords(material.uv_set)).map_or(Ok(Vec::new()), |index| document.read::<2>(index))?;
    let order: Vec<usize> = match primitive.indices {
        Some(indices) => document.read(indices)?.into_iter().map(|[index]| index as usize).collect(),
        None => (0..positions.len()).collect(),
    };
    if let Some(index) = order.iter().find(|&&index| index >= positions.len()) {
        bail!("vertex index {index} is out of range: there are {}", positions.len());
    }

    let plain = material.factor.map(srgb);
    for transform in transforms {
        let normal_transform = transform.matrix3.inverse().transpose();
        let mut corners = Vec::with_capacity(positions.len());
        for (at, &position) in positions.iter().enumerate() {
            let tinted = |&color: &[f64; 3]| srgb(DVec3::from(color).as_vec3() * material.factor.unwrap_or(Vec3::ONE));
            corners.push(Corner {
                vertex: model.add_vertex(transform.transform_point3(position.into()))?,
                normal: normals.get(at).map(|&normal| (normal_transform * DVec3::from(normal)).normalize().as_vec3()),
                uv: uvs.get(at).map(|&uv| material.uv_transform.transform_point2(DVec2::from(uv).as_vec2())),
                color: colors.get(at).map(tinted).or(plain),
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
        }?;
    }
    Ok(())
}
