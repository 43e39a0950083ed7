//! Checks land as it is written, and makes [`Land`] of it.

use glam::{Vec2, Vec3};
use gw_frame::{Color, LoadAssets};
use gw_sim::{Compiler, Loc, Located, Name, Problem};
use indexmap::IndexMap;

use super::cover::{Cover, Piece, Stroke, Use};
use super::props::{Deck, Placed};
use super::relief::Relief;
use super::rows::Rows;
use super::scatter::Scatter;
use super::shape::Shape;
use super::source::*;
use super::{Air, Dice, Emitter, Land, Prop, Thing};

const MOST_GROUNDS: usize = 64;
const MOST_SCATTERS: usize = 128;
const MOST_BANDS: usize = 8;
const MOST_PLACED: usize = 50_000;
/// A stroke is cut into straight pieces of about this length.
const PIECE_M: f32 = 1.5;
const MOST_PIECES: usize = 20_000;
const EDGE_M: f32 = 0.6;
/// A prop over this height can hide a person from a camera above.
const HIDING_HEIGHT_M: f32 = 2.5;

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
                Problem::error("map.unknown", format!("there is no {noun} \"{}\"", name.value))
                    .suggest(name, self.indices.keys());
            cx.report(name.at, problem.fix(format!("add it to \"{noun}s\"")));
        }
        found
    }
}

fn refuse(at: Loc, most: usize, what: &str, cx: &mut Compiler) {
    let problem = Problem::error("limit.map", format!("a map may have at most {most} {what}"));
    cx.report(at, problem.fix("use fewer, or several maps"));
}

impl Land {
    pub(in crate::map) fn compile(source: LandSource, cx: &mut Compiler) -> Option<Self> {
        if let Some((name, _)) = source.grounds.get_index(MOST_GROUNDS) {
            refuse(name.at, MOST_GROUNDS, "grounds", cx);
            return None;
        }
        let grounds = Kinds::new("ground", source.grounds.keys().map(|name| &name.value));
        let props = Kinds::new("prop", source.props.keys());
        let beyond = grounds.find(&source.beyond, cx);
        let covers = source.grounds.values().enumerate();
        let mut land = Self {
            dice: Dice::new(source.seed.into()),
            origin: source.origin.into(),
            tile_m: source.tile.unwrap_or(1.0).max(1.0),
            tiles: Rows::compile(&source.rows, &legend(&source, cx), cx),
            beyond: beyond.unwrap_or(0) as u8,
            covers: covers.map(|(index, ground)| cover(ground, beyond == Some(index))).collect(),
            strokes: Vec::new(),
            pieces: Default::default(),
            relief: relief(&source, cx),
            props: source.props.values().map(|source| prop(source, cx)).collect(),
            placed: Default::default(),
            scatters: Vec::new(),
        };
        for (cover, (name, ground)) in (0..).zip(&source.grounds) {
            // By name, so that adding a ground moves no tree on another.
            let dice = name.bytes().map(u64::from).fold(land.dice_for(Use::Scatter), Dice::with);
            for (salt, scatter) in (0..).zip(&ground.scatter) {
                land.strew(scatter, cover, dice.with(salt), &props, cx);
            }
        }
        source.strokes.iter().try_for_each(|stroke| land.draw(stroke, &grounds, cx))?;
        source.placed.iter().try_for_each(|placed| land.place(placed, &props, cx))?;
        source.runs.iter().try_for_each(|run| land.lay(run, &props, cx))?;
        beyond.map(|_| land)
    }

    fn strew(
        &mut self,
        source: &Located<ScatterSource>,
        cover: u8,
        dice: Dice,
        kinds: &Kinds,
        cx: &mut Compiler,
    ) {
        if self.scatters.len() == MOST_SCATTERS {
            return refuse(source.at, MOST_SCATTERS, "scatters", cx);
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
            dice,
            cover,
            props,
            every_m: source.every,
            share: source.share.unwrap_or(1.0),
            clump_m: source.clump,
            sizes,
            tints: source.tints.clone(),
            reach_m,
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
        if bands.len() > MOST_BANDS {
            refuse(source.at, MOST_BANDS, "grounds in a stroke", cx);
        }
        let half_m = bands.iter().map(|&(_, half_m)| half_m).fold(0.0, f32::max);
        let points: Vec<Vec2> = source.through.iter().map(|&point| point.into()).collect();
        for [from, to] in curve(&points) {
            if self.pieces.len() == MOST_PIECES {
                refuse(source.at, (MOST_PIECES as f32 * PIECE_M) as usize, "metres of strokes", cx);
                return None;
            }
            let line = Shape::capsule(from, to, 0.0);
            self.pieces.add(
                Piece { stroke: self.strokes.len(), line },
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
                };
                self.put(thing, source.prop.at, cx)?;
            }
        }
        Some(())
    }

    fn put(&mut self, thing: Thing, at: Loc, cx: &mut Compiler) -> Option<()> {
        if self.placed.len() == MOST_PLACED {
            refuse(at, MOST_PLACED, "props placed or in runs", cx);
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

fn legend(source: &LandSource, cx: &mut Compiler) -> Vec<(char, u8)> {
    let mut legend = Vec::new();
    for (index, ground) in (0..).zip(source.grounds.values()) {
        let Some(sign) = ground.sign.as_ref().filter(|sign| !cx.is_faulty(sign.at)) else {
            continue;
        };
        let problem = match sign.parse::<char>().ok().filter(char::is_ascii) {
            Some(new) if legend.iter().all(|&(known, _)| known != new) => {
                legend.push((new, index));
                continue;
            }
            Some(_) => Problem::error("map.sign", "another ground has this sign"),
            None => Problem::error("map.sign", "a sign is one ASCII character"),
        };
        cx.report(sign.at, problem.fix("use a letter or a mark that no other ground has"));
    }
    legend
}

fn cover(source: &GroundSource, is_beyond: bool) -> Cover {
    let factor = |color: Option<Color>| color.map_or(Vec3::ONE, Color::rgb);
    Cover {
        colors: source.colors.clone(),
        is_tiled: is_beyond || source.sign.is_some(),
        blocks: source.blocks.unwrap_or(source.water.is_some()),
        water: source.water,
        edge_m: source.edge.unwrap_or(EDGE_M),
        air: source.air.as_ref().map_or(Air::CLEAR, |air| Air {
            sun: factor(air.sun),
            sky: factor(air.sky),
            haze: factor(air.haze),
            sight: air.sight.unwrap_or(1.0),
        }),
    }
}

fn relief(source: &LandSource, cx: &mut Compiler) -> Relief {
    let digits: Vec<_> = ('0'..='9').zip(0..).collect();
    let (hills, hill_cell_m, hill_step_m) = match &source.heights {
        Some(heights) => (Rows::compile(&heights.rows, &digits, cx), heights.cell, heights.step),
        None => (Rows::default(), 1.0, 0.0),
    };
    let (rolling_m, rolling_across_m) =
        source.rolling.as_ref().map_or((0.0, 1.0), |rolling| (rolling.height.0, rolling.across));
    let highest_y = f32::from(hills.highest()) * hill_step_m + rolling_m;
    Relief { hills, hill_cell_m, hill_step_m, rolling_m, rolling_across_m, highest_y }
}

fn prop(source: &PropSource, cx: &mut Compiler) -> Prop {
    let model = source.model.as_ref().and_then(|file| cx.model(file));
    let is_tall = model.as_ref().is_some_and(|model| model.bounds().max.y > HIDING_HEIGHT_M);
    let solids: Vec<_> = source.blocks.iter().map(|source| shape(source, cx)).collect();
    let deck = |source: &DeckSource| Deck {
        shape: shape(&source.shape, cx),
        height_m: source.height.0,
        arch_m: source.arch.0,
    };
    let decks: Vec<_> = source.decks.iter().map(deck).collect();
    let shapes = solids.iter().chain(decks.iter().map(|deck| &deck.shape));
    let emitter = |motes: &MotesSource| Emitter {
        motion: motes.like,
        at: motes.at.map(|part| part.0).into(),
        color: motes.color,
        radius_m: motes.radius.0,
    };
    Prop {
        model,
        casts_shadow: source.shadow.unwrap_or(true),
        can_hide_hero: source.dissolves.unwrap_or(is_tall),
        emitters: source.motes.iter().map(emitter).collect(),
        largest: 0.0,
        floats: source.floats,
        level_m: source.level.0,
        reach_m: shapes.map(Shape::reach_m).fold(0.0, f32::max),
        solids,
        decks,
    }
}

fn shape(source: &Located<ShapeSource>, cx: &mut Compiler) -> Shape {
    if source.radius.is_none() && source.sides.is_none() && !cx.is_faulty(source.at) {
        let problem = Problem::error("field.missing", "this shape has no size");
        cx.report(source.at, problem.fix("add \"radius\" or \"box\""));
    }
    Shape {
        center: source.value.at.map(|part| part.0).into(),
        axis: Vec2::X,
        half: source.sides.unwrap_or_default().map(|side| side.0 / 2.0).into(),
        round_m: source.radius.unwrap_or_default().0,
    }
}
