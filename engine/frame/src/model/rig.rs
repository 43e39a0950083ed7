//! A model's tree of nodes, and the joints through which they move its vertices.

use glam::{Affine3A, Mat4, Quat, Vec3};
use gltf::json::{self, Index};

use super::{Clip, Result, at_most, clip, damaged, file::File};

const MAX_NODES: usize = 4096;
const MAX_JOINTS: usize = 4096;

/// A node's place within its parent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Placement {
    fn read(node: &json::Node) -> Self {
        let (scale, rotation, translation) = match &node.matrix {
            Some(matrix) => Mat4::from_cols_array(matrix).to_scale_rotation_translation(),
            None => (
                node.scale.map_or(Vec3::ONE, Vec3::from),
                node.rotation.map_or(Quat::IDENTITY, |turn| Quat::from_array(turn.0)),
                node.translation.map_or(Vec3::ZERO, Vec3::from),
            ),
        };
        Self { translation, rotation: clip::unit_rotation(rotation.into()), scale }
    }

    pub fn lerp(self, other: Self, fraction: f32) -> Self {
        Self {
            translation: self.translation.lerp(other.translation, fraction),
            rotation: self.rotation.lerp(other.rotation, fraction),
            scale: self.scale.lerp(other.scale, fraction),
        }
    }

    pub fn matrix(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Joint {
    pub node: usize,
    pub node_from_vertex: Affine3A,
}

/// Nodes keep the file's numbering.
#[derive(Clone, Debug)]
pub(crate) struct Rig {
    pub(super) rest: Vec<Placement>,
    /// The scene's nodes, each with its parent, which comes before it.
    pub(super) order: Vec<(usize, Option<usize>)>,
    /// Empty when nothing can move.
    pub(super) joints: Vec<Joint>,
    pub(super) clips: Vec<Clip>,
}

impl Rig {
    /// The nodes alone. Joints and clips are added later.
    pub(super) fn read(file: &File) -> Result<Self> {
        let nodes = &file.root.nodes;
        at_most(MAX_NODES, "nodes", nodes.len())?;
        let scene = file.get("scene", file.root.scene.unwrap_or(Index::new(0)))?;

        let mut waiting: Vec<_> = scene.nodes.iter().rev().map(|&root| (root, None)).collect();
        let (mut order, mut seen) = (Vec::new(), vec![false; nodes.len()]);
        while let Some((index, parent)) = waiting.pop() {
            let children = file.get("node", index)?.children.iter().flatten();
            if std::mem::replace(&mut seen[index.value()], true) {
                return Err(damaged(format!("node {index} is in the scene twice, or in itself")));
            }
            order.push((index.value(), parent));
            waiting.extend(children.rev().map(|&child| (child, Some(index.value()))));
        }
        let rest = nodes.iter().map(Placement::read).collect();
        Ok(Self { rest, order, joints: Vec::new(), clips: Vec::new() })
    }

    /// Makes a node a joint, and gives that joint's number.
    pub(super) fn add_joint(&mut self, node: usize, node_from_vertex: Affine3A) -> Result<u16> {
        self.joints.push(Joint { node, node_from_vertex });
        at_most(MAX_JOINTS, "joints", self.joints.len())?;
        Ok(self.joints.len() as u16 - 1)
    }

    /// Adds a skin's joints, and gives their numbers.
    pub(super) fn add_skin(&mut self, file: &File, skin: Index<json::Skin>) -> Result<Vec<u16>> {
        let skin = file.get("skin", skin)?;
        let binds = match skin.inverse_bind_matrices {
            Some(accessor) => file.numbers(accessor)?.floats()?,
            None => vec![Mat4::IDENTITY.to_cols_array(); skin.joints.len().min(MAX_JOINTS + 1)],
        };
        let add = |(at, &node): (usize, &Index<json::Node>)| {
            file.get("node", node)?;
            let bind = binds.get(at).ok_or_else(|| damaged("a skin lacks a bind matrix"))?;
            self.add_joint(node.value(), Affine3A::from_mat4(Mat4::from_cols_array(bind)))
        };
        skin.joints.iter().enumerate().map(add).collect()
    }

    /// Works out each node's place in the model from its place in its parent.
    pub(super) fn resolve(&self, placements: &[Placement], model_from_node: &mut Vec<Affine3A>) {
        model_from_node.clear();
        model_from_node.resize(placements.len(), Affine3A::IDENTITY);
        for &(node, parent) in &self.order {
            let local = placements[node].matrix();
            model_from_node[node] = parent.map_or(local, |parent| model_from_node[parent] * local);
        }
    }
}
