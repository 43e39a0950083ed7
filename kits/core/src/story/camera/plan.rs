//! A shot as it is asked for.

use std::sync::Arc;

use glam::Vec3;
use gw_sim::{Name, Tick, Ticks};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::story::timeline::{Lens, Look};
use crate::world::point::Spot;

/// A shot, named by what it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ShotSize {
    /// The subject's face.
    Close,
    /// The subject from about the waist up.
    Medium,
    /// The whole subject, the other, and what is round them.
    Wide,
    /// The subject and the other, from one side.
    Two,
    /// The subject, over the other's shoulder.
    Over,
}

impl ShotSize {
    /// What documents call it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Close => "close",
            Self::Medium => "medium",
            Self::Wide => "wide",
            Self::Two => "two",
            Self::Over => "over",
        }
    }

    pub(crate) fn needs_other(self) -> bool {
        matches!(self, Self::Two | Self::Over)
    }
}

/// What a `camera` step or a line asks for. The default is the camera of play.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    /// The subject. Play has none.
    pub at: Option<Spot>,
    /// The game tick on which it was asked for.
    pub since: Tick,
    pub lens: Lens,
    pub size: Option<ShotSize>,
    pub with: Option<Spot>,
    /// The points that the eye goes through. With one, it stands still.
    pub rail: Arc<[Vec3]>,
    pub fov_y_degrees: Option<f32>,
    pub focus: Option<Spot>,
    /// Whether `at` itself is aimed at, and not the chest of someone who stands there.
    pub is_exact: bool,
    pub is_for_line: bool,
    pub motion: Motion,
}

/// How the camera moves during a shot.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Motion {
    /// The fraction of its distance by which it comes nearer.
    pub push: f32,
    pub orbit_degrees: f32,
    pub handheld: f32,
    /// How long the push, the orbit and the rail take.
    pub length: Ticks,
}

impl Plan {
    pub fn of_look(look: &Look) -> Self {
        Self { at: Some(look.at.clone()), since: look.since, lens: look.lens, ..Self::default() }
    }

    /// Whether it says where the camera stands, rather than leave that to the scene's own camera.
    pub fn takes_over(&self) -> bool {
        self.size.is_some() || !self.rail.is_empty()
    }

    /// Whether the scene's own camera does all that it asks.
    pub fn is_plain(&self) -> bool {
        let adds = self.fov_y_degrees.is_some() || self.focus.is_some();
        !self.takes_over() && !adds && self.motion == Motion::default()
    }

    /// The subject, and then any other.
    pub fn spots(&self) -> impl Iterator<Item = &Spot> {
        self.at.iter().chain(&self.with)
    }

    /// The ids of the subject and the other, where they are entities.
    pub fn ids(&self) -> [Option<&Name>; 2] {
        [&self.at, &self.with].map(|spot| match spot {
            Some(Spot::Entity(id)) => Some(id),
            _ => None,
        })
    }
}
