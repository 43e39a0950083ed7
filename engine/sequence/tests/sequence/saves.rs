//! What a save holds, and what it refuses.

use gw_sequence::{FaultKind, Seq, Sequences};
use serde_json::json;

fn saved_after(body: impl FnOnce(Seq) -> bool) -> Result<String, String> {
    let mut store = Sequences::default();
    store.play(body).map_err(|fault| fault.to_string())?;
    serde_json::to_string(&store).map_err(|error| error.to_string())
}

#[test]
fn a_save_does_not_depend_on_the_order_of_opening() {
    let waits = |keys: [&str; 3]| saved_after(|s| keys.iter().any(|&key| s.key(key).wait(5)));
    assert_eq!(waits(["a", "b", "c"]).unwrap(), waits(["c", "a", "b"]).unwrap());
}

#[test]
fn what_could_not_go_on_exactly_is_refused_by_name() {
    let place = saved_after(|s| s.wait(5)).unwrap_err();
    assert!(place.contains("saves.rs") && place.contains("s.key(..)"), "{place}");
    let unsaved = saved_after(|s| s.key("k").open_with(|| 1, |_, _| false)).unwrap_err();
    assert!(unsaved.contains("`main/k`") && unsaved.contains("open_saved"), "{unsaved}");
    let nan = saved_after(|s| s.key("k").open_saved(|| f32::NAN, |_, _| false)).unwrap_err();
    assert!(nan.contains("would not load again"), "{nan}");
}

#[test]
fn a_state_of_none_survives() {
    let body = |s: Seq| s.key("k").open_saved(|| None::<u8>, |s, _| s.cue(1));
    let mut store: Sequences = serde_json::from_str(&saved_after(body).unwrap()).unwrap();
    assert_eq!(store.play(body), Ok(true));
}

#[test]
fn saved_state_of_another_type_is_a_fault() {
    let save = saved_after(|s| s.key("k").open_saved(|| "old".to_owned(), |_, _| false)).unwrap();
    let mut store: Sequences = serde_json::from_str(&save).unwrap();
    let fault = store.play(|s| s.key("k").open_saved(|| 0_u8, |_, _| true)).unwrap_err();
    assert!(matches!(&fault.kind, FaultKind::StateMismatch(cause) if cause.contains("u8")));
}

#[test]
fn a_damaged_save_is_refused_with_its_cause() {
    let running = |path| json!({ "path": path, "is": { "running": 1 } });
    let done = |path| json!({ "path": path, "is": "done" });
    let cases = [
        (json!([running(json!([]))]), "path is empty"),
        (json!([running(json!([1.5]))]), "text or a whole number"),
        (json!([running(json!([1, 2]))]), "no running parent"),
        (json!([running(json!([1])), done(json!([1, 2])), done(json!([1, 2, 3]))]), "no running"),
        (json!([running(json!([1])), running(json!([1]))]), "listed twice"),
        (json!([done(json!([1]))]), "can be a base"),
        (json!([running(json!(vec![0; 65]))]), "64 deep"),
    ];
    for (save, cause) in cases {
        let error = serde_json::from_value::<Sequences>(save).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn time_stops_at_its_largest_value() {
    let save = json!([{ "path": ["main"], "is": { "running": u32::MAX } }]);
    let mut store: Sequences = serde_json::from_value(save.clone()).unwrap();
    store.play(|s| s.cursor(s.time()).during(9).is_none()).unwrap();
    assert_eq!(serde_json::to_value(&store).unwrap(), save);
}
