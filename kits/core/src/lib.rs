//! The kit that every game has: scenes and maps, rules, Timelines and screens.
//!
//! Other kits meet through what this one offers: [`has_control`], [`look_of`], [`Ground`] and events.
//! It registers through the same door as they do.

mod actions;
mod condition;
mod flow;
mod interact;
mod map;
mod point;
mod rules;
mod scene;
mod screen;
mod timeline;
mod views;

use gw_sim::{Kit, Registry, Stage};

pub use condition::Condition;
pub use flow::{DESPAWNED, GAME_START, SPAWNED, TICK, despawn, spawn};
pub use interact::{USED, within_reach};
pub use map::{Ground, Map};
pub use point::{Metres, Point, PointSource, Position, Spot};
pub use scene::{RegisterPlay, Scene, name_of};
pub use timeline::{CameraStep, Move, SequenceStep, Sequenced};
pub use timeline::{CompileSteps, Flow, RegisterSteps, Step, StepSource, Steps, Turn};
pub use timeline::{DONE, MESSAGE, REFUSED, STARTED, STEP, STOPPED};
pub use timeline::{Held, Line, Look, Staging, focus, look_of};
pub use timeline::{Timeline, has_control, in_cutscene, is_running, skip_action};
pub use timeline::{start_timeline, stop_timeline};
pub use views::Follower;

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
        kit.system(Stage::Play, interact::step).when(has_control);

        kit.action::<actions::Set>("set");
        kit.action::<actions::Emit>("emit");
        kit.action::<actions::Spawn>("spawn");
        kit.action::<actions::Despawn>("despawn");

        kit.document::<rules::RuleSet>();
        kit.index(rules::Hearers::index);
        kit.row::<rules::Rules>();
        kit.system(Stage::Rules, rules::step);

        timeline::register(kit);
        views::register(kit);
        screen::register(kit);
    }
}
