//! The kit that every game has: scenes and maps, rules, Timelines and screens.
//!
//! Other kits meet through what this one offers: [`has_control`], [`look_of`], [`Ground`] and events.
//! It registers through the same door as they do.

mod access;
mod actions;
mod choice;
mod condition;
mod control;
mod dialogue;
mod easing;
mod flow;
mod health;
mod hooks;
mod ids;
mod interact;
mod machine;
#[cfg_attr(not(feature = "tiled"), expect(dead_code, reason = "nothing makes a Tiled map"))]
mod map;
mod patch;
mod point;
mod prize;
mod region;
mod rules;
mod scene;
mod screen;
mod speech;
mod steering;
mod template;
mod timeline;
mod travel;
mod upgrade;
mod views;

use gw_sim::{EventKey, HashedMap, Kit, Registry, Stage};

pub use access::FLASHES;
pub use choice::Answers;
pub use condition::Condition;
pub use control::has_control;
pub use dialogue::{CHOSEN, DIALOGUE_DONE, DIALOGUE_STARTED, is_talking};
pub use easing::Ease;
pub use flow::{DESPAWNED, GAME_START, SPAWNED, TICK, despawn, spawn};
pub use health::Health;
pub use hooks::PlayHooks;
pub use interact::{USE_REACH_M, USED, can_use, within_reach};
pub use machine::STATE_ENTERED;
pub use map::{Ground, Level, Map, TileShape};
pub use point::{Metres, Point, PointSource, Position, Spot};
pub use region::{REGION_ENTERED, REGION_LEFT, note_teleport, regions_of};
pub use scene::{RegisterPlay, Scene, name_of};
pub use screen::pin_to_world;
pub use speech::Speech;
pub use steering::{OnFoot, Steering};
pub use template::Template;
pub use timeline::{CompileSteps, Flow, RegisterSteps, Step, StepSource, Steps, Turn};
pub use timeline::{DONE, MESSAGE, REFUSED, STARTED, STEP, STOPPED};
pub use timeline::{Held, Lens, Line, Look, Staging, focus, look_of};
pub use timeline::{RunInfo, StepInfo, runs_of, start_timeline, stop_timeline, waits_of};
pub use timeline::{SequenceStep, Sequenced};
pub use timeline::{Timeline, in_cutscene, is_running};
pub use travel::ENTERED;
pub use views::{Acted, Appearance, Doing, Follower, RegisterActing, Teleports};

// What only Gamewright's own kits and tools need, chiefly to draw maps. Any release may change it.
#[doc(hidden)]
pub use {
    map::{Air, Dice, Emitter, Land, Motion, Prop, Thing, cells_between, ease},
    map::{Distance, Drawing, Mood, Shine, Tile, TileArt, Trim},
    map::{DrawsTiled, Stamp, TileGrid, TiledLayer, TiledMap},
    prize::check_prizes,
    screen::prompt_of,
    timeline::{CameraStep, HOLD_TO_SKIP, NoSkip, check_skip, holds_to_skip},
    timeline::{is_holding_skip, is_line_waiting, is_watching, skip_action, skip_hold, skip_now},
    views::placeholder_tint,
};

use views::Viewpoint;

/// `kit.core`.
pub struct Core;

impl Kit for Core {
    const ID: &str = "kit.core";

    fn register(kit: &mut Registry) {
        kit.document::<Map>();
        kit.document::<Scene>();
        kit.event(&GAME_START);
        kit.event(&TICK);
        for event in [&SPAWNED, &DESPAWNED, &USED] {
            kit.event(event);
        }
        kit.system(Stage::Flow, flow::step);
        kit.system(Stage::Play, interact::step).when(has_control).needed_if(interact::has_usables);
        kit.predicate("has_control", has_control).explained(
            "Whether the player's input moves the player: no cutscene or Dialogue is running.",
        );

        kit.action::<travel::Travel>("travel");
        kit.check(travel::check_places);
        kit.event(&ENTERED);

        kit.action::<actions::Set>("set");
        kit.action::<actions::Emit>("emit");
        kit.action::<actions::Spawn>("spawn");
        kit.action::<actions::Despawn>("despawn");

        kit.document::<rules::RuleSet>();
        kit.index(rules::Hearers::index);
        kit.row::<rules::Rules>();
        kit.system(Stage::Rules, rules::step);

        patch::register(kit);
        dialogue::register(kit);
        timeline::register(kit);
        region::register(kit);
        access::register(kit);
        machine::register(kit);
        views::register(kit);
        screen::register(kit);
        ids::register(kit);
        upgrade::register(kit);
        kit.reads_input("skip");
    }
}

/// Groups what waits `on` an event by that event, in the order given.
#[doc(hidden)]
pub fn by_event<T>(
    waiting: impl Iterator<Item = (Option<EventKey>, T)>,
) -> HashedMap<EventKey, Vec<T>> {
    let mut groups = HashedMap::<_, Vec<_>>::default();
    waiting
        .filter_map(|(on, item)| on.zip(Some(item)))
        .for_each(|(on, item)| groups.entry(on).or_default().push(item));
    groups
}
