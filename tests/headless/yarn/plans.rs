//! Yarn Spinner's own test plans.

use gw_core::Saliency;
use gw_sim::{AnyExpr, Expr, Files, Kit, Registry, Type, Value};

use super::*;

/// The functions that the plans' own runner gives.
struct Fixtures;

impl Kit for Fixtures {
    const ID: &str = "kit.fixtures";

    fn register(kit: &mut Registry) {
        let constant = |value: Value| {
            move |_: &mut gw_sim::Compiler, _: gw_sim::Call<'_>| {
                Some(AnyExpr::constant(value.clone()))
            }
        };
        kit.function("dummy_number", constant(1.0.into()));
        kit.function("dummy_bool", constant(true.into()));
        kit.function("dummy_string", constant(Value::Text("string".into())));
        kit.function("get_quest_status", constant(Value::Text("InProgress".into())));
        kit.function("assert", |cx, call| {
            let [holds] = call.arguments(cx, "a condition")?;
            let (holds, bytes) = (cx.argument::<bool>(holds)?, holds.bytes.clone());
            Some(AnyExpr::Boolean(Expr::new(move |env| {
                assert_eq!(holds.run(env), Some(true), "at bytes {bytes:?}");
                Some(true)
            })))
        });
        kit.function("add_three_operands", |cx, call| {
            let operands = call
                .arguments::<3>(cx, "three numbers")?
                .each_ref()
                .map(|it| cx.argument::<f64>(it).unwrap());
            Some(AnyExpr::Number(Expr::new(move |env| operands.iter().map(|it| it.run(env)).sum())))
        });
    }
}

fn read(folder: &str) -> Vec<(String, Vec<u8>)> {
    let files = Files::folder(in_workspace("../shared/outside/yarn").join(folder));
    let names = files.list().into_iter().filter(|name| !name.ends_with(".md"));
    names.map(|name| (name.clone(), files.read(&name, u64::MAX).unwrap().into_owned())).collect()
}

/// Takes one run of a plan, which is all between two `---`.
fn follow(talk: &mut Talk, run: &str, name: &str) {
    let steps: Vec<_> = run
        .lines()
        .filter_map(|line| line.split_once(": "))
        .filter(|(key, _)| !key.starts_with('#'))
        .collect();
    let given =
        |wanted: &'static str| steps.iter().filter(move |it| it.0 == wanted).map(|it| it.1.trim());
    let prepare = |game: &gw_sim::Game, state: &mut gw_sim::State| {
        for (name, value) in given("set").filter_map(|it| it[1..].split_once(" = ")) {
            let (_, var, first) = game.vars().find(|it| it.0.as_str() == name).unwrap();
            let is_boolean = first.type_of() == Type::Boolean;
            state.set_var(
                var,
                if is_boolean {
                    (value == "true").into()
                } else {
                    value.parse::<f64>().unwrap().into()
                },
            );
        }
        given("saliency").filter(|it| *it == "first").for_each(|_| Saliency::First.adopt(state));
    };
    talk.begin(given("node").next().unwrap_or("Start"), prepare).unwrap();
    let mut options = Vec::new();
    for (key, value) in &steps {
        let text = value.split('`').nth(1).unwrap_or_default().to_owned();
        match *key {
            "line" => assert_eq!(talk.hear().unwrap(), Some(Said::Line(text)), "{name}"),
            "command" => assert_eq!(talk.hear().unwrap(), Some(Said::Command(text)), "{name}"),
            "option" => {
                options.push(json!({ "text": text, "enabled": !value.contains("[disabled]") }))
            }
            "select" => {
                assert_eq!(
                    json!(talk.hear().unwrap()),
                    json!({ "options": std::mem::take(&mut options) }),
                    "{name}"
                );
                talk.choose(value.trim().parse().unwrap()).unwrap();
            }
            _ => {}
        }
    }
    assert_eq!(talk.hear().unwrap(), None, "{name}");
}

#[test]
#[ignore = "reads other people's files, which are kept beside the workspace, not in it"]
fn other_peoples_scripts_follow_their_plans() {
    let files = read("cases");
    assert!(files.len() > 40);
    for (name, plan) in files.iter().filter(|(name, _)| name.ends_with(".testplan")) {
        let (_, script) =
            files.iter().find(|it| it.0 == name.replace(".testplan", ".yarn")).unwrap();
        let loaded = Talk::load_script(script.clone(), kits().always::<Fixtures>());
        let mut talk =
            Talk::new(loaded.game.unwrap_or_else(|| panic!("{name}: {:#?}", loaded.findings)))
                .unwrap();
        str::from_utf8(plan).unwrap().split("\n---").for_each(|run| follow(&mut talk, run, name));
    }
}

#[test]
#[ignore = "reads other people's files, which are kept beside the workspace, not in it"]
fn other_peoples_faulty_scripts_are_refused_and_their_story_is_played() {
    let faulty = read("must-fail");
    assert!(faulty.len() > 20);
    for (name, script) in faulty {
        assert!(Talk::load_script(script, kits()).game.is_none(), "{name}");
    }
    let story = String::from_utf8(read("stories").remove(0).1).unwrap();
    for answers in [&[1, 1, 2, 1, 1, 1, 1, 2][..], &[2, 2], &[3]] {
        assert!(hear(&mut talk(&story), answers).ends_with("<<fadeOut>> | THE END"));
    }
}
