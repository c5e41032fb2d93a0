//! Skinned meshes. Their joints place them, and their own node's transform would often lay them on their back.

use anyhow::Result;
use glam::{DAffine3, DMat4};
use gltf_json::mesh::{Primitive, Semantic};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Index, Node, Skin};

use super::data::{Document, Values};

/// What each joint of a skin does to a vertex. `None` for a joint outside the scene.
pub type Joints = Vec<Option<DMat4>>;

/// `nodes` holds the transform of each node in the scene.
pub fn joints(skin: &Skin, nodes: &[Option<DAffine3>], document: &Document) -> Result<Joints> {
    let unbind = skin.inverse_bind_matrices.map(|index| document.values::<16>(index)).transpose()?;
    let joint = |(at, node): (usize, &Index<Node>)| {
        let unbind = unbind.as_ref().map_or(Some(DMat4::IDENTITY.to_cols_array()), |all| all.get(at))?;
        Some(DMat4::from((*nodes.get(node.value())?)?) * DMat4::from_cols_array(&unbind))
    };
    Ok(skin.joints.iter().enumerate().map(joint).collect())
}

/// The joints that move each vertex of a primitive.
pub struct Rig<'a> {
    joints: &'a Joints,
    indices: Values<'a, 4>,
    weights: Values<'a, 4>,
}

impl<'a> Rig<'a> {
    pub fn new(primitive: &Primitive, joints: &'a Joints, document: &'a Document) -> Result<Option<Self>> {
        let values = |semantic| primitive.attributes.get(&Valid(semantic)).map(|&at| document.values(at)).transpose();
        let both = values(Semantic::Joints(0))?.zip(values(Semantic::Weights(0))?);
        Ok(both.map(|(indices, weights)| Self { joints, indices, weights }))
    }

    /// `None` for a vertex that no joint holds.
    pub fn transform(&self, vertex: usize) -> Option<DAffine3> {
        let pulls = self.indices.get(vertex)?.into_iter().zip(self.weights.get(vertex)?);
        let sum: DMat4 = pulls.filter_map(|(joint, weight)| Some((*self.joints.get(joint as usize)?)? * weight)).sum();
        // The last entry adds up the weights.
        Some(DAffine3::from_mat4(sum / sum.w_axis.w)).filter(DAffine3::is_finite)
    }
}
