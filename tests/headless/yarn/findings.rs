//! What is wrong with a script is said once, at its place.

use proptest::prelude::*;

use super::*;

/// The finding's code, and the rest of its line from its column on.
#[track_caller]
fn pointed_at(script: &str) -> (&'static str, String) {
    let finding = only(&with_script(script));
    assert!(finding.file == FILE && finding.fix.is_some(), "{finding}");
    let line = script.lines().nth(finding.line - 1).unwrap();
    (finding.code, line.chars().skip(finding.column - 1).collect())
}

#[test]
fn each_fault_in_a_body_has_its_line_its_column_and_a_fix() {
    for (body, code, rest) in [
        ("é {1 +} b", "yarn.syntax", "} b"),
        ("<<if $n = 1>>\n<<endif>>", "yarn.syntax", "= 1>>"),
        ("<<if true>>\na", "yarn.syntax", "<<if true>>"),
        ("a\n<<endif>>", "yarn.syntax", "<<endif>>"),
        ("a <<jump Start>>", "yarn.syntax", "jump Start>>"),
        ("<<set $n to \"é\">>", "type.mismatch", "\"é\">>"),
        ("<<if $n + 1>>\n<<endif>>", "type.mismatch", "$n + 1>>"),
        ("a {$unheard}", "yarn.variable", "unheard}"),
        ("<<declare $a = $a + 1>>", "yarn.variable", "$a + 1>>"),
        ("<<declare $a = $n + 1>>\n<<set $a to 2>>", "yarn.variable", "$a to 2>>"),
        ("<<jump Strat>>", "yarn.unknown-node", "Strat>>"),
        ("a #line:x\nb #line:x", "yarn.duplicate-line", "x"),
        ("<<mvoe who=maren>>", "yarn.command", "mvoe who=maren>>"),
        ("<<move to=hero secs=1 maren>>", "yarn.command", "maren>>"),
        ("<<move who=marren to=hero secs=1>>", "name.unknown", "marren to=hero secs=1>>"),
        ("<<move who=maren to=hero secs=slow>>", "type.mismatch", "slow>>"),
        ("<<fade sesc=1>>", "field.unknown", "sesc=1>>"),
        ("a {player.hpp}", "prop.unknown", "player.hpp}"),
        ("a {roll()}", "function.unknown", "roll()}"),
        ("maren: a [bold]b[/bold]", "markup.unknown", "[bold]b[/bold]"),
    ] {
        for headers in ["on: game.start", "on: game.start\ncutscene: true"] {
            let (found, at) = pointed_at(&node("Start", headers, body));
            assert!(
                found == code && at.trim_start_matches('$') == rest.trim_start_matches('$'),
                "{body}: {found} at {at}"
            );
        }
    }
}

#[test]
fn each_fault_in_a_header_has_its_place() {
    for (headers, code, rest) in [
        ("on: game.strat", "event.unknown", "game.strat"),
        ("on: entity.used\nwhere: self.id == 'marren'", "id.unknown", "'marren'"),
        ("on: game.start\nscene: scene.nowhere", "document.unknown", "scene.nowhere"),
        ("on: game.start\nonce: yes", "type.mismatch", "yes"),
        ("on: game.start\ncutscence: true", "yarn.header", "cutscence: true"),
        ("on: game.start\nholdToSkip: true", "yarn.header", "holdToSkip: true"),
        ("position: 1,2", "dialogue.never-started", "Start"),
    ] {
        assert_eq!(pointed_at(&node("Start", headers, "a")), (code, rest.into()));
    }
}

#[test]
fn what_could_loop_in_a_cutscene_is_an_error() {
    let cutscene = |body| node("Start", "on: game.start\ncutscene: true", body);
    assert_eq!(
        pointed_at(&cutscene("a\n<<jump Start>>")),
        ("timeline.call-cycle", "Start>>".into())
    );
    assert_eq!(pointed_at(&cutscene("<<jump {$word}>>")).0, "yarn.cutscene");
    let round = cutscene("<<detour Other>>") + &node("Other", "", "-> a\n    <<jump Start>>\n-> b");
    assert_eq!(with_script(&round).codes(), ["timeline.call-cycle"; 2]);
}

#[test]
fn a_script_past_a_limit_is_refused() {
    let doubling = (0..40).map(|n| format!("<<declare $v{} = $v{n} + $v{n}>>\n", n + 1));
    for (body, code) in [
        ("<<if true>>\n".repeat(5000), "limit.nesting"),
        ((0..200).map(|depth| " ".repeat(depth) + "-> a\n").collect(), "limit.nesting"),
        (format!("{{{}1}}", "(".repeat(4000)), "limit.expression"),
        (format!("{{1{}}}", "+1".repeat(4000)), "limit.expression"),
        (format!("<<declare $v0 = 1>>\n{}", String::from_iter(doubling)), "limit.expression"),
        ("a".repeat(9000), "limit.yarn"),
    ] {
        let codes = opening_with(&body).codes();
        assert!(!codes.is_empty() && codes.iter().all(|it| *it == code), "{codes:?}");
    }
}

#[test]
fn a_cutscene_may_jump_on_as_far_as_it_can_be_played() {
    let chain = |length: usize| {
        let link = |n| node(&format!("N{n}"), "", &format!("<<jump N{}>>", n + 1));
        let first = node("Start", "on: game.start\ncutscene: true", "<<jump N1>>");
        let last = node(&format!("N{length}"), "", "end");
        with_script(&(first + &String::from_iter((1..length).map(link)) + &last))
    };
    assert_eq!(chain(48).after(2).reloaded().line(), Some("end"));
    assert_eq!(chain(49).codes(), ["limit.nesting"]);
}

#[test]
fn a_script_that_is_no_text_or_is_misplaced_is_told_of() {
    assert_eq!(yard().file(FILE, b"title: caf\xe9".to_vec()).codes(), ["file.encoding"]);
    for file in ["main.yarn", "dialogues/main.yarn.txt"] {
        assert_eq!(yard().file(file, "").codes(), ["document.misplaced"]);
    }
}

proptest! {
    #![proptest_config(strategies::seeded(150))]

    #[test]
    fn a_damaged_script_is_findings_or_else_plays(cuts in prop::collection::vec((any::<prop::sample::Index>(), 0..9_usize, "[<>{}\\[\\]$#\"=:\\\\\n\t (é-]{0,2}"), 1..4)) {
        let mut letters: Vec<char> = include_str!("gossip.yarn").chars().collect();
        for (at, length, with) in cuts {
            let at = at.index(letters.len());
            letters.splice(at..letters.len().min(at + length), with.chars());
        }
        let loaded = Talk::load_script(String::from_iter(letters).into(), kits());
        prop_assert!(loaded.findings.iter().all(|it| it.file.ends_with(".yarn") && it.fix.is_some()));
        let has_error = loaded.findings.iter().any(|it| it.severity == gw_sim::Severity::Error);
        prop_assert_eq!(loaded.game.is_none(), has_error);
        if let Some(mut talk) = loaded.game.map(|game| Talk::new(game).unwrap()) {
            _ = talk.begin("Gossip", |_, _| {});
            (0..10).for_each(|_| _ = talk.hear().map(|_| talk.choose(1)));
        }
    }
}
