//! How this kit's documents of format 1 become those of format 2.

use gw_sim::{Archetype, Compiler, Loc, Located, Mend, Name, Registry};

use crate::story::timeline::Timeline;
use crate::world::scene::Scene;

pub(crate) fn register(kit: &mut Registry) {
    kit.upgrade::<Timeline>(remove_skip_by);
    kit.upgrade::<Timeline>(double_braces);
    kit.upgrade::<Archetype>(double_braces_in_names);
    kit.upgrade::<Scene>(double_braces_in_names);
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
    words_in(cx, timeline).iter().filter_map(|text| cx.double_bare_braces(text)).collect()
}

/// So was the `name` of an archetype, and of each entity of a scene.
fn double_braces_in_names(cx: &mut Compiler, document: Loc) -> Vec<Mend> {
    let entities = cx.field(document, "entities").into_iter().flat_map(|at| cx.children(at));
    let names = entities.chain([document]).filter_map(|at| cx.text(cx.field(at, "name")?));
    Vec::from_iter(names).iter().filter_map(|name| cx.double_bare_braces(name)).collect()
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
