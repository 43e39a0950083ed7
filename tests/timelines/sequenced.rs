//! A kit's step can be written as a sequence.

use gw_core::{RegisterSteps, SequenceStep, Sequenced, Turn};
use gw_sequence::Seq;
use gw_sim::{Compile, Compiler, EventKind, Kit, Located, PlainRow, Registry};
use serde::{Deserialize, Serialize};

use gw_harness_core::*;

const KNOCKED: EventKind<(f64,)> = EventKind::new("door.knocked", ["count"]);

struct Doors;

impl Kit for Doors {
    const ID: &str = "kit.doors";

    fn register(kit: &mut Registry) {
        kit.row::<Knocks>();
        kit.event(&KNOCKED);
        kit.predicate("knocked", |state| state.row::<Knocks>().is_some_and(|knocks| knocks.0 > 0));
        kit.step::<Sequenced<Knock>>("knock");
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Knocks(u32);

impl PlainRow for Knocks {
    const NAME: &str = "knocks";
}

/// Two knocks, or with a gap of 0 a sequence that never ends, or of 1 a sequence with no keys.
struct Knock {
    gap: u32,
}

impl Compile for Knock {
    type Source = u32;

    fn compile(gap: Located<u32>, _: &mut Compiler) -> Option<Self> {
        Some(Self { gap: *gap })
    }
}

fn knock(s: Seq, after: u32, turn: &mut Turn) -> bool {
    s.open(|s| {
        if s.cue(after) {
            let knocks = turn.state.row_mut::<Knocks>();
            knocks.0 += 1;
            let count = knocks.0.into();
            turn.state.raise(KNOCKED.with((count,)));
        }
        s.cue(after)
    })
}

impl SequenceStep for Knock {
    fn play(&self, s: Seq, turn: &mut Turn) -> bool {
        match self.gap {
            0 => false,
            1 => s.wait(10),
            gap => {
                knock(s.key("first"), 10, turn)
                    && knock(s.key("second"), gap, turn)
                    && s.key("hush").wait(5)
            }
        }
    }
}

fn knocking(gap: u32) -> Draft {
    let steps =
        json!([{ "id": "a", "knock": gap }, { "id": "b", "do": [set("var.flag", "knocked()")] }]);
    yard().kit::<Doors>().opening(steps)
}

#[test]
fn a_step_written_as_a_sequence_keeps_a_timelines_time() {
    let play = knocking(14).after(40);
    assert_eq!(play.events("door"), ["11 door.knocked 1", "25 door.knocked 2"]);
    assert_eq!(
        (play.events("timeline.done"), play.var("flag")),
        (vec!["30 timeline.done tl.opening false"], json!(true))
    );
    assert_eq!(
        (knocking(14).after(5).rows().len(), play.rows()),
        (2, vec!["world".to_owned(), "knocks".to_owned()])
    );
}

#[test]
fn it_saves_and_skips_on_any_tick_like_the_others() {
    let watched = knocking(14).after(40).hash();
    for tick in 1..30 {
        let mut play = knocking(14).after(tick).reloaded();
        assert_eq!(play.clone().run_to(40).hash(), watched, "saved on {tick}");
        assert!(play.hold("confirm", Ticks(1)).has_control());
        assert_eq!(play.live_to(40).hash(), watched, "skipped after {tick}");
    }
}

#[test]
fn a_skipped_sequence_that_never_ends_is_passed_over_at_last() {
    let mut play = knocking(0).after(1);
    assert!(play.hold("confirm", Ticks(1)).has_control() && play.state().tick().0 > 36_000);
}

#[test]
fn a_callers_location_never_goes_into_a_save() {
    let error = knocking(1).after(3).sim.save().unwrap_err().to_string();
    assert!(error.contains("the step \"a\""), "{error}");
}

#[test]
fn its_step_is_unknown_to_a_game_that_does_not_list_it() {
    let findings = knocking(14)
        .edit("game.json", |game| _ = game["kits"].as_array_mut().unwrap().pop())
        .findings();
    assert!(findings[0].fix.as_ref().unwrap().contains("kit.doors"));
}
