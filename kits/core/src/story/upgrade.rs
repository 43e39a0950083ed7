//! How this kit's documents of format 1 become those of format 2.

use gw_sim::{Compiler, Loc, Located, Mend, Name, Registry};

use crate::story::template::Template;
use crate::story::timeline::Timeline;

pub(crate) fn register(kit: &mut Registry) {
    kit.upgrade::<Timeline>(remove_skip_by);
    kit.upgrade::<Timeline>(double_braces);
}

/// There is one way to skip now, and it does what either of these did.
fn remove_skip_by(cx: &mut Compiler, timeline: Loc) -> Vec<Mend> {
    let fields = cx.fields(timeline).iter().filter(|(key, _)| key.as_str() == "skipBy");
    fields.map(|(key, value)| Mend::new("remove \"skipBy\"").remove_field(key.at, *value)).collect()
}

/// A Timeline's words were shown as written, and now take values.
fn double_braces(cx: &mut Compiler, timeline: Loc) -> Vec<Mend> {
    if let Some(on) = cx.field(timeline, "on").and_then(|at| cx.text(at)) {
        // This has `event` mean what it does in the steps.
        cx.would_compile(|cx| cx.on(&on));
    }
    let mut words = words_in(cx, timeline);
    words.retain(|text| text.contains(['{', '}']));
    words.iter().filter_map(|text| with_braces_doubled(text, cx)).collect()
}

/// How many bytes of text with braces the game has had so far.
#[derive(Default)]
struct Tried(usize);

fn with_braces_doubled(text: &Located<Name>, cx: &mut Compiler) -> Option<Mend> {
    /// Each brace costs a compilation. Past this, as in a very long text, all are just braces.
    const MAX_TRIED_BYTES: usize = 1 << 20;
    let Tried(tried) = cx.notes();
    *tried += text.len();
    let braces = (*tried <= MAX_TRIED_BYTES).then(|| Template::bare_braces(text, cx)).flatten();
    let mend = Mend::new("double the braces that hold no value, so that they still show");
    let Some(braces) = braces else {
        return Some(mend.replace(text.at, text.replace('{', "{{").replace('}', "}}")));
    };
    let doubles = braces.iter().map(|&brace| (brace..brace, &text[brace..=brace]));
    (!braces.is_empty()).then(|| mend.rewrite(text.at, doubles))
}

/// The `text` of every `say`, `ask` and choice in `timeline`, however deep.
fn words_in(cx: &Compiler, timeline: Loc) -> Vec<Located<Name>> {
    let (mut unvisited, mut speeches) = (vec![timeline], Vec::new());
    while let Some(at) = unvisited.pop() {
        unvisited.extend(cx.children(at));
        let choices = cx.field(at, "ask").and_then(|ask| cx.field(ask, "choices"));
        speeches.extend(["say", "ask"].into_iter().filter_map(|kind| cx.field(at, kind)));
        speeches.extend(choices.into_iter().flat_map(|choices| cx.children(choices)));
    }
    speeches.into_iter().filter_map(|speech| cx.text(cx.field(speech, "text")?)).collect()
}
