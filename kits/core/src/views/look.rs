//! An archetype's `look`.

use std::sync::Arc;

use gw_frame::{ClipId, LoadAssets, Model, Sound};
use gw_sim::{Archetype, Block, Compile, Compiler, Located, Name, Problem};
use schemars::JsonSchema;
use serde::Deserialize;

/// What an entity is seen to be doing. Each plays the model's clip of that name, if it has one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Doing {
    #[default]
    Idle,
    Walk,
    Talk,
}

pub(super) struct Appearance {
    pub model: Arc<Model>,
    pub scale: f32,
    /// Each [`Doing`]'s clip, and its length in seconds.
    clips: [Option<(ClipId, f32)>; 3],
    pub stride_m: f32,
    pub footsteps: Vec<Sound>,
}

impl Appearance {
    pub fn clip(&self, doing: Doing) -> Option<(ClipId, f32)> {
        self.clips[doing as usize].or(self.clips[Doing::Idle as usize])
    }
}

/// How an entity is drawn.
#[derive(Deserialize, JsonSchema)]
pub(super) struct LookSource {
    /// A glTF file, in metres, facing +z.
    model: Located<Name>,
    /// A factor on its size.
    #[schemars(range(min = 0.001, max = 1000))]
    scale: Option<f32>,
    /// The model's clips, where they are not called `idle`, `walk` and `talk`.
    #[serde(default)]
    clips: ClipsSource,
    /// How far it goes in one loop of its walk, which is two steps, in metres.
    #[schemars(range(min = 0.01, max = 1000))]
    stride: Option<f32>,
    /// The sounds of its steps, which take turns.
    #[serde(default)]
    footsteps: Vec<Located<Name>>,
}

#[derive(Default, Deserialize, JsonSchema)]
struct ClipsSource {
    /// While it stands.
    idle: Option<Located<Name>>,
    /// While it moves.
    walk: Option<Located<Name>>,
    /// While it says a line.
    talk: Option<Located<Name>>,
}

impl Compile for Appearance {
    type Source = LookSource;

    fn compile(source: Located<LookSource>, cx: &mut Compiler) -> Option<Self> {
        const STRIDE_M: f32 = 1.4;
        let LookSource { model: file, scale, clips, stride, footsteps } = source.value;
        let footsteps = footsteps.iter().filter_map(|file| cx.sound(file)).collect();
        let model = cx.model(&file)?;
        let clips = [("idle", clips.idle), ("walk", clips.walk), ("talk", clips.talk)].map(
            |(usual, given)| {
                let clip = model.clip(given.as_ref().map_or(usual, |given| given));
                if let Some(given) = given.filter(|_| clip.is_none()) {
                    let message = format!("{} has no clip \"{}\"", file.value, given.value);
                    let problem = Problem::error("clip.unknown", message)
                        .suggest(&given, model.clips().iter().map(|clip| clip.name()));
                    cx.report(given.at, problem.fix("export the model with its animations"));
                }
                clip.map(|clip| (clip.id(), clip.duration_secs()))
            },
        );
        Some(Self {
            model,
            scale: scale.unwrap_or(1.0),
            clips,
            stride_m: stride.unwrap_or(STRIDE_M),
            footsteps,
        })
    }
}

impl Block for Appearance {
    type Of = Archetype;
}
