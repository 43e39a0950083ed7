//! `say`.

use gw_sim::{Compile, Compiler, Located, Name, Secs, Tick, Ticks, Who};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use crate::story::template::Template;
use crate::story::timeline::{Flow, Staging, Step, Turn};

/// A line with no `secs` is shown for 1.5 s, and a second more for every 15 characters.
const READING_TICKS: usize = 90;
const READING_TICKS_PER_CHARACTER: usize = 4;

pub struct Say {
    text: Template,
    who: Option<Who>,
    /// `None` if it depends on the values in its text.
    length: Option<Ticks>,
}

/// Shows a line.
#[derive(Deserialize, JsonSchema)]
pub struct SaySource {
    /// The words, in which `{…}` holds an expression that is read as the line begins.
    text: Located<Name>,
    /// Who says them. They need not be present.
    who: Option<Located<Name>>,
    /// How long it is shown; without this, long enough to read.
    secs: Option<Secs>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Saying {
    who: Option<Name>,
    since: Tick,
    /// The words, if they have values in them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    filled: Option<Name>,
}

impl Compile for Say {
    type Source = SaySource;

    fn compile(source: Located<SaySource>, cx: &mut Compiler) -> Option<Self> {
        let SaySource { text, who, secs } = source.value;
        let (who, text) = (who.map(|who| cx.who(&who)), Template::compile(&text, cx)?);
        let length = secs.map(Secs::ticks).or(text.fixed().map(|words| reading_time(words)));
        Some(Self { text, who, length })
    }
}

fn reading_time(words: &str) -> Ticks {
    Ticks((READING_TICKS + READING_TICKS_PER_CHARACTER * words.graphemes(true).count()) as u32)
}

impl Say {
    fn words<'a>(&'a self, saying: &'a Saying) -> &'a Name {
        self.text.as_filled(saying.filled.as_ref())
    }

    fn length(&self, saying: &Saying) -> Ticks {
        self.length.unwrap_or_else(|| reading_time(self.words(saying)))
    }
}

impl Step for Say {
    type Progress = Saying;

    fn begin(&self, turn: &mut Turn<'_>) -> Option<Saying> {
        let who = self.who.as_ref().and_then(|who| who.id(turn.state, turn.cause)).cloned();
        let saying = Saying { who, since: turn.state.tick(), filled: self.text.fill(turn.env()) };
        turn.tell(self.words(&saying), saying.who.as_ref());
        Some(saying)
    }

    fn step(&self, saying: &mut Saying, turn: &mut Turn<'_>) -> Flow {
        turn.after(self.length(saying))
    }

    fn show<'a>(&'a self, saying: &'a Saying, staging: &mut Staging<'a>) {
        staging.say(self.words(saying), saying.who.as_ref(), saying.since, self.length(saying));
    }
}
