//! What the characters of a level's rows stand for.

use std::sync::Arc;

use gw_core::{Shine, TileShape};
use gw_frame::{Color, LoadAssets, Sheet, SpriteClip, Terrain};
use gw_sim::{AssetPath, Compiler, Located, Name, Problem};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

const EMPTY_SIGNS: [char; 2] = [' ', '.'];

/// A kind of tile.
#[derive(Default)]
#[non_exhaustive]
pub struct Tile {
    /// What bodies meet.
    pub shape: TileShape,
    /// How it is drawn.
    pub art: Option<TileArt>,
    /// The light that it gives.
    pub glow: Option<Shine>,
    /// What grows on it, where its top is bare.
    pub above: Option<Trim>,
    /// What hangs from it, where its underside is bare.
    pub below: Option<Trim>,
}

/// How a kind of tile is drawn.
#[non_exhaustive]
pub struct TileArt {
    /// Its sheet.
    pub sheet: Arc<Sheet>,
    /// Which of the sheet's cels, and how.
    pub drawing: Drawing,
    /// Higher depths cover lower ones.
    pub depth: i16,
    /// Multiplies its colours.
    pub tint: Color,
}

/// The ways to draw a tile.
pub enum Drawing {
    /// With edges that join its neighbours'.
    Terrain(Box<Terrain>),
    /// Filling the tile: the left end, the middle and the right end of a row of its kind.
    Strip(Box<[SpriteClip; 3]>),
    /// Standing on the tile's floor, and playing.
    Prop(SpriteClip),
    /// Falling from the tile's ceiling again and again, to end in a splash.
    Drip(Box<[SpriteClip; 2]>),
}

/// Things that are strewn along a tile's bare side.
#[non_exhaustive]
pub struct Trim {
    /// Their sheet.
    pub sheet: Arc<Sheet>,
    /// Each is one cel of one of these.
    pub clips: Vec<SpriteClip>,
    /// The fraction of bare tiles that have one.
    pub fraction: f32,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct TileSource {
    /// What bodies meet; nothing if this is left out.
    #[serde(default)]
    is: TileShape,
    /// Its sheet. With no `clip`, `prop` or `drip`, it is a terrain, whose edges join.
    sprite: Option<Located<AssetPath>>,
    /// The clip that fills the tile.
    clip: Option<Located<Name>>,
    /// The clips that take the place of `clip` at the left and right ends of a row.
    ends: Option<[Located<Name>; 2]>,
    /// The clip that stands on the tile's floor, and plays.
    prop: Option<Located<Name>>,
    /// The clips of a drop that falls from the tile's ceiling, and of its splash.
    drip: Option<[Located<Name>; 2]>,
    /// Higher depths cover lower ones. Without this, a tile is at 0 if it blocks, or else at -5.
    /// Bodies are at 10 and other entities at 8, but the player and pickups are in front of every tile.
    #[schemars(range(min = -99, max = 99))]
    depth: Option<i16>,
    /// Multiplies its colours.
    tint: Option<Color>,
    /// The light that it gives.
    glow: Option<Shine>,
    /// What grows on it, where its top is bare.
    above: Option<TrimSource>,
    /// What hangs from it, where its underside is bare.
    below: Option<TrimSource>,
}

#[derive(Deserialize, JsonSchema)]
struct TrimSource {
    /// Their sheet.
    sprite: Located<AssetPath>,
    /// Each is one cel of one of these clips.
    #[schemars(length(min = 1))]
    clips: Vec<Located<Name>>,
    /// The fraction of bare tiles that have one.
    #[schemars(range(min = 0, max = 1))]
    share: f32,
}

/// The kinds of tile, beginning with the empty one, and the kind that each character stands for.
pub(super) fn compile(
    written: IndexMap<Located<String>, TileSource>,
    cx: &mut Compiler,
) -> (Vec<Tile>, Vec<(char, u8)>) {
    let (mut tiles, mut signs) =
        (vec![Tile::default()], EMPTY_SIGNS.map(|sign| (sign, 0)).to_vec());
    for (key, source) in written {
        let tile = source.compile(cx);
        match key.as_bytes() {
            &[sign] if !EMPTY_SIGNS.contains(&sign.into()) => {
                signs.push((sign.into(), tiles.len() as u8));
                tiles.push(tile);
            }
            _ => {
                let message = format!("\"{}\" cannot stand for a tile", key.value);
                let fix = "use one ASCII character, other than a space or a full stop";
                cx.report(key.at, Problem::error("map.sign", message).fix(fix));
            }
        }
    }
    (tiles, signs)
}

impl TileSource {
    fn compile(self, cx: &mut Compiler) -> Tile {
        Tile {
            shape: self.is,
            art: self.art(cx),
            glow: self.glow,
            above: self.above.and_then(|trim| trim.compile(cx)),
            below: self.below.and_then(|trim| trim.compile(cx)),
        }
    }

    fn art(&self, cx: &mut Compiler) -> Option<TileArt> {
        const BEHIND: i16 = -5;
        let Some(file) = &self.sprite else {
            let drop = self.drip.as_ref().map(|[drop, _]| drop);
            let clip = self.clip.as_ref().or(self.prop.as_ref()).or(drop)?;
            let problem = Problem::error("field.missing", "this clip has no sheet");
            cx.report(clip.at, problem.fix("add \"sprite\""));
            return None;
        };
        let sheet = cx.sheet(file)?;
        let mut clip = |name: &Located<Name>| sprite_clip(&sheet, file, name, cx);
        let drawing = if let Some(middle) = &self.clip {
            let (middle, ends) =
                (clip(middle), self.ends.as_ref().map(|ends| ends.each_ref().map(clip)));
            let [left, right] = ends.unwrap_or_else(|| [middle.clone(), middle.clone()]);
            Drawing::Strip(Box::new([left?, middle?, right?]))
        } else if let Some(prop) = &self.prop {
            Drawing::Prop(clip(prop)?)
        } else if let Some(drip) = &self.drip {
            let [drop, splash] = drip.each_ref().map(clip);
            Drawing::Drip(Box::new([drop?, splash?]))
        } else {
            let terrain = Terrain::new(&sheet).map_err(|error| {
                let message = format!("{} is no terrain: {error}", file.value);
                let fix = "give the tile a \"clip\" or a \"prop\"";
                cx.report(file.at, Problem::error("clip.unknown", message).fix(fix));
            });
            Drawing::Terrain(Box::new(terrain.ok()?))
        };
        let depth = self.depth.unwrap_or(if self.is.blocks() { 0 } else { BEHIND });
        Some(TileArt { sheet, drawing, depth, tint: self.tint.unwrap_or(Color::WHITE) })
    }
}

impl TrimSource {
    fn compile(self, cx: &mut Compiler) -> Option<Trim> {
        let sheet = cx.sheet(&self.sprite)?;
        let clips =
            self.clips.iter().filter_map(|name| sprite_clip(&sheet, &self.sprite, name, cx));
        Some(Trim { clips: clips.collect(), sheet, fraction: self.share })
    }
}

/// The clip `name` of the sheet that was read from `file`, or else a finding.
fn sprite_clip(
    sheet: &Sheet,
    file: &Name,
    name: &Located<Name>,
    cx: &mut Compiler,
) -> Option<SpriteClip> {
    let clip = sheet.clip(name).cloned();
    if clip.is_none() {
        let problem =
            Problem::error("clip.unknown", format!("{file} has no clip \"{}\"", name.value))
                .suggest(name, sheet.clip_names());
        cx.report(
            name.at,
            problem.fix("tag its frames in Aseprite, and export the JSON beside it"),
        );
    }
    clip
}
