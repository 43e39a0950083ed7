//! What a glTF file holds that is not drawn, so that its maker can be told.

use gltf::json::{
    Root,
    mesh::{Mode, Primitive, Semantic},
    validation::Checked::Valid,
};

use super::file::KNOWN_EXTENSIONS;

/// Each as a phrase, such as "its morph targets".
pub(super) fn of(root: &Root) -> Vec<String> {
    let primitives = || root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let has = |is_it: fn(&Semantic) -> bool| {
        let mut attributes = primitives().flat_map(|primitive| primitive.attributes.keys());
        attributes.any(|attribute| matches!(attribute, Valid(semantic) if is_it(semantic)))
    };
    let materials = || root.materials.iter();
    let parts = [
        ("its morph targets", primitives().any(|it| it.targets.iter().flatten().next().is_some())),
        ("its points and lines", primitives().any(has_no_surface)),
        ("all but one of its UV sets", has(|it| matches!(it, Semantic::TexCoords(1..)))),
        ("all but its first vertex colours", has(|it| matches!(it, Semantic::Colors(1..)))),
        ("all but four weights of each vertex", has(|it| matches!(it, Semantic::Weights(1..)))),
        ("its normal maps", materials().any(|it| it.normal_texture.is_some())),
        ("its occlusion maps", materials().any(|it| it.occlusion_texture.is_some())),
        ("its emissive maps", materials().any(|it| it.emissive_texture.is_some())),
        (
            "its metal and roughness maps",
            materials().any(|it| it.pbr_metallic_roughness.metallic_roughness_texture.is_some()),
        ),
        ("its cameras", !root.cameras.is_empty()),
        ("all but its default scene", root.scenes.len() > 1),
    ];
    let parts =
        parts.into_iter().filter(|&(_, is_there)| is_there).map(|(what, _)| what.to_owned());

    let extensions = root.extensions_used.iter();
    let extensions = extensions.filter(|name| !KNOWN_EXTENSIONS.contains(&name.as_str()));
    let mut clips: Vec<_> = root.animations.iter().filter_map(|clip| clip.name.as_ref()).collect();
    clips.sort();
    let repeated = clips.chunk_by(|a, b| a == b).filter(|same| same.len() > 1);
    parts
        .chain(extensions.map(|name| format!("the extension {name}")))
        .chain(repeated.map(|same| format!("all but the first clip called \"{}\"", same[0])))
        .collect()
}

fn has_no_surface(primitive: &Primitive) -> bool {
    matches!(primitive.mode, Valid(Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip))
}
