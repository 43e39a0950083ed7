//! How a look changes with the game's state, as a lamp's does when it is lit.

use gw_frame::Sight;
use gw_sim::{Cause, Compiler, Entity, ExprSource, Located, Name};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::views::shine::Shine;
use crate::world::condition::Condition;

pub struct LookVariant {
    when: Condition,
    pub(super) clip: Option<Name>,
    pub(super) glow: Option<Shine>,
}

/// How an entity looks while something holds.
#[derive(Deserialize, JsonSchema)]
pub struct LookVariantSource {
    /// What must hold, with the entity as `self`.
    when: ExprSource,
    /// The clip that it plays instead of its idle one.
    pub clip: Option<Located<Name>>,
    /// The light that it gives instead of its own.
    glow: Option<Shine>,
}

impl LookVariant {
    pub fn compile(source: &LookVariantSource, cx: &mut Compiler) -> Self {
        Self {
            when: Condition::compile(Some(&source.when), cx),
            clip: source.clip.as_ref().map(|clip| clip.value.clone()),
            glow: source.glow,
        }
    }

    /// The first of `variants` that holds for `entity`.
    pub(super) fn active<'a>(
        variants: &'a [Self],
        entity: &Entity,
        sight: &Sight<'_>,
    ) -> Option<&'a Self> {
        let cause = Cause::new(Some(entity.id().clone()), None);
        variants.iter().find(|variant| variant.when.holds(sight.game, sight.state, &cause))
    }
}
