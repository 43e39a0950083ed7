//! A scene's light and tune, and its ground when it has no map.

use gw_frame::{Atmosphere, Audio, Frame, Layer, LoadAssets, Moment, Sight, Sound, View};
use gw_sim::{Block, Compile, Compiler, Located, Name};

use super::placeholder::Floor;
use crate::{Ground, Scene};

/// A scene's `light`.
pub(super) struct Light(Atmosphere);

impl Compile for Light {
    type Source = Atmosphere;

    fn compile(source: Located<Atmosphere>, _: &mut Compiler) -> Option<Self> {
        Some(Self(source.value))
    }
}

impl Block for Light {
    type Of = Scene;
}

/// A scene's `music`.
pub(super) struct Music(Sound);

impl Compile for Music {
    type Source = Name;

    fn compile(file: Located<Name>, cx: &mut Compiler) -> Option<Self> {
        cx.sound(&file).map(Self)
    }
}

impl Block for Music {
    type Of = Scene;
}

#[derive(Clone, Default)]
pub(super) struct Ambience {
    floor: Floor,
}

impl View for Ambience {
    const LAYER: Layer = Layer::Camera;

    fn tick(&mut self, sight: &Sight<'_>, audio: &mut Audio) {
        audio.music = sight.game.block(sight.state.scene()).map(|Music(tune)| tune.clone());
        crate::timeline::hear(sight, audio);
    }

    fn draw(&mut self, sight: &Sight<'_>, _: Moment, frame: &mut Frame) {
        if let Some(Light(light)) = sight.game.block(sight.state.scene()) {
            frame.atmosphere = *light;
        }
        let is_2d = Scene::present(sight.game, sight.state).is_some_and(Scene::is_2d);
        if !is_2d && Ground::of(sight.game, sight.state).map().is_none() {
            self.floor.draw(frame);
        }
    }
}
