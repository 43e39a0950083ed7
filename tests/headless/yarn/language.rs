//! Each script is played both as a Dialogue and as a cutscene, which must say the same.

use gw_proof::TalkError;

use super::*;

/// What each of `rounds` of answers leads to, in one game.
#[track_caller]
fn assert_says(body: &str, others: &str, rounds: &[(&[usize], &str)]) {
    for headers in ["", "cutscene: true"] {
        let mut talk = talk(&(node("Start", headers, body) + others));
        for (answers, said) in rounds {
            assert_eq!(hear(&mut talk, answers), *said, "{headers}");
        }
    }
}

#[test]
fn a_line_loses_its_tags_comments_escapes_and_markup() {
    let body = r"Ann: [b]Hi[/b], [color=#FF0000]you[/color] #mood:glad // aside
        \#1 \{not\} \<<this\>> a\/\/b \[x\] \\ 12:30
        [mood=sly]{1 / 4} {2 > 1} {0.1 + 0.2}[/mood]
        \-> no option #line:end";
    assert_says(
        body,
        "",
        &[(
            &[],
            r"Ann: Hi, you | #1 {not} <<this>> a//b [x] \ 12:30 | 0.25 True 0.3 | -> no option",
        )],
    );
}

#[test]
fn options_nest_by_indentation_and_a_blank_line_parts_two_groups() {
    let body = "Well?\n-> A\n\t-> A1\n\t\tone\n\n\t\tmore\n\t-> A2\n\tafter\n-> B <<if false>>\n-> C\n\n-> D\n-> E\nend";
    let first = "Well? | [A, !B, C] | [A1, A2] | one | more | after | [D, E] | end";
    assert_says(body, "", &[(&[1, 1, 2], first), (&[3, 1], "Well? | [A, !B, C] | [D, E] | end")]);
}

#[test]
fn once_guards_blocks_lines_and_options_and_disabled_options_are_passed_over() {
    let body = "<<once>>\nnew\n<<else>>\nold\n<<endonce>>\naside <<once>>\nPick\n-> A <<once>>\n-> B <<once if true>>\nend";
    let rounds: [(&[usize], _); 3] = [
        (&[2], "new | aside | Pick | [A, B] | end"),
        (&[1], "old | Pick | [A, !B] | end"),
        (&[], "old | Pick | [!A, !B] | end"),
    ];
    assert_says(body, "", &rounds);
}

#[test]
fn a_detour_comes_back_unless_it_jumps_or_stops() {
    let body = "<<set $n += 1>>\n<<detour Side>>\nback {visited_count(\"Side\")}";
    let side = "side\n<<if $n == 1>>\n<<return>>\n<<elseif $n == 2>>\n<<jump Far>>\n<<elseif $n == 3>>\n<<stop>>\n<<endif>>\nrest";
    let others = node("Side", "", side) + &node("Far", "", "far {visited(\"Side\")}");
    let said = ["side | back 1", "side | far True", "side", "side | rest | back 4"];
    assert_says(body, &others, &said.map(|said| (&[][..], said)));
}

#[test]
fn a_group_gives_the_most_particular_of_what_was_heard_least() {
    let body = "=> plain\n=> both <<if true and true>>\n    under\n=> first <<once>>\n=> never <<if false>>";
    let said = ["both | under", "first", "plain", "both | under", "plain"];
    assert_says(body, "", &said.map(|said| (&[][..], said)));

    let members =
        [("when: always", "any"), ("when: once\nwhen: not false", "one"), ("when: false", "no")];
    let others =
        members.map(|(when, line)| node("G", when, line)).concat() + &node("H", "when: false", "");
    let body = r#"<<detour G>>
        {has_any_content("G")} {has_any_content("H")} {visited_count("G")}"#;
    assert_says(body, &others, &[(&[], "one | True False 1"), (&[], "any | True False 2")]);
}

#[test]
fn a_group_that_is_left_by_a_jump_has_been_visited() {
    let others =
        node("G", "when: always", "<<jump End>>") + &node("End", "", "{visited_count(\"G\")}");
    assert_says("<<jump G>>", &others, &[(&[], "1"), (&[], "2")]);
}

#[test]
fn saliency_can_be_changed() {
    let heard = |saliency: &str| {
        let body = format!("<<set_saliency {saliency}>>\n=> a\n=> b <<if true>>\n=> c");
        let mut talk = talk(&node("Start", "", &body));
        (0..30).map(|_| hear(&mut talk, &[])).collect::<String>()
    };
    assert_eq!(
        [heard("first"), heard("best"), heard("best_least_recent")],
        ["a".repeat(30), "b".repeat(30), "bac".repeat(10)]
    );
    let shuffled = heard("random_best_least_recent");
    assert!(shuffled.contains("bac") && shuffled.contains("bca"), "{shuffled}");
}

#[test]
fn enums_and_smart_variables_mean_what_they_are_declared_as() {
    let body = r#"<<enum Pet>>
        <<case Cat>>
        <<case Dog>>
        <<endenum>>
        <<declare $pet = .Cat>>
        <<declare $barks = $pet == Pet.Dog>>
        <<declare $calm = not $barks xor false>>
        {$calm} {$pet}
        <<set $pet to .Dog>>
        {$calm} {number($pet) + 1}"#;
    assert_says(body, "", &[(&[], "True 0 | False 2")]);
}

#[test]
fn the_library_gives_what_yarns_manual_says() {
    for (expression, value) in [
        ("true or true and false", "False"),
        (r#"number("4.5") * -2 % 4"#, "-1"),
        (r#"string(1) + "b\"" + string(bool("true"))"#, "1b\"True"),
        ("round(2.6) + ceil(0.1) + floor(-0.1) + int(-1.9)", "2"),
        ("inc(1) + inc(1.2) + dec(1) + dec(1.2)", "5"),
        ("decimal(4.51)", "0.51"),
        ("round_places(3.14159, 2)", "3.14"),
        (r#"format("a {0}", min(1, max(2, 3)))"#, "a 1"),
    ] {
        assert_says(&format!("{{{expression}}}"), "", &[(&[], value)]);
    }
}

#[test]
fn dice_give_every_face_and_no_other() {
    let body = "{dice(3)}{random_range(4, 5)}\n<<if visited_count(\"Start\") < 40>>\n<<jump Start>>\n<<endif>>";
    let faces: std::collections::BTreeSet<_> =
        hear(&mut talk(&node("Start", "", body)), &[]).chars().collect();
    assert_eq!(String::from_iter(faces), " 12345|");
}

#[test]
fn a_script_alone_prints_any_command_with_its_values() {
    let body = r#"<<settle {1 + 1} "a b">> #tag
        <<wait 2>><<move who=nobody>>"#;
    assert_says(body, "", &[(&[], r#"<<settle 2 "a b">> | <<wait 2>> | <<move who=nobody>>"#)]);
}

#[test]
fn a_script_reads_alike_however_it_was_saved() {
    let script = "#draft\n// notes\ntitle: Start // first\n---\nA: é\n-> B\n    C\n-> D\n===";
    let utf16 = |text: &str| {
        Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes))
    };
    let texts = [
        script.replace('\n', "\r\n"),
        script.replace('\n', "\r"),
        script.replace('\n', " \t\n"),
        format!("\u{feff}{script}\n\n"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16(script)]) {
        let mut talk = Talk::new(Talk::load_script(bytes, kits()).game.unwrap()).unwrap();
        assert_eq!(hear(&mut talk, &[1]), "A: é | [B, D] | C");
    }
}

#[test]
fn a_node_that_does_not_exist_and_detours_without_end_stop_the_game() {
    for (body, cause) in
        [("<<jump {\"No\" + \"where\"}>>", "\"Nowhere\""), ("<<detour Start>>", "limit of 64")]
    {
        let Err(TalkError::Game(fault)) = talk(&node("Start", "", body)).begin("Start", |_, _| {})
        else {
            panic!("{body}")
        };
        assert!(fault.message.contains(cause), "{fault}");
    }
}
