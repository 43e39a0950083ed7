//! An archetype's `portraits`, and the head of its model that serves where it has none.

use std::sync::{Arc, OnceLock};

use gw_frame::{LoadAssets, Pose, Posture, Sheet};
use gw_sim::Problem;
use gw_sim::{Archetype, AssetPath, Block, Compile, Compiler, Game, Located, Name, NameMap};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::acting::Cast;
use super::cores::on_every_core;
use super::look::{AnimationState, Appearance};
use crate::story::script::{Moods, Script};

/// The mood of a line that names none.
const NEUTRAL: &str = "neutral";
/// A larger picture is shrunk as it is loaded, since the UI would only drop its pixels.
const MAX_SIDE: u32 = 384;
/// How many moods of one model get a picture of their own.
const MAX_MOODS: usize = 32;
/// How many heads are drawn while the window opens.
const MAX_PREPARED: usize = 96;

/// By mood.
pub(super) struct Portraits(NameMap<Arc<Sheet>>);

/// The picture beside its lines, for each mood. A line with no `mood` shows `neutral`, or else the first.
/// Without this field the head of its model is shown, and with `{}` nothing is.
#[derive(Deserialize, JsonSchema)]
pub(super) struct PortraitsSource(IndexMap<Located<Name>, Located<AssetPath>>);

impl Compile for Portraits {
    type Source = PortraitsSource;

    fn compile(source: Located<PortraitsSource>, cx: &mut Compiler) -> Option<Self> {
        let mut load = |file| cx.picture(file).map(|sheet| sheet.shrunk_to(MAX_SIDE));
        let all = Vec::from_iter(
            source.0.iter().map(|(mood, file)| Some((mood.value.clone(), load(file)?))),
        );
        let all = all.into_iter().collect::<Option<_>>();
        cx.notes::<Unreadable>().0 |= all.is_none();
        all.map(Self)
    }
}

impl Block for Portraits {
    type Of = Archetype;
}

/// Whether a portrait could not be read, so that there is no knowing which moods there are.
#[derive(Default)]
struct Unreadable(bool);

/// A head looking right and left. Each is made when it is first wanted.
type Head = [OnceLock<Option<Arc<Sheet>>>; 2];

/// The heads of each archetype with a model: its plain one, and one for each mood that its face can show.
pub(super) struct Heads(NameMap<(Head, OnceLock<NameMap<Head>>)>);

impl Heads {
    pub fn index(game: &Game) -> Self {
        let ids = game.all::<Archetype>().map(|(id, _)| id.name().clone());
        let has_model = |id: &Name| game.block(id).is_some_and(Appearance::has_model);
        Self(ids.filter(has_model).map(|id| (id, Default::default())).collect())
    }
}

pub(super) fn has_one(game: &Game, archetype: &Name) -> bool {
    let has_model = || game.block(archetype).is_some_and(Appearance::has_model);
    game.block(archetype).map_or_else(has_model, |Portraits(drawn)| !drawn.is_empty())
}

/// The portrait of `archetype` in `mood`. A model's head looks towards the words.
pub(super) fn of<'a>(
    game: &'a Game,
    archetype: &Name,
    mood: Option<&Name>,
    looks_left: bool,
) -> Option<&'a Arc<Sheet>> {
    if let Some(Portraits(drawn)) = game.block(archetype) {
        let usual = || drawn.get(&Name::new(NEUTRAL)).or(drawn.values().next());
        return mood.and_then(|mood| drawn.get(mood)).or_else(usual);
    }
    let (plain, by_mood) = game.index::<Heads>()?.0.get(archetype)?;
    let look: &Appearance = game.block(archetype)?;
    let model = look.model.as_deref()?;
    let by_mood = by_mood.get_or_init(|| moody_heads(game, look));
    let moody = mood.and_then(|mood| by_mood.get_key_value(mood));
    let make = || {
        let idle = look.clip(AnimationState::Idle);
        let mut posture = Posture::from(idle.map_or(Pose::REST, |it| Pose::once(it.0, 0.0)));
        look.morphs.iter().for_each(|&(morph, weight)| posture.morph(morph, weight));
        let expression = moody.and_then(|(mood, _)| look.face.expression(model, mood));
        expression.iter().for_each(|it| it.lay(&mut posture, 1.0));
        model.portrait(&posture, looks_left)
    };
    moody.map_or(plain, |(_, head)| head)[usize::from(looks_left)].get_or_init(make).as_ref()
}

/// A head, not yet drawn, for each mood of the script that `look` has a face for.
fn moody_heads(game: &Game, look: &Appearance) -> NameMap<Head> {
    let moods = game.index::<Script>().into_iter().flat_map(|it| it.0.values().flatten());
    let moods: NameMap<()> = moods.map(|mood| (mood.clone(), ())).collect();
    let is_shown = |mood: &Name| {
        look.model.as_deref().is_some_and(|model| look.face.expression(model, mood).is_some())
    };
    moods.into_keys().filter(is_shown).take(MAX_MOODS).map(|mood| (mood, Head::default())).collect()
}

/// Draws the heads of those whose faces can show a mood, since they are the likeliest to speak.
pub(super) fn prepare(game: &Game) {
    let (mut plain, mut moody) = (Vec::new(), Vec::new());
    for (archetype, (_, by_mood)) in game.index::<Heads>().into_iter().flat_map(|it| &it.0) {
        let Some(look) = game.block::<Appearance>(archetype) else { continue };
        let by_mood = by_mood.get_or_init(|| moody_heads(game, look));
        plain.extend((!by_mood.is_empty()).then_some((archetype, None)));
        moody.extend(by_mood.keys().map(|mood| (archetype, Some(mood))));
    }
    let heads = Vec::from_iter(plain.into_iter().chain(moody).take(MAX_PREPARED));
    on_every_core(&heads, |&(archetype, mood)| of(game, archetype, mood, false).is_some());
}

/// Reports each line's mood that its speaker has neither a portrait nor a face for.
pub(super) fn check_moods(cx: &mut Compiler) {
    let Moods(lines) = std::mem::take(cx.notes());
    if lines.is_empty() || cx.notes::<Unreadable>().0 {
        return;
    }
    let (game, mut problems) = (cx.game(), Vec::new());
    let cast = Cast::of(game);
    for (speaker, mood) in lines.iter().filter(|(_, mood)| mood.as_str() != NEUTRAL) {
        let (name, archetypes) = cast.find(speaker.as_ref());
        let drawn = archetypes.iter().filter_map(|it| game.block::<Portraits>(it));
        let drawn = Vec::from_iter(drawn.flat_map(|it| it.0.keys()).cloned());
        let looks = archetypes.iter().filter_map(|it| game.block::<Appearance>(it));
        let faces = looks.filter_map(|look| Some((&look.face, look.model.as_deref()?)));
        if drawn.contains(&mood.value)
            || faces.clone().any(|(face, model)| face.expression(model, mood).is_some())
        {
            continue;
        }
        let whose = name.map_or("no archetype has a".into(), |name| format!("{name} has no"));
        let message = format!("{whose} portrait for \"{}\", nor a face that shows it", mood.value);
        let problem = Problem::error("mood.unknown", message);
        // A script may well be written before anyone has been drawn.
        let problem = if drawn.is_empty() { problem.into_warning() } else { problem };
        let mut known = drawn;
        known.extend(faces.flat_map(|(face, model)| face.moods(model)));
        known.sort();
        known.dedup();
        let fix = "add it to the archetype's \"portraits\", or give its model a morph target of that name";
        problems.push((mood.at, cx.suggest(problem, mood, known).fix(fix)));
    }
    problems.into_iter().for_each(|(at, problem)| cx.report(at, problem));
}
