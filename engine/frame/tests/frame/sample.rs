//! Small glTF files, written on the spot.

use glam::Vec3;
use gw_frame::{Frame, Instance, Model, ModelError, Pose};
use serde_json::{Value, json};

pub struct Sample {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Sample {
    /// One node with an upright triangle, 1 m wide and 2 m high, that faces +z and has no normals.
    pub fn triangle() -> Self {
        let json = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "mesh": 0 }],
            "materials": [{}],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1, "material": 0 }] }],
            "buffers": [{ "byteLength": 0 }],
            "bufferViews": [],
            "accessors": [],
            "animations": [],
        });
        let mut sample = Self { json, buffer: Vec::new() };
        sample.floats("VEC3", &[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 2.0, 0.0]]);
        sample.bytes("SCALAR", &[[0], [1], [2]]);
        sample
    }

    pub fn floats<const N: usize>(&mut self, kind: &str, items: &[[f32; N]]) -> usize {
        let bytes: Vec<_> = items.as_flattened().iter().flat_map(|it| it.to_le_bytes()).collect();
        self.accessor(kind, 5126, items.len(), &bytes)
    }

    pub fn bytes<const N: usize>(&mut self, kind: &str, items: &[[u8; N]]) -> usize {
        self.accessor(kind, 5121, items.len(), items.as_flattened())
    }

    fn accessor(&mut self, kind: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let (start, length) = (self.buffer.len(), bytes.len());
        let view = json!({ "buffer": 0, "byteOffset": start, "byteLength": length });
        let view = self.add("bufferViews", view);
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.json["buffers"][0]["byteLength"] = self.buffer.len().into();
        let accessor =
            json!({ "bufferView": view, "componentType": component, "count": count, "type": kind });
        self.add("accessors", accessor)
    }

    fn add(&mut self, table: &str, row: Value) -> usize {
        let rows = self.json[table].as_array_mut().expect("a table");
        rows.push(row);
        rows.len() - 1
    }

    pub fn attribute(&mut self, name: &str, accessor: usize) {
        self.json["meshes"][0]["primitives"][0]["attributes"][name] = accessor.into();
    }

    /// Adds a clip with keys at 0 and 2 seconds: a rotation if `N` is 4, or else a translation.
    pub fn clip<const N: usize>(&mut self, name: &str, node: usize, how: &str, keys: &[[f32; N]]) {
        let input = self.floats("SCALAR", &[[0.0], [2.0]]);
        let output = self.floats(&format!("VEC{N}"), keys);
        let path = if N == 4 { "rotation" } else { "translation" };
        let clip = json!({
            "name": name,
            "samplers": [{ "input": input, "output": output, "interpolation": how }],
            "channels": [{ "sampler": 0, "target": { "node": node, "path": path } }],
        });
        self.add("animations", clip);
    }

    /// Skins the triangle: its foot to node 1, and its tip to node 2, which is 2 m above that.
    pub fn skin(&mut self) {
        self.json["scenes"][0]["nodes"] = json!([0, 1]);
        self.json["nodes"] =
            json!([{ "mesh": 0, "skin": 0 }, { "children": [2] }, { "translation": [0, 2, 0] }]);
        let binds = [0.0, -2.0].map(|y| glam::Mat4::from_translation(Vec3::Y * y).to_cols_array());
        let binds = self.floats("MAT4", &binds);
        self.json["skins"] = json!([{ "joints": [1, 2], "inverseBindMatrices": binds }]);
        let joints = self.bytes("VEC4", &[[0; 4], [0, 1, 0, 0], [1, 0, 0, 0]]);
        let whole = [1.0, 0.0, 0.0, 0.0];
        let weights = self.floats("VEC4", &[whole, [0.5, 0.5, 0.0, 0.0], whole]);
        self.attribute("JOINTS_0", joints);
        self.attribute("WEIGHTS_0", weights);
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |value: usize| (value as u32).to_le_bytes();
        let total = word(28 + text.len() + self.buffer.len());
        let head = [*b"glTF", word(2), total, word(text.len()), *b"JSON"].concat();
        [&head[..], &text, &word(self.buffer.len()), b"BIN\0", &self.buffer].concat()
    }

    pub fn load(&self) -> Result<Model, ModelError> {
        load(&self.glb())
    }
}

pub fn load(bytes: &[u8]) -> Result<Model, ModelError> {
    Model::from_gltf(bytes, |_| Err("there is no such file".to_owned()))
}

/// Where a renderer would put each vertex of a jointed model.
pub fn positions(model: &Model, pose: Pose) -> Vec<Vec3> {
    let mut frame = Frame::default();
    frame.draw_model(model, Instance::default(), pose);
    let joints = frame.meshes.joints();
    let place = |vertex: &gw_frame::Vertex| {
        let by = |joint: u16| joints[usize::from(joint)].transform_point3(vertex.position);
        vertex
            .joints
            .iter()
            .zip(vertex.weights)
            .map(|(&joint, fraction)| by(joint) * fraction)
            .sum()
    };
    model.meshes()[0].vertices().iter().map(place).collect()
}

#[track_caller]
pub fn assert_near(found: Vec3, wanted: [f32; 3]) {
    assert!(found.abs_diff_eq(wanted.into(), 1e-3), "{found} is not {wanted:?}");
}
