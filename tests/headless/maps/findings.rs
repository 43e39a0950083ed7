//! What a check says of a faulty map.

use super::*;

#[test]
fn every_fault_of_a_map_is_found_in_one_run_with_its_line_and_a_fix() {
    let findings = field(json!({
        "rows": ["....", ".....", ".?...", ".....", "....."],
        "beyond": "gras",
        "heights": { "cell": 4, "step": 1, "rows": ["0a"] },
        "props": { "post": { "model": "post.glb", "blocks": [{}] } },
        "placed": [{ "prop": "pots", "at": [0, 0] }],
    }))
    .findings();
    let fix_of = |part: &str| {
        let found = findings.iter().find(|finding| finding.message.contains(part)).expect(part);
        assert!(found.file == MAP && found.line > 1, "{found}");
        found.fix.clone().unwrap()
    };
    assert_eq!(fix_of("has 4 characters, and others have 5"), "add 1");
    assert_eq!(fix_of("\"?\", character 2"), "use one of \".#~\"");
    assert_eq!(fix_of("\"a\", character 2"), "use one of \"0123456789\"");
    assert_eq!(fix_of("no ground \"gras\""), "did you mean \"grass\"?");
    assert_eq!(fix_of("no prop \"pots\""), "did you mean \"post\"?");
    assert_eq!(fix_of("no size"), "add \"radius\" or \"box\"");
    assert!(!fix_of("post.glb").is_empty());
    assert_eq!(findings.len(), 7);
}

#[test]
fn a_sign_is_one_character_that_no_other_ground_has() {
    for sign in [".", "ab", "é", ""] {
        let draft =
            field(json!({})).edit(MAP, |map| map["land"]["grounds"]["rock"]["sign"] = sign.into());
        assert_eq!(draft.codes(), ["map.sign"], "{sign}");
    }
}

#[test]
fn scatter_that_would_stand_inside_itself_is_refused() {
    let scatter = json!([{ "props": ["post"], "every": 0.5 }]);
    let draft =
        field(json!({})).edit(MAP, |map| map["land"]["grounds"]["grass"]["scatter"] = scatter);
    assert_eq!(draft.codes(), ["map.crowded"]);
}

#[test]
fn a_map_past_a_limit_is_refused() {
    let far = json!([[0, 0], [1, 1], [1_000_000, 0]]);
    assert_eq!(field(json!({ "rows": [".".repeat(4097)] })).codes(), ["limit.map"]);
    assert_eq!(field(json!({ "rows": vec!["."; 4097] })).codes(), ["value.length"]);
    assert_eq!(
        field(json!({ "strokes": [{ "widths": {}, "through": far }] })).codes(),
        ["limit.map"]
    );
    assert_eq!(walls(far).codes(), ["limit.map"]);
}

#[test]
fn a_value_of_the_wrong_type_is_one_finding() {
    for name in
        ["rows", "beyond", "tile", "origin", "heights", "rolling", "strokes", "placed", "runs"]
    {
        assert_eq!(field(json!({ name: true })).codes(), ["type.mismatch"], "{name}");
    }
}
