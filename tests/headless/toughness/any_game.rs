//! A game that passes its check never panics: the medley, bent at random, under the monkey's input.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use gw_app::App;
use gw_frame::Settings;
use gw_proof::Monkey;
use gw_sim::{Files, Game, Phase, Severity, Sim};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use gw_harness::*;

/// Long enough for the medley to pass through all of its scenes.
const TICKS: u64 = 130;
const TICKS_PER_PICTURE: u64 = 16;

/// Numbers at and near the ends of what fields allow.
const EDGES: [f64; 18] = [
    0.0,
    1e-40,
    1e-6,
    0.05,
    1.0,
    -1.0,
    4.0,
    32.0,
    360.0,
    512.0,
    1e3,
    65_535.0,
    1e6,
    -1e6,
    1e7,
    4_294_967_295.0,
    3e38,
    1e308,
];

type Contents = BTreeMap<String, Vec<u8>>;

static MEDLEY: LazyLock<Contents> = LazyLock::new(|| {
    let files = Files::folder(in_workspace("tests/medley"));
    let read = |name: String| (name.clone(), files.read(&name, u64::MAX).unwrap().into_owned());
    files.list().into_iter().map(read).collect()
});

/// Each document's name, with a JSON pointer to each value in it and that value.
static VALUES: LazyLock<Vec<(String, String, Json)>> = LazyLock::new(|| {
    let parse = |(name, bytes): (&String, &Vec<u8>)| {
        Some((name.clone(), String::new(), serde_json::from_slice(bytes).ok()?))
    };
    let mut values: Vec<(_, _, Json)> = MEDLEY.iter().filter_map(parse).collect();
    let mut next = 0;
    while let Some((file, at, value)) = values.get(next).cloned() {
        let fields = value.as_object().into_iter().flatten().map(|(name, it)| (name.clone(), it));
        let items =
            (0..).map(|index| index.to_string()).zip(value.as_array().into_iter().flatten());
        let parts = fields.chain(items);
        values.extend(parts.map(|(key, it)| (file.clone(), format!("{at}/{key}"), it.clone())));
        next += 1;
    }
    values
});

/// One change to one document.
#[derive(Clone, Debug)]
struct Bend {
    file: String,
    at: String,
    change: Change,
}

#[derive(Clone, Debug)]
enum Change {
    Become(Json),
    Gain(Json),
    Lose(Index),
}

impl Bend {
    /// Does nothing if an earlier bend has taken its place away.
    fn apply(&self, contents: &mut Contents) {
        let mut document: Json = serde_json::from_slice(&contents[&self.file]).unwrap();
        match (document.pointer_mut(&self.at), &self.change) {
            (Some(value), Change::Become(other)) => *value = other.clone(),
            (Some(Json::Array(items)), Change::Gain(item)) => items.push(item.clone()),
            (Some(Json::Array(items)), Change::Lose(which)) if !items.is_empty() => {
                items.remove(which.index(items.len()));
            }
            (Some(Json::Object(fields)), Change::Lose(which)) if !fields.is_empty() => {
                let name = fields.keys().nth(which.index(fields.len())).unwrap().clone();
                fields.remove(&name);
            }
            _ => {}
        }
        contents.insert(self.file.clone(), document.to_string().into_bytes());
    }
}

/// `change`, made to any value of the medley that `suits`, given its pointer.
fn anywhere(
    suits: fn(&str, &Json) -> bool,
    change: impl Strategy<Value = Change>,
) -> impl Strategy<Value = Bend> {
    let places = VALUES.iter().filter(|(_, at, value)| suits(at, value));
    let places: Vec<_> = places.map(|(file, at, _)| (file.clone(), at.clone())).collect();
    (select(places), change).prop_map(|((file, at), change)| Bend { file, at, change })
}

fn ends_in(at: &str, fields: &[&str]) -> bool {
    at.rsplit('/').next().is_some_and(|field| fields.contains(&field))
}

fn one_of(list: Json) -> impl Strategy<Value = Json> {
    select(list.as_array().unwrap().clone())
}

/// Among them are those that raise the very events that lead to them.
fn action() -> impl Strategy<Value = Json> {
    let who = || select(&["player", "self", "target", "boss", "post", "lift"][..]);
    let arch = select(&["arch.hero", "arch.foe", "arch.gift", "arch.post", "arch.lift"][..]);
    let timeline = || select(&["tl.journey", "tl.show", "tl.bow", "tl.round"][..]);
    let way = select(&[("field", "gate"), ("cave", "mouth"), ("lane", "stile")][..]);
    let number = select(&["var.n * 1e300", "-1e308", "1 / 0", "0", "0.5", "var.n - 9"][..]);
    prop_oneof![
        Just(emit("ping")),
        Just(json!({ "start_dialogue": { "id": "dlg.chat" } })),
        (select(&["var.n", "player.hp", "self.hp", "player.seeds"][..]), number)
            .prop_map(|(path, to)| set(path, to)),
        (arch, who(), prop::option::of(select(&["boss", "hero"][..])))
            .prop_map(|(arch, at, id)| json!({ "spawn": { "arch": arch, "at": at, "id": id } })),
        who().prop_map(|who| json!({ "despawn": { "who": who } })),
        (timeline(), who())
            .prop_map(|(id, who)| json!({ "start_timeline": { "id": id, "self": who } })),
        timeline().prop_map(|id| json!({ "stop_timeline": { "id": id } })),
        way.prop_map(|(scene, place)| {
            json!({ "travel": { "scene": format!("scene.{scene}"), "place": place } })
        }),
    ]
}

fn bend() -> impl Strategy<Value = Bend> {
    let event = one_of(json!([
        "tick",
        "ping",
        "entity.spawned",
        "entity.despawned",
        "scene.entered",
        "state.entered",
        "timeline.step",
        "timeline.done",
        "dialogue.done",
        "actor.hit",
        "body.landed",
    ]));
    let steps = VALUES.iter().filter(|(file, at, _)| {
        file.starts_with("timelines") && at.rsplit_once('/').is_some_and(|it| it.0 == "/steps")
    });
    let step = (select(steps.map(|(.., step)| step.clone()).collect::<Vec<_>>()), any::<u32>());
    let step = step.prop_map(|(mut step, id)| {
        step["id"] = format!("s{id}").into();
        step
    });
    let edge = select(&EDGES[..]).prop_map(Json::from);
    let truth = one_of(json!([true, false]));
    let is_condition = |at: &str, _: &Json| ends_in(at, &["where", "when", "cond"]);
    prop_oneof![
        12 => anywhere(|_, value| value.is_number(), edge.prop_map(Change::Become)),
        1 => anywhere(|_, value| value.is_boolean(), truth.prop_map(Change::Become)),
        1 => anywhere(is_condition, Just(Change::Become(true.into()))),
        1 => anywhere(|at, _| ends_in(at, &["on"]), event.prop_map(Change::Become)),
        3 => anywhere(|at, _| ends_in(at, &["do", "enter", "leave"]), action().prop_map(Change::Gain)),
        1 => anywhere(|at, _| ends_in(at, &["steps", "then", "else"]), step.prop_map(Change::Gain)),
        2 => anywhere(|_, it| it.is_array() || it.is_object(), any::<Index>().prop_map(Change::Lose)),
    ]
}

/// The medley with as many of `bends` as its check lets pass.
fn bent(mut bends: Vec<Bend>) -> Arc<Game> {
    loop {
        let mut contents = MEDLEY.clone();
        bends.iter().for_each(|bend| bend.apply(&mut contents));
        let loaded = gw_sim::load(&Files::memory(contents), &gw_harness::kits());
        if let Some(game) = loaded.game {
            return game;
        }
        let error = loaded.findings.iter().find(|it| it.severity == Severity::Error).unwrap();
        let last = bends.len().checked_sub(1).expect("the medley itself has no errors");
        bends.remove(bends.iter().rposition(|bend| bend.file == error.file).unwrap_or(last));
    }
}

proptest! {
    #![proptest_config(gw_harness::strategies::seeded(32))]

    #[test]
    fn a_game_that_passes_its_check_plays_draws_and_saves(
        bends in prop::collection::vec(bend(), 1..24),
        seed in 0..1000_u64,
    ) {
        let game = bent(bends);
        let mut app = App::new(Sim::new(Arc::clone(&game), Phase::Play), Settings::default());
        for (tick, input) in (1..).zip(Monkey::new(seed, TICKS).inputs(&game)) {
            // To stop at a limit, and say so, is no failure.
            if app.step(input).is_err() {
                break;
            }
            if tick % TICKS_PER_PICTURE == 0 {
                app.draw([320, 180]);
                let (loaded, _) = Sim::load(Arc::clone(&game), &app.sim().save()?)?;
                prop_assert_eq!(loaded.snapshot()?.hash(), app.sim().snapshot()?.hash());
            }
        }
    }
}

#[test]
fn the_medley_has_no_findings_and_passes_through_all_of_its_scenes() {
    let files = Files::memory(MEDLEY.clone());
    assert!(gw_sim::load(&files, &gw_harness::kits()).findings.is_empty());
    let mut play = Play::of(&files, &gw_harness::kits(), Phase::Play);
    assert_eq!(play.run_to(TICKS).events("scene.entered").len(), 3);
}
