//! Merges a scene's primitives into one mesh for each texture and finish.
//!
//! In a model with no clip and no skin, the nodes' transforms are baked into the vertices. In any
//! other, every vertex hangs on joints: its skin's, or its own node with the whole weight.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    sync::Arc,
};

use glam::{Affine3A, Vec3};
use gltf::json::{self, Index};

use super::{
    Pose, Result, Sampler, damaged, file::File, material::Material, plan::Plan,
    primitive::Primitive, rig::Rig,
};
use crate::{Bounds, Finish, Mesh, Vertex, mesh::max_sway_m};

/// Each clip is sampled this often to find how far it reaches...
const REACH_SAMPLES: u8 = 12;
/// ...and this fraction of the model's size allows for what happens between the samples.
const REACH_MARGIN: f32 = 0.15;

/// The triangles that share a texture and a finish.
#[derive(Default)]
struct Part {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    two_sided: bool,
}

type Parts = BTreeMap<(Option<Index<json::Image>>, Finish), Part>;

/// The meshes, and their bounds at rest. The joints that they need are added to `rig`.
pub(super) fn read(file: &File, rig: &mut Rig, plan: &Plan) -> Result<(Vec<Arc<Mesh>>, Bounds)> {
    let mut parts = merge(file, rig, plan)?;
    parts.retain(|_, part| !part.indices.is_empty());
    if parts.is_empty() {
        return Err(damaged("its scene has no triangles to show"));
    }
    let rest_joints: Vec<_> = Sampler::default().joints(rig, Pose::REST).collect();
    if !rest_joints.iter().all(Affine3A::is_finite) {
        return Err(damaged("a node's transform is not finite"));
    }
    let vertices = parts.values().flat_map(|part| &part.vertices);
    let bounds = Bounds::around(vertices.map(|vertex| posed(vertex, &rest_joints)));
    let reach = reach(&parts, rig, bounds);
    let textures = plan.textures.iter().map(|(&image, packed)| Ok((image, packed.unpack()?)));
    let textures: BTreeMap<_, _> = textures.collect::<Result<_>>()?;

    let mut meshes = Vec::new();
    for ((image, finish), Part { mut vertices, indices, two_sided }) in parts {
        for vertex in &mut vertices {
            let above_foot_m = posed(vertex, &rest_joints).y - bounds.min.y;
            vertex.sway_m *= above_foot_m / bounds.size().y.max(f32::EPSILON);
        }
        let mut mesh = Mesh::checked(vertices, indices)?;
        mesh.texture = image.and_then(|image| textures.get(&image)).cloned();
        mesh.finish = finish;
        mesh.bounds = reach.padded(max_sway_m(mesh.vertices()));
        mesh.two_sided = two_sided;
        mesh.rest_joints.clone_from(&rest_joints);
        meshes.push(Arc::new(mesh));
    }
    Ok((meshes, bounds))
}

fn merge(file: &File, rig: &mut Rig, plan: &Plan) -> Result<Parts> {
    let jointed = !rig.clips.is_empty() || file.root.nodes.iter().any(|node| node.skin.is_some());
    let mut model_from_node = Vec::new();
    rig.resolve(&rig.rest, &mut model_from_node);

    let (mut parts, mut skins) = (Parts::new(), BTreeMap::new());
    for &(index, mesh) in &plan.nodes {
        let (node, transform) = (&file.root.nodes[index], model_from_node[index]);
        let skin: Option<&[u16]> = match node.skin.map(|skin| (skin, skins.entry(skin))) {
            Some((skin, Entry::Vacant(new))) => Some(new.insert(rig.add_skin(file, skin)?)),
            Some((_, Entry::Occupied(known))) => Some(known.into_mut()),
            None => None,
        };
        let own_joint = jointed && skin.is_none();
        let own_joint = own_joint.then(|| rig.add_joint(index, Affine3A::IDENTITY)).transpose()?;

        for source in &file.get("mesh", mesh)?.primitives {
            let material = Material::read(file, source.material)?;
            let mut primitive = Primitive::read(file, source, &material, skin)?;
            if let Some(joint) = own_joint {
                primitive.vertices.iter_mut().for_each(|vertex| vertex.joints = [joint; 4]);
            } else if !jointed {
                bake(&mut primitive.vertices, transform);
            }
            // A mirror turns triangles inside out.
            if skin.is_none() && transform.matrix3.determinant() < 0.0 {
                primitive.triangles.iter_mut().for_each(|triangle| triangle.reverse());
            }
            let part = parts.entry((material.image, material.finish)).or_default();
            let first = part.vertices.len() as u32;
            part.indices.extend(primitive.triangles.iter().flatten().map(|index| first + index));
            part.vertices.append(&mut primitive.vertices);
            part.two_sided |= material.two_sided;
        }
    }
    Ok(parts)
}

fn bake(vertices: &mut [Vertex], transform: Affine3A) {
    let for_normals = transform.matrix3.inverse().transpose();
    for vertex in vertices {
        vertex.position = transform.transform_point3(vertex.position);
        vertex.normal = (for_normals * vertex.normal).normalize_or(Vec3::Y);
    }
}

fn posed(vertex: &Vertex, joints: &[Affine3A]) -> Vec3 {
    if joints.is_empty() {
        return vertex.position;
    }
    let by = |joint: u16| joints[usize::from(joint)].transform_point3(vertex.position);
    vertex.joints.iter().zip(vertex.weights).map(|(&joint, weight)| by(joint) * weight).sum()
}

/// A box that holds the model throughout its clips, from a box round each joint's vertices.
fn reach(parts: &Parts, rig: &Rig, at_rest: Bounds) -> Bounds {
    if rig.clips.is_empty() {
        return at_rest;
    }
    let mut held: Vec<Option<Bounds>> = vec![None; rig.joints.len()];
    for vertex in parts.values().flat_map(|part| &part.vertices) {
        let point = Bounds::point(vertex.position);
        for (&joint, _) in vertex.joints.iter().zip(vertex.weights).filter(|pair| pair.1 > 0.0) {
            let held = &mut held[usize::from(joint)];
            *held = Some(held.map_or(point, |held| held.union(point)));
        }
    }
    let (mut sampler, mut reach) = (Sampler::default(), at_rest);
    for clip in &rig.clips {
        for sample in 0..=REACH_SAMPLES {
            let secs = clip.duration_secs() * f32::from(sample) / f32::from(REACH_SAMPLES);
            let joints = sampler.joints(rig, Pose::once(clip.id(), secs)).zip(&held);
            let moved = joints.filter_map(|(joint, held)| Some(held.as_ref()?.transformed(&joint)));
            reach = moved.fold(reach, Bounds::union);
        }
    }
    reach.padded(at_rest.size().max_element() * REACH_MARGIN)
}
