//! What is taken from glTF's materials.

use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::json::{
    self, Index,
    material::AlphaMode,
    texture::{MagFilter, WrappingMode},
    validation::Checked,
};
use serde::Deserialize;

use super::{
    Result, damaged,
    file::{File, known},
};
use crate::{Finish, Opacity, Wrap};

/// A material, as the amounts that it gives to its vertices.
pub(super) struct Material {
    pub color: Vec4,
    pub emitted: Vec3,
    /// At the top of the model.
    pub sway_m: f32,
    pub water: f32,
    pub two_sided: bool,
    pub unlit: bool,
    pub finish: Finish,
    pub image: Option<Index<json::Image>>,
    pub uv_set: u32,
    pub uv_transform: Affine2,
}

/// Other tools keep their own things in `extras`, so unknown keys are no error.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Extras {
    sway: f32,
    water: bool,
}

impl Material {
    pub fn read(file: &File, index: Option<Index<json::Material>>) -> Result<Self> {
        let plain = json::Material::default();
        let material = index.map_or(Ok(&plain), |index| file.get("material", index))?;
        let extras = match material.extras.as_ref().map(|raw| raw.get()) {
            Some(text) if text.starts_with('{') => serde_json::from_str(text).map_err(|_| {
                damaged("in a material's extras, \"sway\" is metres and \"water\" true or false")
            })?,
            _ => Extras::default(),
        };
        let pbr = &material.pbr_metallic_roughness;
        let texture = pbr.base_color_texture.as_ref();
        let transform = texture.and_then(|it| it.extensions.as_ref()?.texture_transform.as_ref());
        let image = texture.map(|info| file.get("texture", info.index)).transpose()?;
        let sampler = image.and_then(|texture| texture.sampler);
        let usual = json::texture::Sampler::default();
        let sampler = sampler.map_or(Ok(&usual), |index| file.get("sampler", index))?;
        let finish = Finish {
            // Water's alpha is its foam.
            opacity: if extras.water { Opacity::Solid } else { opacity(material)? },
            wrap: [wrap(sampler.wrap_s)?, wrap(sampler.wrap_t)?],
            pixelated: sampler.mag_filter == Some(Checked::Valid(MagFilter::Nearest)),
        };
        Ok(Self {
            finish,
            unlit: material.extensions.as_ref().is_some_and(|it| it.unlit.is_some()),
            color: pbr.base_color_factor.0.into(),
            emitted: emitted(material),
            sway_m: extras.sway,
            water: f32::from(extras.water),
            two_sided: material.double_sided,
            image: image.map(|texture| texture.source),
            uv_set: (transform.and_then(|transform| transform.tex_coord))
                .or(texture.map(|info| info.tex_coord))
                .unwrap_or(0),
            // The angle is negated because v runs down the picture.
            uv_transform: transform.map_or(Affine2::IDENTITY, |it| {
                let (scale, offset) = (Vec2::from(it.scale.0), Vec2::from(it.offset.0));
                Affine2::from_scale_angle_translation(scale, -it.rotation.0, offset)
            }),
        })
    }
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
    // With a texture the factor is meant for a few texels, and would set the whole part alight.
    if material.emissive_texture.is_some() {
        return Vec3::ZERO;
    }
    let strength = material.extensions.as_ref().and_then(|it| it.emissive_strength.as_ref());
    Vec3::from(material.emissive_factor.0) * strength.map_or(1.0, |it| it.emissive_strength.0)
}
