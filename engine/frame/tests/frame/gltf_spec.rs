//! Files that glTF's specification allows, however unusual.

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use glam::{Mat4, Vec3, Vec4};
use gw_frame::{Model, ModelError, Pose};
use serde_json::{Value, json};

use crate::sample::{Sample, assert_near, load, positions};

fn with(pointer: &str, value: Value) -> Sample {
    let mut sample = Sample::triangle();
    let (parent, key) = pointer.rsplit_once('/').expect("a pointer");
    sample.json.pointer_mut(parent).expect("a parent")[key] = value;
    sample
}

/// Which way along z each triangle that has any area faces.
fn facings(model: &Model, pose: Pose) -> Vec<f32> {
    let at = positions(model, pose);
    let triangles = model.meshes()[0].indices().as_chunks::<3>().0.iter();
    let areas = triangles.map(|it| it.map(|index| at[index as usize]));
    let areas = areas.map(|[a, b, c]| (b - a).cross(c - a).z);
    areas.filter(|area| area.abs() > 1e-6).map(f32::signum).collect()
}

fn scaling(sample: &mut Sample, node: usize, scales: [[f32; 3]; 2]) {
    sample.clip("flip", node, "STEP", &scales);
    sample.json["animations"][0]["channels"][0]["target"]["path"] = "scale".into();
}

#[test]
fn another_version_is_told_which_it_is() {
    let version = |sample: Sample| match sample.load() {
        Err(ModelError::Version(version)) => Some(version),
        other => other.map(|_| None).expect("a model"),
    };
    let asset = |asset| version(with("/asset", asset));
    assert_eq!(asset(json!({ "version": "2.1" })), None);
    assert_eq!(asset(json!({ "version": "2.1", "minVersion": "2.1" })).unwrap(), "2.1");
    assert_eq!(asset(json!({ "version": 1 })).unwrap(), "1.0");

    let old = br#"{ "asset": { "version": "1.0" }, "scenes": { "main": {} } }"#;
    assert_eq!(load(old).unwrap_err(), ModelError::Version("1.0".into()));
    let mut glb = Sample::triangle().glb();
    glb[4] = 1;
    assert_eq!(load(&glb).unwrap_err().to_string(), "it is glTF 1.0, and only 2.0 is read");
}

#[test]
fn whole_numbers_may_be_decimals_and_names_are_left_alone() {
    let mut sample = Sample::triangle();
    sample.clip("say \"6.0\" 1.0", 0, "STEP", &[[0.0; 3]; 2]);
    sample.json["buffers"][0]["uri"] = "a.bin".into();
    let text = sample.json.to_string().replace(":3,", ":0.3e1,").replace(":0}", ":0.0}");
    let model = Model::from_gltf(text.as_bytes(), |_| Ok(sample.buffer.clone())).unwrap();
    assert_eq!(model.meshes()[0].indices().len(), 3);
    assert_eq!(model.clips()[0].name(), "say \"6.0\" 1.0");
}

#[test]
fn a_glb_may_have_chunks_of_its_own_and_data_may_be_in_any_uri() {
    let mut glb = [Sample::triangle().glb(), b"\x04\0\0\0MINEabcd".to_vec()].concat();
    let length = (glb.len() as u32).to_le_bytes();
    glb[8..12].copy_from_slice(&length);
    assert_near(load(&glb).unwrap().bounds().max, [1.0, 2.0, 0.0]);

    let bytes = Sample::triangle().buffer;
    let escaped: String = bytes.iter().map(|byte| format!("%{byte:02X}")).collect();
    let unpadded = BASE64_STANDARD_NO_PAD.encode(bytes);
    for uri in
        [format!("data:,{escaped}"), format!("data:application/gltf-buffer;base64,{unpadded}")]
    {
        let text = with("/buffers/0/uri", uri.into()).json.to_string();
        assert_near(load(text.as_bytes()).unwrap().bounds().max, [1.0, 2.0, 0.0]);
    }
}

#[test]
fn what_cannot_be_drawn_is_left_out_and_named() {
    let pointer = json!([{
        "samplers": [{ "input": 0, "output": 0 }],
        "channels": [{ "sampler": 0, "target": { "path": "pointer" } }],
    }]);
    let mut sourceless = with("/textures", json!([{}]));
    sourceless.json["materials"][0] =
        json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } });
    for (sample, meshes, omission) in [
        (with("/scenes", json!([])), 1, ""),
        (with("/animations", pointer), 1, ""),
        (with("/extensionsRequired", json!(["KHR_lights_punctual"])), 1, ""),
        (with("/scenes", json!([{ "nodes": [0] }, {}])), 1, "default scene"),
        (with("/materials/0/extras", json!({ "sway": "much" })), 1, "\"sway\""),
        (sourceless, 1, "no PNG or JPEG"),
        (with("/scenes", json!([{}])), 0, "no triangles"),
        (with("/meshes/0/primitives/0/mode", json!(1)), 0, "lines"),
        (with("/meshes/0/primitives/0/attributes", json!({ "NORMAL": 0 })), 0, "no positions"),
    ] {
        let model = sample.load().unwrap();
        let omissions = model.omissions().join("; ");
        assert_eq!((model.meshes().len(), omissions.is_empty()), (meshes, omission.is_empty()));
        assert!(omissions.contains(omission), "{omissions}");
    }
}

#[test]
fn a_matrix_may_flatten_what_it_turns() {
    let flat = Mat4::from_cols(Vec4::NEG_Z, Vec4::Y, Vec4::ZERO, Vec4::W).to_cols_array();
    let model = with("/nodes/0/matrix", json!(flat)).load().unwrap();
    assert_near(model.bounds().min, [0.0, 0.0, -1.0]);
    assert_near(model.meshes()[0].vertices()[0].normal, [1.0, 0.0, 0.0]);
}

#[test]
fn morph_targets_have_their_nodes_weights_or_else_their_meshes() {
    let mut sample = with("/meshes/0/weights", json!([0.5]));
    let offsets = sample.floats("VEC3", &[[0.0; 3], [0.0; 3], [0.0, 4.0, 0.0]]);
    sample.json["meshes"][0]["primitives"][0]["targets"] = json!([{ "POSITION": offsets }]);
    assert_eq!(sample.load().unwrap().bounds().max.y, 4.0);
    sample.json["nodes"][0]["weights"] = json!([1]);
    assert_eq!(sample.load().unwrap().bounds().max.y, 6.0);
}

#[test]
fn a_vertex_keeps_its_heaviest_joints_and_one_with_none_follows_its_node() {
    let mut sample = Sample::triangle();
    sample.skin();
    sample.json["nodes"][0]["translation"] = json!([0, 0, 5]);
    sample.json["nodes"][2]["translation"] = json!([3, 2, 0]);
    let (joints, weights) = (
        sample.bytes("VEC4", &[[1, 9, 9, 9]; 3]),
        sample.floats("VEC4", &[[1.0, 0.0, 0.0, 0.0]; 3]),
    );
    sample.attribute("JOINTS_1", joints);
    sample.attribute("WEIGHTS_1", weights);
    let loose = json!({ "attributes": { "POSITION": 0 }, "material": 0 });
    sample.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(loose);
    let at = positions(&sample.load().unwrap(), Pose::REST);
    assert_near(at[0], [1.5, 0.0, 0.0]);
    assert_near(at[3], [0.0, 0.0, 5.0]);
}

#[test]
fn a_mirrored_triangle_faces_as_it_did_at_rest_in_a_clip_and_under_a_skin() {
    let (plain, mirror) = ([1.0; 3], [-1.0, 1.0, 1.0]);
    for is_skinned in [false, true] {
        for (rest, keys) in [
            (plain, [plain, mirror]),
            (mirror, [plain, mirror]),
            (mirror, [mirror; 2]),
            (plain, [plain; 2]),
        ] {
            let (mut sample, node) = (Sample::triangle(), usize::from(is_skinned));
            if is_skinned {
                sample.skin();
            }
            sample.json["nodes"][node]["scale"] = json!(rest);
            scaling(&mut sample, node, keys);
            let model = sample.load().unwrap();
            let clip = model.clips()[0].id();
            for pose in [Pose::REST, Pose::once(clip, 0.0), Pose::once(clip, 2.0)] {
                assert_eq!(facings(&model, pose), [1.0], "{is_skinned} {rest:?} {keys:?} {pose:?}");
            }
            assert!(!model.meshes()[0].is_two_sided());
        }
    }
}

#[test]
fn a_skin_whose_vertices_were_mirrored_by_its_exporter_faces_as_it_did() {
    for has_normals in [true, false] {
        let mut sample = Sample::triangle();
        sample.skin();
        let mirrored = sample.floats("VEC3", &[[0.0; 3], [-1.0, 0.0, 0.0], [0.0, 2.0, 0.0]]);
        sample.attribute("POSITION", mirrored);
        if has_normals {
            let normals = sample.floats("VEC3", &[[0.0, 0.0, 1.0]; 3]);
            sample.attribute("NORMAL", normals);
        }
        let bind = Mat4::from_scale(Vec3::new(-1.0, 1.0, 1.0)).to_cols_array();
        sample.json["skins"][0]["inverseBindMatrices"] = sample.floats("MAT4", &[bind; 2]).into();
        (0..2).for_each(|node| sample.json["nodes"][node]["scale"] = json!([-1, 1, 1]));
        let model = sample.load().unwrap();
        assert_eq!(facings(&model, Pose::REST), [1.0]);
        assert_eq!(model.meshes()[0].vertices()[0].normal, Vec3::Z);
    }
}

#[test]
fn a_two_sided_material_leaves_the_others_one_sided() {
    let mut sample = with("/materials", json!([{}, { "doubleSided": true }]));
    let part = |material| json!({ "attributes": { "POSITION": 0 }, "material": material });
    sample.json["meshes"][0]["primitives"] = json!([0, 1].map(part));
    assert!(sample.load().unwrap().meshes().iter().map(|it| it.is_two_sided()).eq([false, true]));
}

#[test]
fn glow_is_kept_apart_from_colour_and_may_have_a_map() {
    let mut sample = with("/textures", json!([{ "source": 0 }]));
    sample.json["images"] = json!([{ "uri": "glow.png" }]);
    sample.json["materials"][0] = json!({
        "pbrMetallicRoughness": { "baseColorFactor": [0, 0.5, 0, 1] },
        "emissiveFactor": [0.8, 0.4, 0],
        "emissiveTexture": { "index": 0 },
        "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": 2 } },
    });
    let model = Model::from_gltf(&sample.glb(), |_| Ok(crate::models::png(2))).unwrap();
    let (mesh, vertex) = (&model.meshes()[0], model.meshes()[0].vertices()[0]);
    assert_eq!((vertex.color.rgb(), vertex.emitted), (Vec3::Y * 0.5, Vec3::new(1.6, 0.8, 0.0)));
    assert!(mesh.emissive_texture().is_some() && mesh.texture().is_none());
}

#[test]
fn morph_targets_move_colours_and_uvs_too() {
    let mut sample = with("/meshes/0/weights", json!([0.5]));
    sample.json["materials"][0] = json!({});
    let colors = sample.floats("VEC4", &[[1.0, 0.0, 0.0, 0.5]; 3]);
    let (uvs, tints) =
        (sample.floats("VEC2", &[[0.5; 2]; 3]), sample.floats("VEC3", &[[-4.0, 0.0, 1.0]; 3]));
    sample.attribute("COLOR_0", colors);
    sample.attribute("TEXCOORD_0", uvs);
    sample.json["meshes"][0]["primitives"][0]["targets"] =
        json!([{ "COLOR_0": tints, "TEXCOORD_0": uvs }]);
    let vertex = sample.load().unwrap().meshes()[0].vertices()[0];
    assert_eq!(
        (Vec4::from(vertex.color), vertex.uv.to_array()),
        (Vec4::new(0.0, 0.0, 0.5, 0.5), [0.75; 2])
    );
}

#[test]
fn a_diffuse_colour_serves_where_there_is_no_base_colour() {
    const OLDER: &str = "KHR_materials_pbrSpecularGlossiness";
    let mut sample = with("/extensionsRequired", json!([OLDER]));
    sample.json["materials"][0] =
        json!({ "extensions": { OLDER: { "diffuseFactor": [0, 1, 0, 1] } } });
    let color =
        |sample: &Sample| Vec4::from(sample.load().unwrap().meshes()[0].vertices()[0].color);
    assert_eq!(color(&sample), Vec4::Y + Vec4::W);
    sample.json["materials"][0]["pbrMetallicRoughness"] =
        json!({ "baseColorFactor": [1, 0, 0, 1] });
    assert_eq!(color(&sample), Vec4::X + Vec4::W);
}
