//! One glTF primitive, as triangles in its own space.

use glam::{Vec3, Vec4};
use gltf::json::{
    self,
    mesh::{Mode, Semantic},
    validation::Checked,
};

use super::{
    Result,
    accessor::Numbers,
    damaged,
    file::{File, known},
    material::Material,
};
use crate::{MeshError, Vertex, mesh::face_normal};

pub(super) struct Primitive {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

impl Primitive {
    /// `skin` has the model's number for each joint of the node's skin, if it has one.
    pub fn read(
        file: &File,
        source: &json::mesh::Primitive,
        material: &Material,
        skin: Option<&[u16]>,
    ) -> Result<Self> {
        let positions = attribute(file, source, Semantic::Positions)?;
        let positions = positions.ok_or_else(|| damaged("a primitive has no positions"))?;
        let matching = |semantic| match attribute(file, source, semantic)? {
            Some(numbers) if numbers.count != positions.count => {
                Err(damaged("a primitive's attributes differ in length"))
            }
            numbers => Ok(numbers),
        };

        let plain = Vertex::new(Vec3::ZERO, Vec3::Y, material.color.into())
            .with_sway(material.sway_m)
            .with_water(material.water);
        let at = |position: [f32; 3]| Vertex { position: position.into(), ..plain };
        let mut vertices: Vec<_> = positions.floats()?.into_iter().map(at).collect();
        if let Some(colors) = matching(Semantic::Colors(0))? {
            for (vertex, color) in vertices.iter_mut().zip(colors.floats()?) {
                vertex.color = (material.color * Vec4::from_array(color)).into();
            }
        }
        if material.unlit {
            vertices.iter_mut().for_each(|vertex| vertex.glow = 1.0);
        } else if material.emitted.max_element() > 0.0 {
            vertices.iter_mut().for_each(|vertex| kindle(vertex, material.emitted));
        }
        if let Some(uvs) = matching(Semantic::TexCoords(material.uv_set))? {
            for (vertex, uv) in vertices.iter_mut().zip(uvs.floats::<2>()?) {
                vertex.uv = material.uv_transform.transform_point2(uv.into());
            }
        }
        if let Some(skin) = skin {
            let both = matching(Semantic::Joints(0))?.zip(matching(Semantic::Weights(0))?);
            let (joints, weights) = both.ok_or_else(|| damaged("a skinned mesh has no weights"))?;
            bind(&mut vertices, skin, &joints, &weights)?;
        }

        let triangles = triangles(file, source, vertices.len())?;
        let Some(normals) = matching(Semantic::Normals)? else {
            return Ok(Self { vertices, triangles }.flat_shaded());
        };
        for (vertex, normal) in vertices.iter_mut().zip(normals.floats()?) {
            vertex.normal = Vec3::from_array(normal).normalize_or(Vec3::Y);
        }
        Ok(Self { vertices, triangles })
    }

    fn flat_shaded(self) -> Self {
        let vertices = self.triangles.iter().flat_map(|triangle| {
            let corners = triangle.map(|index| self.vertices[index as usize]);
            let normal = face_normal(corners.map(|corner| corner.position));
            corners.map(|corner| Vertex { normal, ..corner })
        });
        let triangles = (0..self.triangles.len() as u32).map(|at| [0, 1, 2].map(|n| 3 * at + n));
        Self { vertices: vertices.collect(), triangles: triangles.collect() }
    }
}

fn attribute<'a>(
    file: &'a File,
    source: &json::mesh::Primitive,
    semantic: Semantic,
) -> Result<Option<Numbers<'a>>> {
    source.attributes.get(&Checked::Valid(semantic)).map(|&index| file.numbers(index)).transpose()
}

/// A vertex has one colour, so emitted light is added to it, and its glow is that light's fraction.
fn kindle(vertex: &mut Vertex, emitted: Vec3) {
    let sum = vertex.color.rgb().max(Vec3::ZERO) + emitted;
    let color = sum / sum.max_element().max(1.0);
    vertex.color = color.extend(vertex.color.a).into();
    vertex.glow = emitted.max_element() / color.max_element();
}

fn bind(vertices: &mut [Vertex], skin: &[u16], joints: &Numbers, weights: &Numbers) -> Result<()> {
    let bindings = joints.integers::<4>()?.into_iter().zip(weights.floats()?);
    for (vertex, (joints, weights)) in vertices.iter_mut().zip(bindings) {
        for (slot, joint) in vertex.joints.iter_mut().zip(joints) {
            let missing = || damaged(format!("a vertex uses joint {joint}, which its skin lacks"));
            *slot = *skin.get(joint as usize).ok_or_else(missing)?;
        }
        let weights = Vec4::from_array(weights).clamp(Vec4::ZERO, Vec4::ONE);
        if weights.element_sum() > f32::EPSILON {
            vertex.weights = (weights / weights.element_sum()).into();
        }
    }
    Ok(())
}

/// Points and lines have no surface, and give none.
fn triangles(file: &File, source: &json::mesh::Primitive, count: usize) -> Result<Vec<[u32; 3]>> {
    let mode = known("primitive mode", source.mode)?;
    if !matches!(mode, Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan) {
        return Ok(Vec::new());
    }
    let indices = match source.indices {
        Some(accessor) => file.numbers(accessor)?.integers::<1>()?.into_flattened(),
        None => (0..).take(count).collect(),
    };
    if let Some(&index) = indices.iter().find(|&&index| index as usize >= count) {
        return Err(MeshError::NoSuchVertex(index).into());
    }
    let threes = indices.array_windows::<3>();
    Ok(match mode {
        Mode::TriangleStrip => (threes.enumerate())
            .map(|(at, &[a, b, c])| if at % 2 == 0 { [a, b, c] } else { [a, c, b] })
            .collect(),
        Mode::TriangleFan => threes.map(|&[_, b, c]| [indices[0], b, c]).collect(),
        _ => match indices.as_chunks() {
            (triangles, []) => triangles.to_vec(),
            _ => return Err(MeshError::PartTriangle(indices.len()).into()),
        },
    })
}
