//! What is taken from glTF's materials.

use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::json::{
    self, Index,
    material::AlphaMode,
    texture::{MagFilter, WrappingMode},
    validation::Checked,
};
use serde_json::Value;

use super::{
    Result,
    file::{File, known},
};
use crate::{Finish, Opacity, Wrap};

/// What the materials of one mesh have in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Batch {
    pub image: Option<Index<json::Image>>,
    pub finish: Finish,
    pub emissive_image: Option<Index<json::Image>>,
    pub two_sided: bool,
}

/// A material, as the amounts that it gives to its vertices.
pub(super) struct Material {
    pub batch: Batch,
    pub color: Vec4,
    pub emitted: Vec3,
    /// At the top of the model.
    pub sway_m: f32,
    pub water: f32,
    pub unlit: bool,
    pub mapping: Mapping,
    /// What it has that is not used, as a phrase.
    pub omission: Option<&'static str>,
}

/// Where a texture lies on a surface.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Mapping {
    pub uv_set: u32,
    pub transform: Affine2,
}

/// One use of a picture.
#[derive(Clone, Copy)]
struct Map<'a> {
    image: Index<json::Image>,
    sampler: Option<&'a json::texture::Sampler>,
    mapping: Mapping,
}

impl<'a> Map<'a> {
    /// `None` too for a texture whose picture only an extension gives.
    fn read(file: &'a File, info: Option<&json::texture::Info>) -> Result<Option<Self>> {
        let Some(info) = info else { return Ok(None) };
        let texture = file.get("texture", info.index)?;
        let sampler = texture.sampler.map(|index| file.get("sampler", index)).transpose()?;
        let transform = info.extensions.as_ref().and_then(|it| it.texture_transform.as_ref());
        let mapping = Mapping {
            uv_set: transform.and_then(|transform| transform.tex_coord).unwrap_or(info.tex_coord),
            // The angle is negated because v runs down the picture.
            transform: transform.map_or(Affine2::IDENTITY, |it| {
                let (scale, offset) = (Vec2::from(it.scale.0), Vec2::from(it.offset.0));
                Affine2::from_scale_angle_translation(scale, -it.rotation.0, offset)
            }),
        };
        Ok(has_source(texture).then_some(Self { image: texture.source, sampler, mapping }))
    }
}

/// The `gltf` crate marks a missing one with the greatest index.
pub(super) fn has_source(texture: &json::Texture) -> bool {
    texture.source != Index::new(u32::MAX)
}

impl Material {
    pub fn read(file: &File, index: Option<Index<json::Material>>) -> Result<Self> {
        let plain = json::Material::default();
        let material = index.map_or(Ok(&plain), |index| file.get("material", index))?;
        let (sway_m, water, mut omission) = match extras(material) {
            Some((sway_m, water)) => (sway_m, water, None),
            None => (0.0, false, Some("extras whose \"sway\" or \"water\" is of the wrong type")),
        };
        let (mut color, base_info) = base_color(material);
        let unlit = material.extensions.as_ref().is_some_and(|it| it.unlit.is_some());
        let base = Map::read(file, base_info)?;

        let mut emitted = if unlit { Vec3::ZERO } else { emitted(material) };
        let emissive_info = material.emissive_texture.as_ref().filter(|_| emitted != Vec3::ZERO);
        // A vertex has one place in its textures.
        let emissive = Map::read(file, emissive_info)?
            .filter(|map| base.is_none_or(|base| base.mapping == map.mapping));
        if emissive_info.is_some() && emissive.is_none() {
            // The factor is meant for a few texels, and would set the whole part alight.
            emitted = Vec3::ZERO;
            omission = Some("emissive maps that do not lie as the base colour's does");
        }

        let (first, usual) = (base.or(emissive), json::texture::Sampler::default());
        let sampler = first.and_then(|map| map.sampler).unwrap_or(&usual);
        let finish = Finish {
            // Water's alpha is its foam.
            opacity: if water { Opacity::Solid } else { opacity(material)? },
            wrap: [wrap(sampler.wrap_s)?, wrap(sampler.wrap_t)?],
            pixelated: sampler.mag_filter == Some(Checked::Valid(MagFilter::Nearest)),
        };
        if finish.opacity == Opacity::Cut(u8::MAX) {
            // A cutoff may be over 1, and then nothing reaches it.
            color.w /= material.alpha_cutoff.unwrap_or_default().0;
        }
        let [image, emissive_image] = [base, emissive].map(|map| Some(map?.image));
        Ok(Self {
            batch: Batch { image, finish, emissive_image, two_sided: material.double_sided },
            color,
            emitted,
            sway_m,
            water: f32::from(water),
            unlit,
            mapping: first.map(|map| map.mapping).unwrap_or_default(),
            omission,
        })
    }
}

/// The factor and the texture. The older workflow's diffuse colour serves where there is no other.
fn base_color(material: &json::Material) -> (Vec4, Option<&json::texture::Info>) {
    let pbr = &material.pbr_metallic_roughness;
    let older = material.extensions.as_ref().and_then(|it| it.pbr_specular_glossiness.as_ref());
    match (Vec4::from(pbr.base_color_factor.0), pbr.base_color_texture.as_ref(), older) {
        (factor, None, Some(older)) if factor == Vec4::ONE => {
            (older.diffuse_factor.0.into(), older.diffuse_texture.as_ref())
        }
        (factor, texture, _) => (factor, texture),
    }
}

/// Its sway and whether it is water. Other tools keep their own things there, under any key.
fn extras(material: &json::Material) -> Option<(f32, bool)> {
    let extras = material.extras.as_ref().map(|raw| serde_json::from_str(raw.get()));
    let extras: Value = extras.and_then(Result::ok).unwrap_or_default();
    let sway_m = extras.get("sway").map_or(Some(0.0), Value::as_f64)?;
    let water = match &extras["water"] {
        Value::Null => false,
        // Blender's custom properties are numbers unless they are made something else.
        water => water.as_bool().or_else(|| Some(water.as_f64()? != 0.0))?,
    };
    Some((sway_m as f32, water))
}

fn opacity(material: &json::Material) -> Result<Opacity> {
    Ok(match known("alpha mode", material.alpha_mode)? {
        AlphaMode::Opaque => Opacity::Solid,
        AlphaMode::Blend => Opacity::Blended,
        AlphaMode::Mask => {
            let cutoff = material.alpha_cutoff.unwrap_or_default().0;
            Opacity::Cut((cutoff * f32::from(u8::MAX)) as u8)
        }
    })
}

fn wrap(mode: Checked<WrappingMode>) -> Result<Wrap> {
    Ok(match known("wrapping mode", mode)? {
        WrappingMode::Repeat => Wrap::Repeat,
        WrappingMode::MirroredRepeat => Wrap::Mirror,
        WrappingMode::ClampToEdge => Wrap::Clamp,
    })
}

fn emitted(material: &json::Material) -> Vec3 {
    let strength = material.extensions.as_ref().and_then(|it| it.emissive_strength.as_ref());
    Vec3::from(material.emissive_factor.0) * strength.map_or(1.0, |it| it.emissive_strength.0)
}
