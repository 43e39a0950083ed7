//! Kinds of prop, and the things that stand on the land.

use std::sync::Arc;

use glam::{Affine3A, IVec2, Mat3, Vec2, Vec3};
use gw_core::RoundedBox;
use gw_frame::{Color, Model};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::Land;

/// A kind of thing that stands on the land.
#[non_exhaustive]
pub struct Prop {
    /// What is drawn, if anything is.
    pub model: Option<Arc<Model>>,
    /// Whether it stands in the sun's way.
    pub casts_shadow: bool,
    /// Whether it is tall enough to dissolve when it hides the hero.
    pub can_hide_hero: bool,
    /// Its smoke and lights.
    pub emitters: Vec<Emitter>,
    /// The greatest factor on its size anywhere on the land.
    pub largest: f32,
    pub(crate) floats: bool,
    pub(crate) level_m: f32,
    pub(crate) solids: Vec<RoundedBox>,
    pub(crate) decks: Vec<Deck>,
    /// Its model's, if that is solid. They block where it is placed, and `footprint` where it is scattered.
    pub(crate) triangles: Vec<[Vec3; 3]>,
    pub(crate) footprint: Option<RoundedBox>,
    /// How far its solids and decks reach from its origin.
    pub(crate) reach_m: f32,
}

impl Prop {
    /// What blocks where it is scattered.
    #[inline]
    pub(crate) fn trunks(&self) -> impl Iterator<Item = &RoundedBox> {
        self.solids.iter().chain(&self.footprint)
    }
}

pub(crate) struct Deck {
    pub shape: RoundedBox,
    pub height_m: f32,
    /// How much lower it is at the ends of its x.
    pub arch_m: f32,
}

/// A source of motes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Emitter {
    /// How they move.
    pub motion: EmitterKind,
    /// Where they come from, in the model's space.
    pub at: Vec3,
    /// Their colour and opacity.
    pub color: Color,
    /// Their size.
    pub radius_m: f32,
}

/// How motes move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum EmitterKind {
    /// Puffs rise, swell and drift downwind.
    Smoke,
    /// One light stays where it is, and flickers.
    Glow,
    /// One light wanders, and comes and goes.
    Firefly,
}

/// One prop in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Thing {
    /// Its index in [`Land::props`].
    pub prop: usize,
    /// Where it stands.
    pub at: Vec2,
    /// The way that its model's x runs.
    pub axis: Vec2,
    /// A factor on its size.
    pub size: f32,
    /// A further factor along its x, by which a fence fits its run.
    pub stretch: f32,
    /// Multiplies its colours.
    pub tint: Color,
    /// Whether it would not be missed: every other scattered thing that neither blocks nor shades.
    pub is_spare: bool,
}

/// A thing that the document puts down by name.
pub(crate) struct Placed {
    pub thing: Thing,
    /// The height to which it levels the ground, if it does.
    pub natural_y: f32,
}

impl Thing {
    /// From its model's space to the world, where `foot` is [its own](Land::foot).
    pub fn transform(&self, foot: Vec3) -> Affine3A {
        let flat = |way: Vec2| Vec3::new(way.x, 0.0, way.y);
        let axes = Mat3::from_cols(flat(self.axis) * self.stretch, Vec3::Y, flat(self.axis.perp()));
        Affine3A::from_mat3_translation(axes * self.size, foot)
    }

    /// One of its prop's shapes, where it is on the land.
    #[inline]
    pub(crate) fn place(&self, shape: &RoundedBox) -> RoundedBox {
        let scale = Vec2::new(self.stretch, 1.0) * self.size;
        RoundedBox {
            center: self.at + self.axis.rotate(shape.center * scale),
            axis: self.axis,
            half: shape.half * scale,
            round_m: shape.round_m * self.size,
        }
    }
}

impl Land {
    /// The decks of `prop` that are part of the floor plan.
    #[inline]
    pub(crate) fn low_decks<'a>(&self, prop: &'a Prop) -> &'a [Deck] {
        if self.mesh.is_some() { &[] } else { &prop.decks }
    }

    /// Where the origin of a thing's model is. A deck or a solid model spans water from bank to bank.
    pub fn foot(&self, thing: &Thing) -> Vec3 {
        self.foot_on(thing, self.ground_y(thing.at))
    }

    /// The same, but quicker for one who has kept what [`corner`](Self::corner) gives.
    pub fn foot_among(&self, thing: &Thing, corner: impl Fn(IVec2) -> Vec3) -> Vec3 {
        self.foot_on(thing, self.ground_y_among(thing.at, |each| corner(each).y))
    }

    fn foot_on(&self, thing: &Thing, ground_y: f32) -> Vec3 {
        let lowest_y = match self.props.get(thing.prop) {
            Some(prop) if !(prop.decks.is_empty() && prop.triangles.is_empty()) => 0.0,
            Some(prop) if prop.floats => Self::WATER_Y,
            _ => f32::MIN,
        };
        Vec3::new(thing.at.x, ground_y.max(lowest_y), thing.at.y)
    }
}
