//! Checks land as it is written, and makes [`Land`] of it.

use glam::Vec2;
use gw_core::{NavGrid, NoiseSeed, RoundedBox, Rows};
use gw_frame::Color;
use gw_sim::{Compile, Compiler, Loc, Located, Name, Problem};
use indexmap::IndexMap;

use crate::cover::{Covers, Piece, Stroke, Use, only};
use crate::floors::MAX_TRIANGLES;
use crate::kinds::{cover, legend, prop, relief};
use crate::memo::{BitMemo, Memo};
use crate::props::Placed;
use crate::scatter::Scatter;
use crate::source::LandSource;
use crate::source::{GroundSource, PlacedSource, RunSource, ScatterSource, Span, StrokeSource};
use crate::{Land, Thing};

const MAX_GROUNDS: usize = Covers::BITS as usize;
const MAX_SCATTERS: usize = 128;
const MAX_BANDS: usize = 8;
const MAX_PLACED: usize = 50_000;
/// A stroke is cut into straight pieces of about this length.
const PIECE_M: f32 = 1.5;
const MAX_PIECES: usize = 20_000;

/// The names that a document gives, with their indices.
struct Kinds {
    noun: &'static str,
    indices: IndexMap<Name, ()>,
}

impl Kinds {
    fn new<'a>(noun: &'static str, names: impl Iterator<Item = &'a Name>) -> Self {
        Self { noun, indices: names.map(|name| (name.clone(), ())).collect() }
    }

    fn find(&self, name: &Located<Name>, cx: &mut Compiler) -> Option<usize> {
        let (noun, found) = (self.noun, self.indices.get_index_of(&name.value));
        if found.is_none() && !cx.is_faulty(name.at) {
            let problem =
                Problem::error("map.unknown", format!("there is no {noun} \"{}\"", name.value));
            let problem = cx.suggest(problem, name, self.indices.keys());
            cx.report(name.at, problem.fix(format!("add it to \"{noun}s\"")));
        }
        found
    }
}

fn refuse(at: Loc, max: usize, what: &str, cx: &mut Compiler) {
    let problem = Problem::error("limit.map", format!("a map may have at most {max} {what}"));
    cx.report(at, problem.fix("use fewer, or several maps"));
}

impl Compile for Land {
    type Source = LandSource;

    fn compile(
        Located { value: source, at }: Located<LandSource>,
        cx: &mut Compiler,
    ) -> Option<Self> {
        if let Some((name, _)) = source.grounds.get_index(MAX_GROUNDS) {
            refuse(name.at, MAX_GROUNDS, "grounds", cx);
            return None;
        }
        let grounds = Kinds::new("ground", source.grounds.keys().map(|name| &name.value));
        let props = Kinds::new("prop", source.props.keys());
        let beyond = grounds.find(&source.beyond, cx);
        let those = |has: fn(&GroundSource) -> bool| {
            let chosen = (0..).zip(source.grounds.values()).filter(|(_, ground)| has(ground));
            chosen.map(|(index, _)| only(index)).sum::<Covers>()
        };
        let tile_m = source.tile.unwrap_or(1.0).max(1.0);
        // From this size on, any grid has room in a passage of one tile.
        const ROOMY_TILE_M: f32 = 1.5;
        let mut land = Self {
            digest: 0,
            seed: NoiseSeed::new(source.seed.into()),
            origin: source.origin.into(),
            tile_m,
            tiles: Rows::compile(&source.rows, &legend(&source, cx), cx),
            beyond: beyond.unwrap_or(0) as u8,
            covers: source.grounds.values().map(cover).collect(),
            tiled: those(|ground| ground.sign.is_some()) | only(beyond.unwrap_or(0) as u8),
            blocking: those(|ground| ground.blocks.unwrap_or(ground.water.is_some())),
            wet: those(|ground| ground.water.is_some()),
            strokes: Vec::new(),
            pieces: Default::default(),
            relief: relief(&source, cx),
            props: source.props.values().map(|source| prop(source, cx)).collect(),
            placed: Default::default(),
            scatters: Vec::new(),
            near_scatters: Memo::default(),
            corner_heights: Memo::default(),
            nav_grid: if tile_m < ROOMY_TILE_M {
                NavGrid::centred_on_tiles()
            } else {
                NavGrid::default()
            },
            mesh: None,
        };
        let bounds: Vec<_> =
            land.props.iter().map(|prop| prop.model.as_ref().map(|it| it.bounds())).collect();
        land.digest = Name::hash_of(cx.text_of(cx.id().at)) ^ Name::hash_of(&format!("{bounds:?}"));
        for (cover, (name, ground)) in (0..).zip(&source.grounds) {
            // By name, so that adding a ground moves no tree on another.
            let seed =
                name.bytes().map(u64::from).fold(land.seed_for(Use::Scatter), NoiseSeed::with);
            for (salt, scatter) in (0..).zip(&ground.scatter) {
                land.strew(scatter, cover, seed.with(salt), &props, cx);
            }
        }
        source.strokes.iter().try_for_each(|stroke| land.draw(stroke, &grounds, cx))?;
        source.placed.iter().try_for_each(|placed| land.place(placed, &props, cx))?;
        source.runs.iter().try_for_each(|run| land.lay(run, &props, cx))?;
        if land.needs_floors() {
            if land.count_triangles() > MAX_TRIANGLES {
                refuse(at, MAX_TRIANGLES, "triangles in its solid props and decks", cx);
                return None;
            }
            land.mesh = Some(land.floors());
        }
        beyond.map(|_| land)
    }
}

impl Land {
    fn strew(
        &mut self,
        source: &Located<ScatterSource>,
        cover: u8,
        seed: NoiseSeed,
        kinds: &Kinds,
        cx: &mut Compiler,
    ) {
        if self.scatters.len() == MAX_SCATTERS {
            return refuse(source.at, MAX_SCATTERS, "scatters", cx);
        }
        let props: Vec<_> = source.props.iter().filter_map(|name| kinds.find(name, cx)).collect();
        let sizes = source.size.map_or([1.0; 2], |sizes| sizes.map(|size| size.0));
        let reaches = props.iter().map(|&prop| self.props[prop].reach_m);
        let reach_m = reaches.fold(0.0, f32::max) * sizes[0].max(sizes[1]);
        if source.every > 0.0 && source.every < reach_m {
            let problem = Problem::error("map.crowded", "these would stand inside each other");
            cx.report(source.at, problem.fix(format!("make \"every\" more than {reach_m:.1}")));
        }
        for &prop in &props {
            let largest = &mut self.props[prop].largest;
            *largest = largest.max(sizes[0]).max(sizes[1]);
        }
        self.scatters.push(Scatter {
            seed,
            cover,
            props,
            every_m: source.every,
            fraction: source.share.unwrap_or(1.0),
            clump_m: source.clump,
            sizes,
            tints: source.tints.clone(),
            reach_m,
            sown: BitMemo::default(),
        });
    }

    /// Gives `None` at a limit, as `place` and `lay` do.
    fn draw(
        &mut self,
        source: &Located<StrokeSource>,
        kinds: &Kinds,
        cx: &mut Compiler,
    ) -> Option<()> {
        let band = |(name, width): (_, &Span)| Some((kinds.find(name, cx)? as u8, width.0 / 2.0));
        let bands: Vec<_> = source.widths.iter().filter_map(band).collect();
        if bands.len() > MAX_BANDS {
            refuse(source.at, MAX_BANDS, "grounds in a stroke", cx);
        }
        let half_m = bands.iter().map(|&(_, half_m)| half_m).fold(0.0, f32::max);
        let covers = bands.iter().map(|&(cover, _)| only(cover)).sum();
        let points: Vec<Vec2> = source.through.iter().map(|&point| point.into()).collect();
        // They are counted first: beside a far point, even a short span swings wide.
        if curve(&points).nth(MAX_PIECES - self.pieces.count()).is_some() {
            refuse(source.at, (MAX_PIECES as f32 * PIECE_M) as usize, "metres of strokes", cx);
            return None;
        }
        for [from, to] in curve(&points) {
            let line = RoundedBox::capsule(from, to, 0.0);
            self.pieces.add(
                Piece { stroke: self.strokes.len(), covers, line },
                line.center,
                line.half.x + half_m,
            );
        }
        self.strokes.push(Stroke(bands));
        Some(())
    }

    fn place(&mut self, source: &PlacedSource, kinds: &Kinds, cx: &mut Compiler) -> Option<()> {
        let Some(prop) = kinds.find(&source.prop, cx) else { return Some(()) };
        let thing = Thing {
            prop,
            at: source.at.into(),
            axis: Vec2::from_angle(-source.turn.to_radians()),
            size: source.size.map_or(1.0, |size| size.0),
            stretch: 1.0,
            tint: source.tint.unwrap_or(Color::WHITE),
            is_spare: false,
        };
        self.put(thing, source.prop.at, cx)
    }

    fn lay(&mut self, source: &RunSource, kinds: &Kinds, cx: &mut Compiler) -> Option<()> {
        let prop = kinds.find(&source.prop, cx).filter(|_| source.every > 0.0);
        let Some(prop) = prop else { return Some(()) };
        for &[from, to] in source.through.array_windows() {
            let (from, to) = (Vec2::from(from), Vec2::from(to));
            let Some(axis) = (to - from).try_normalize() else { continue };
            let lengths = from.distance(to) / source.every;
            let count = lengths.round().max(1.0);
            for index in 0..count as u32 {
                let at = from.lerp(to, (index as f32 + 0.5) / count);
                let thing = Thing {
                    prop,
                    at,
                    axis,
                    size: 1.0,
                    stretch: lengths / count,
                    tint: Color::WHITE,
                    is_spare: false,
                };
                self.put(thing, source.prop.at, cx)?;
            }
        }
        Some(())
    }

    fn put(&mut self, thing: Thing, at: Loc, cx: &mut Compiler) -> Option<()> {
        if self.placed.count() == MAX_PLACED {
            refuse(at, MAX_PLACED, "props placed or in runs", cx);
            return None;
        }
        let (prop, size) = (&mut self.props[thing.prop], thing.size * thing.stretch.max(1.0));
        prop.largest = prop.largest.max(size);
        let reach_m = prop.reach_m.max(prop.level_m) * size;
        self.placed.add(Placed { thing, natural_y: self.natural_y(thing.at) }, thing.at, reach_m);
        Some(())
    }
}

/// The straight pieces of a Catmull-Rom curve through `points`.
fn curve(points: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    let last = points.len().saturating_sub(1);
    (0..last.max(1).min(points.len())).flat_map(move |span| {
        let [a, b, c, d] =
            [span.saturating_sub(1), span, span + 1, span + 2].map(|index| points[index.min(last)]);
        let count = (b.distance(c) / PIECE_M).ceil().max(1.0);
        let point = move |index: u32| {
            let t = index as f32 / count;
            let bend = (2.0 * a - 5.0 * b + 4.0 * c - d) + (3.0 * (b - c) + d - a) * t;
            b + (c - a + bend * t) * t / 2.0
        };
        (0..count as u32).map(move |index| [point(index), point(index + 1)])
    })
}
