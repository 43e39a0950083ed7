//! Timelines: things that happen one after another.
//!
//! A document compiles to a flat `Script` of steps. A run is plain data: a tree of lanes, each of
//! which points at a step and holds that step's progress. A run has a clock of its own, and a skip
//! is that clock jumping from one step's end to the next within a single tick, so a skipped run
//! goes through the same steps, in the same order, as a watched one.

mod actions;
mod checks;
mod coast;
mod document;
mod inspect;
mod lane;
mod patience;
mod runner;
mod runs;
mod save;
mod scenes;
mod script;
mod skip;
mod staging;
mod step;
mod steps;
mod turn;

use gw_frame::RegisterSettings;
use gw_sim::{AnyExpr, Expr, Name, Registry, Stage};

pub use document::{SkipBy, Timeline};
pub use inspect::{RunInfo, StepInfo, runs_of, waits_of};
pub(crate) use patience::do_lines_wait;
pub use patience::skip_hold;
pub use runner::{start_timeline, stop_timeline};
pub use runs::{in_cutscene, is_running};
pub(crate) use scenes::{leave_scene, resume_scene};
pub use script::{CompileSteps, StepSource, Steps};
pub use skip::skip_action;
pub use staging::{Held, Lens, Line, Look, Staging, focus, look_of};
pub use step::{Flow, RegisterSteps, Step};
pub(crate) use steps::{ANIMATED, Animate, Lights, hear};
pub use steps::{CameraStep, SequenceStep, Sequenced};
pub use turn::Turn;

gw_sim::events! {
    /// A run has started.
    pub const STARTED = "timeline.started" (id: Name);
    /// A run was not started, because as many as there may be are running.
    pub const REFUSED = "timeline.refused" (id: Name);
    /// A run was ended without its other steps.
    pub const STOPPED = "timeline.stopped" (id: Name);
    /// A step is beginning.
    pub const STEP = "timeline.step" (id: Name, step: Name);
    /// A run has done its last step.
    pub const DONE = "timeline.done" (id: Name, skipped: bool);
    /// A line is shown.
    pub const MESSAGE = "ui.message" (text: Name, who: Name);
}

pub(crate) fn register(kit: &mut Registry) {
    kit.document::<Timeline>();
    kit.check(checks::never_started);
    kit.check(checks::endless_hold);
    kit.check(checks::call_cycles);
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

    kit.predicate("cutscene", in_cutscene).explained("Whether any cutscene is running.");
    kit.predicate("can_skip", skip::can_skip)
        .explained("Whether the skip would end a cutscene now.");

    kit.function("timeline_running", |cx, call| {
        let [id] = call.arguments(cx, "a Timeline's id, such as 'tl.intro'")?;
        let id = cx.document_argument::<Timeline>(id)?;
        Some(AnyExpr::Boolean(Expr::new(move |env| Some(is_running(env.state, &id)))))
    })
    .taking("'tl.x'")
    .explained("Whether that Timeline has a run, for any `self`.");

    kit.index(skip::SkipAction::index);
    kit.predicate("holds_to_skip", patience::is_on)
        .explained("Whether the player has chosen to skip by holding the button.");
    kit.row::<patience::Patience>();
    patience::SETTINGS.into_iter().for_each(|setting| kit.setting(setting));
    kit.system(Stage::Input, skip::step)
        .when(|state| in_cutscene(state) || patience::is_pending(state));
    kit.fast_forward_when(runs::is_fast_forwarding);
    kit.system(Stage::Timelines, runner::step);
    kit.listener(|_, kind| kind == crate::DESPAWNED.key(), runner::hear_despawn);
    kit.listener(runner::is_trigger, runner::hear_trigger);

    steps::register(kit);
}
