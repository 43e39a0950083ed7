//! Timelines: things that happen one after another.
//!
//! A document compiles to a flat `Script` of steps. A run is plain data: a tree of lanes, each of
//! which points at a step and holds that step's progress. A run has a clock of its own, and a skip
//! is that clock jumping from one step's end to the next within a single tick, so a skipped run
//! goes through the same steps, in the same order, as a watched one.

mod actions;
mod document;
mod lane;
mod runner;
mod runs;
mod save;
mod script;
mod staging;
mod step;
mod steps;
mod turn;

use gw_sim::{AnyExpr, EventKind, Expr, Name, Registry, Stage};

pub use document::Timeline;
pub use runner::{skip_action, start_timeline, stop_timeline};
pub use runs::{has_control, in_cutscene, is_running};
pub use script::{CompileSteps, StepSource, Steps};
pub use staging::{Held, Line, Look, Staging, focus, look_of};
pub use step::{Flow, RegisterSteps, Step};
pub use steps::{CameraStep, Move, SequenceStep, Sequenced};
pub use turn::Turn;

/// A run has started.
pub const STARTED: EventKind<(Name,)> = EventKind::new("timeline.started", ["id"]);
/// A run was not started, because as many as there may be are running.
pub const REFUSED: EventKind<(Name,)> = EventKind::new("timeline.refused", ["id"]);
/// A run was ended without its other steps.
pub const STOPPED: EventKind<(Name,)> = EventKind::new("timeline.stopped", ["id"]);
/// A step is beginning.
pub const STEP: EventKind<(Name, Name)> = EventKind::new("timeline.step", ["id", "step"]);
/// A run has done its last step.
pub const DONE: EventKind<(Name, bool)> = EventKind::new("timeline.done", ["id", "skipped"]);
/// A line is shown.
pub const MESSAGE: EventKind<(Name, Name)> = EventKind::new("ui.message", ["text", "who"]);

pub(crate) fn register(kit: &mut Registry) {
    kit.document::<Timeline>();
    kit.check(document::never_started);
    kit.index(runner::Triggers::index);
    kit.row::<runs::Runs>();

    for event in [&STARTED, &REFUSED, &STOPPED] {
        kit.event(event);
    }
    kit.event(&STEP);
    kit.event(&DONE);
    kit.event(&MESSAGE);

    kit.action::<actions::Start>("start_timeline");
    kit.action::<actions::Stop>("stop_timeline");

    kit.predicate("cutscene", in_cutscene);
    kit.predicate("has_control", has_control);
    kit.function("timeline_running", |cx, call| {
        let [id] = call.arguments(cx, "a Timeline's id, such as 'tl.intro'")?;
        let id = cx.document_argument::<Timeline>(id)?;
        Some(AnyExpr::Boolean(Expr::new(move |env| Some(is_running(env.state, &id)))))
    });

    kit.system(Stage::Input, runner::hear_skip);
    kit.system(Stage::Timelines, runner::step);
    kit.listener(runner::is_trigger, runner::hear_trigger);

    kit.step::<steps::Wait>("wait");
    kit.step::<steps::Until>("until");
    kit.step::<steps::Do>("do");
    kit.step::<steps::Say>("say");
    kit.step::<steps::Move>("move");
    kit.step::<steps::CameraStep>("camera");
    kit.step::<steps::If>("if");
}
