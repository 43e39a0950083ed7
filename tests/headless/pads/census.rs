//! The game against every known pad.

use gw_app::Mappings;
use gw_harness::verifying::idle;
use gw_harness::{player::yard_with_opening, *};
use gw_proof::Census;

/// The census of the yard, with each known mapping read as `misread` leaves it.
fn census(misread: impl Fn(&str) -> String) -> Census {
    let known = std::fs::read_to_string(in_workspace("engine/app/mappings/gamecontrollerdb.txt"));
    let mut mappings = Mappings::default();
    assert_eq!(mappings.add(&misread(&known.unwrap())), [""; 0]);
    Census::with_mappings(yard().play().sim.game(), mappings)
}

fn count(census: &Census, is_counted: impl Fn(&str) -> bool) -> usize {
    census.unfit.iter().filter(|(why, _)| is_counted(why)).map(|(_, pads)| pads.len()).sum()
}

#[test]
fn every_known_pad_is_either_fit_or_named() {
    let found = idle(&yard_with_opening(), 5);
    let census = found.pads.census();
    assert_eq!(census.known, 1889);
    assert_eq!(census.fit + count(census, |_| true), census.known);
    assert!(census.fit > 1700, "{census}");
    let unpausable = &census.unfit["nothing gives `pause`"];
    assert!(unpausable.iter().any(|pad| pad.name.contains("GoPad")), "{unpausable:?}");
}

#[test]
fn the_census_finds_the_pads_that_dropping_sdls_marks_would_break() {
    let misread = |census: &Census, what: &str| count(census, |why| why.starts_with(what));
    let sound = census(str::to_owned);
    assert_eq!((misread(&sound, "DPad"), misread(&sound, "the stick")), (0, 0), "{sound}");

    let halves_dropped = census(|known| known.replace(":-a", ":a").replace(":+a", ":a"));
    assert_eq!(misread(&halves_dropped, "DPad"), 138, "{halves_dropped}");
    let inversion_dropped = census(|known| known.replace('~', ""));
    assert_eq!(misread(&inversion_dropped, "the stick"), 21, "{inversion_dropped}");
}

#[test]
fn a_rarer_button_for_the_skip_leaves_more_pads_out() {
    let on = |button: &str| {
        let found = idle(&yard_with_opening().input(json!({ "skip": ["key:Tab", button] })), 5);
        found.assert_clean();
        found.pads.census().clone()
    };
    let (east, thumb) = (on("pad:East"), on("pad:RightThumb"));
    assert!(thumb.fit + 300 < east.fit && thumb.unfit["nothing gives `skip`"].len() > 300);
}
