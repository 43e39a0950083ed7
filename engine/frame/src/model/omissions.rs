//! What a glTF file holds that is not drawn, so that its maker can be told.

use std::collections::BTreeSet;

use gltf::json::{Index, mesh::Semantic, validation::Checked::Valid};

use super::{
    file::File,
    material::{Material, has_source},
    primitive::has_surface,
    tables::KNOWN_EXTENSIONS,
};

/// Each as a phrase, such as "its cameras".
pub(super) fn of(file: &File, is_empty: bool) -> Vec<String> {
    let root = &file.root;
    let primitives = || root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let has = |is_it: fn(&Semantic) -> bool| {
        let mut attributes = primitives().flat_map(|primitive| primitive.attributes.keys());
        attributes.any(|attribute| matches!(attribute, Valid(semantic) if is_it(semantic)))
    };
    let materials = || root.materials.iter();
    let parts = [
        ("anything to draw, as its scene shows no triangles", is_empty),
        (
            "the animation of its morph targets",
            primitives().any(|it| it.targets.iter().flatten().next().is_some()),
        ),
        ("its points, lines and parts with no positions", !primitives().all(has_surface)),
        ("its extra UV sets", has(|it| matches!(it, Semantic::TexCoords(1..)))),
        ("its extra vertex colours", has(|it| matches!(it, Semantic::Colors(1..)))),
        (
            "the weights of a vertex beyond its four heaviest",
            has(|it| matches!(it, Semantic::Weights(1..))),
        ),
        ("its normal maps", materials().any(|it| it.normal_texture.is_some())),
        ("its occlusion maps", materials().any(|it| it.occlusion_texture.is_some())),
        ("textures that have no PNG or JPEG", !root.textures.iter().all(has_source)),
        (
            "its metal and roughness maps",
            materials().any(|it| it.pbr_metallic_roughness.metallic_roughness_texture.is_some()),
        ),
        (
            "its specular and gloss maps",
            materials()
                .filter_map(|it| it.extensions.as_ref()?.pbr_specular_glossiness.as_ref())
                .any(|it| it.specular_glossiness_texture.is_some()),
        ),
        ("its cameras", !root.cameras.is_empty()),
        ("the scenes other than its default scene", root.scenes.len() > 1),
    ];
    let parts = parts.into_iter().filter(|&(_, is_there)| is_there).map(|(what, _)| what);
    let of_material = |at| Material::read(file, Some(Index::new(at as u32))).ok()?.omission;
    let of_materials: BTreeSet<_> = (0..root.materials.len()).filter_map(of_material).collect();

    let extensions = root.extensions_used.iter();
    let extensions = extensions.filter(|name| !KNOWN_EXTENSIONS.contains(&name.as_str()));
    let mut clips: Vec<_> = root.animations.iter().filter_map(|clip| clip.name.as_ref()).collect();
    clips.sort();
    let repeated = clips.chunk_by(|a, b| a == b).filter(|same| same.len() > 1);
    (parts.chain(of_materials).map(str::to_owned))
        .chain(extensions.map(|name| format!("the extension {name}")))
        .chain(repeated.map(|same| format!("a second clip called \"{}\"", same[0])))
        .collect()
}
