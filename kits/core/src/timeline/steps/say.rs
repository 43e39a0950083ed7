//! `say`.

use gw_sim::{Compile, Compiler, Located, Name, Secs, Tick, Ticks, Who};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use crate::timeline::patience::{do_lines_wait, is_line_ended};
use crate::{Flow, Staging, Step, Turn};

/// A line with no `secs` is shown for 1.5 s, and a second more for every 15 characters.
const READING_TICKS: usize = 90;
const READING_TICKS_PER_CHARACTER: usize = 4;

pub struct Say {
    text: Name,
    who: Option<Who>,
    length: Ticks,
}

/// Shows a line.
#[derive(Deserialize, JsonSchema)]
pub struct SaySource {
    /// The words.
    text: Name,
    /// Who says them. They need not be present.
    who: Option<Located<Name>>,
    /// How long it is shown; without this, long enough to read.
    secs: Option<Secs>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Saying {
    who: Option<Name>,
    since: Tick,
}

impl Compile for Say {
    type Source = SaySource;

    fn compile(source: Located<SaySource>, cx: &mut Compiler) -> Option<Self> {
        let SaySource { text, who, secs } = source.value;
        let reading = || READING_TICKS + READING_TICKS_PER_CHARACTER * text.graphemes(true).count();
        let length = secs.map_or_else(|| Ticks(reading() as u32), Secs::ticks);
        Some(Self { text, who: who.map(|who| cx.who(&who)), length })
    }
}

impl Step for Say {
    type Progress = Saying;

    fn begin(&self, turn: &mut Turn<'_>) -> Option<Saying> {
        let who = self.who.as_ref().and_then(|who| who.id(turn.state, turn.cause)).cloned();
        turn.tell(&self.text, who.as_ref());
        Some(Saying { who, since: turn.state.tick() })
    }

    fn step(&self, saying: &mut Saying, turn: &mut Turn<'_>) -> Flow {
        if is_line_ended(turn.state, saying.since) {
            Flow::Done
        } else if do_lines_wait(turn.state) && turn.run.hurried.is_none() {
            Flow::NEXT_TICK
        } else {
            turn.after(self.length)
        }
    }

    fn skip(&self, _: &mut Saying, turn: &mut Turn<'_>) -> Flow {
        turn.after(self.length)
    }

    fn show<'a>(&'a self, saying: &'a Saying, staging: &mut Staging<'a>) {
        staging.say(&self.text, saying.who.as_ref(), saying.since);
    }
}
