//! Where a glTF file's nodes put its meshes.

use anyhow::{Result, ensure};
use glam::{DAffine3, DQuat, DVec3, Mat4, Quat, Vec3};
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Index, Mesh, Node, Skin};
use serde_json::Value;

use super::data::{Document, Values};
use crate::limits;

pub const INSTANCING: &str = "EXT_mesh_gpu_instancing";

/// The default scene.
pub struct Scene<'a> {
    /// Every primitive, once for each place that it has.
    pub placed: Vec<Placed<'a>>,
    /// The transform of each node that is in the scene.
    pub nodes: Vec<Option<DAffine3>>,
}

pub struct Placed<'a> {
    pub primitive: &'a Primitive,
    pub transform: DAffine3,
    pub skin: Option<Index<Skin>>,
}

/// A small file can place a large mesh many times, so the limits are checked here, before any of it is made.
pub fn place<'a>(document: &'a Document) -> Result<Scene<'a>> {
    let root = &document.root;
    let mut walk = Walk { document, nodes: vec![None; root.nodes.len()], placed: Vec::new(), elements: 0 };
    if root.nodes.is_empty() {
        root.meshes.iter().try_for_each(|mesh| walk.add(mesh, DAffine3::IDENTITY, None))?;
    }
    top_nodes(document)?.into_iter().try_for_each(|node| walk.visit(node, DAffine3::IDENTITY, 0))?;
    Ok(Scene { placed: walk.placed, nodes: walk.nodes })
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

struct Walk<'a> {
    document: &'a Document<'a>,
    nodes: Vec<Option<DAffine3>>,
    placed: Vec<Placed<'a>>,
    elements: u64,
}

impl<'a> Walk<'a> {
    fn visit(&mut self, index: Index<Node>, parent: DAffine3, depth: usize) -> Result<()> {
        let node = self.document.get(index)?;
        ensure!(depth < limits::NESTING, "its nodes nest deeper than the limit of {}", limits::NESTING);
        let own = match node.matrix {
            Some(matrix) => DAffine3::from_mat4(Mat4::from_cols_array(&matrix).as_dmat4()),
            None => compose(
                node.scale.map(|scale| Vec3::from(scale).as_dvec3()),
                node.rotation.map(|rotation| Quat::from_array(rotation.0).as_dquat()),
                node.translation.map(|translation| Vec3::from(translation).as_dvec3()),
            ),
        };
        let is_new = self.nodes[index.value()].replace(parent * own).is_none();
        ensure!(is_new, "node {index} contains itself or has two parents");
        if let Some(mesh) = node.mesh.map(|mesh| self.document.get(mesh)).transpose()? {
            match node.extensions.as_ref().and_then(|all| all.others.get(INSTANCING)) {
                Some(extension) => self.add_instances(mesh, parent * own, &extension["attributes"])?,
                None => self.add(mesh, parent * own, node.skin)?,
            }
        }
        node.children.iter().flatten().try_for_each(|&child| self.visit(child, parent * own, depth + 1))
    }

    fn add_instances(&mut self, mesh: &'a Mesh, transform: DAffine3, attributes: &Value) -> Result<()> {
        let scales = self.column(&attributes["SCALE"])?;
        let rotations = self.column(&attributes["ROTATION"])?;
        let translations = self.column(&attributes["TRANSLATION"])?;
        let instance = |at: usize| {
            let scale = scales.as_ref().and_then(|all| all.get(at)).map(DVec3::from);
            let rotation = rotations.as_ref().and_then(|all| all.get(at)).map(DQuat::from_array);
            let translation = translations.as_ref().and_then(|all| all.get(at)).map(DVec3::from);
            (scale.is_some() || rotation.is_some() || translation.is_some())
                .then(|| compose(scale, rotation, translation))
        };
        (0..).map_while(instance).try_for_each(|instance| self.add(mesh, transform * instance, None))
    }

    fn column<const N: usize>(&self, index: &Value) -> Result<Option<Values<'a, N>>> {
        index.as_u64().map(|index| self.document.values(Index::new(index.try_into()?))).transpose()
    }

    fn add(&mut self, mesh: &'a Mesh, transform: DAffine3, skin: Option<Index<Skin>>) -> Result<()> {
        // Even an instance of nothing takes time.
        self.elements += u64::from(mesh.primitives.is_empty());
        for primitive in &mesh.primitives {
            let corners: Option<Index<Accessor>> =
                primitive.indices.or(primitive.attributes.get(&Valid(Semantic::Positions)).copied());
            let corners =
                corners.map(|index| self.document.get(index)).transpose()?.map_or(0, |accessor| accessor.count.0);
            self.elements = self.elements.saturating_add(if primitive.mode == Valid(Mode::Triangles) {
                corners / 3
            } else {
                corners
            });
            self.placed.push(Placed { primitive, transform, skin });
        }
        ensure!(
            self.placed.len() <= limits::INSTANCES,
            "it has more than the limit of {} instances",
            limits::INSTANCES
        );
        limits::check_elements(self.elements)
    }
}

fn compose(scale: Option<DVec3>, rotation: Option<DQuat>, translation: Option<DVec3>) -> DAffine3 {
    let rotation =
        rotation.filter(|rotation| rotation.length_squared() > 0.0).map_or(DQuat::IDENTITY, DQuat::normalize);
    DAffine3::from_scale_rotation_translation(scale.unwrap_or(DVec3::ONE), rotation, translation.unwrap_or_default())
}
