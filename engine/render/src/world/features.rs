//! What tells one mesh's pipeline from another's.

use gw_frame::{MapKind, Mesh, Opacity};

/// From this alpha up, a blended mesh is drawn as solid, so that its near side hides its far one.
const SOLID_ALPHA: f64 = 0.98;
/// From this alpha up, a blended mesh casts a shadow.
const SHADING_ALPHA: f64 = 0.5;

/// One round of drawing meshes.
///
/// The few instances that may cover the hero take three rounds, so that what is left of them
/// inside the cutaway is a single clean sheet, with no dither and no inner faces showing through.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum MeshPass {
    Shadow,
    Solid,
    /// The parts of blended meshes that can be seen through, from far to near.
    Blended,
    /// The same, of those that may cover the hero.
    BlendedInCutaway,
    /// Their parts outside the cutaway, which are solid.
    AroundCutaway,
    /// Finds their nearest surface inside it...
    CutawayDepth,
    /// ...and blends that in.
    Cutaway,
}

impl MeshPass {
    pub const ALL: [Self; 7] = [
        Self::Shadow,
        Self::Solid,
        Self::Blended,
        Self::BlendedInCutaway,
        Self::AroundCutaway,
        Self::CutawayDepth,
        Self::Cutaway,
    ];
}

/// What a mesh asks of its shader.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ShaderFeatures {
    morphed: bool,
    jointed: bool,
    pub(super) two_sided: bool,
    swaying: bool,
    textured: bool,
    glow_mapped: bool,
    detailed: bool,
    watery: bool,
    opacity: Opacity,
}

impl ShaderFeatures {
    pub fn of(mesh: &Mesh) -> Self {
        Self {
            morphed: mesh.is_morphed(),
            jointed: mesh.is_jointed(),
            two_sided: mesh.is_two_sided(),
            swaying: mesh.vertices().iter().any(|vertex| vertex.sway_m != 0.0),
            textured: mesh.map(MapKind::Base).is_some(),
            glow_mapped: mesh.map(MapKind::Emissive).is_some(),
            detailed: MapKind::ALL.into_iter().any(|it| !it.is_color() && mesh.map(it).is_some()),
            watery: mesh.vertices().iter().any(|vertex| vertex.water > 0.0),
            opacity: mesh.finish().opacity,
        }
    }

    /// Those of every mesh that can be made in play: by `Mesh::new`, or as a sprite's card.
    pub fn built_in() -> [Self; 6] {
        let plain = Self::default();
        let (water, card) = (Self { watery: true, ..plain }, Self { two_sided: true, ..plain });
        let swaying = |still| Self { swaying: true, ..still };
        [plain, swaying(plain), water, swaying(water), card, Self { textured: true, ..card }]
    }

    /// Whether its vertices stay where they are in the mesh.
    pub(super) fn is_rigid(self) -> bool {
        !(self.morphed || self.jointed || self.swaying)
    }

    /// Whether its vertices' colours are all there is to it.
    pub(super) fn is_plain(self) -> bool {
        !(self.textured || self.glow_mapped || self.watery)
    }
}

/// Names a mesh's pipeline.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Variant {
    pub pass: MeshPass,
    pub features: ShaderFeatures,
    pub is_pixel_lit: bool,
}

impl Variant {
    /// It leaves out what makes no difference, so that more meshes share a pipeline.
    pub fn new(
        pass: MeshPass,
        mut features: ShaderFeatures,
        is_lamplit: bool,
        is_hdr: bool,
    ) -> Self {
        features.detailed &= is_hdr;
        if matches!(pass, MeshPass::Shadow | MeshPass::CutawayDepth) {
            features.textured &= features.opacity != Opacity::Solid;
            (features.watery, features.glow_mapped, features.detailed) = (false, false, false);
        }
        Self { pass, features, is_pixel_lit: pass != MeshPass::Shadow && (is_hdr || is_lamplit) }
    }

    pub fn is_ever_drawn(self) -> bool {
        !matches!(self.pass, MeshPass::Blended | MeshPass::BlendedInCutaway)
            || self.features.opacity == Opacity::Blended
    }

    /// What has less alpha than this is not solid.
    pub fn min_alpha(self) -> f64 {
        match (self.features.opacity, self.pass) {
            (Opacity::Cut(cutoff), _) => f64::from(cutoff) / f64::from(u8::MAX),
            (Opacity::Blended, MeshPass::Shadow) => SHADING_ALPHA,
            (Opacity::Blended, _) => SOLID_ALPHA,
            _ => 0.0,
        }
    }

    /// The values of its shader's overrides. A shader must have all that it is given.
    pub fn constants(self) -> Vec<(&'static str, f64)> {
        let it = self.features;
        let mut constants = vec![
            ("MORPHED", it.morphed.into()),
            ("JOINTED", it.jointed.into()),
            ("SWAYING", it.swaying.into()),
            ("TEXTURED", it.textured.into()),
            ("GLOW_MAPPED", it.glow_mapped.into()),
            ("MIN_ALPHA", self.min_alpha()),
        ];
        if self.pass != MeshPass::Shadow {
            constants.push(("WATERY", it.watery.into()));
        }
        if self.is_pixel_lit {
            constants
                .extend([("DETAILED", it.detailed.into()), ("TWO_SIDED", it.two_sided.into())]);
        }
        constants
    }
}
