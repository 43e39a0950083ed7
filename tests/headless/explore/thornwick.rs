//! Parts of Thornwick, each alone: as it is, and with a trap planted in it.

use gw_proof::{Exploration, ExploreOptions, Verdict, explore};
use gw_sim::{Files, Phase};

use super::*;

/// A copy of Thornwick with no tours, whose ending is `goal`.
struct Part(tempfile::TempDir);

impl Part {
    fn new(goal: &str) -> Self {
        let part = Self(thornwick_to_edit());
        std::fs::remove_dir_all(part.0.path().join("tours")).unwrap();
        part.edit("game.json", |game| game["endings"] = json!({ "end": goal }))
    }

    /// Wren begins `at` a place in the vale, where only the entities are left whose ids begin with one of `kept`.
    fn of_the_wood(goal: &str, at: [i32; 3], kept: &[&str]) -> Self {
        let mut actions =
            vec![json!({ "place": { "who": "hero", "at": at } }), set("var.billhook", "true")];
        let part = Self::new(goal).edit("scenes/village.scene.json", |scene| {
            let ids =
                scene["entities"].as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap());
            let others =
                ids.filter(|id| *id != "hero" && !kept.iter().any(|it| id.starts_with(it)));
            actions.extend(others.map(|id| json!({ "despawn": { "who": id } })));
        });
        part.rule(
            json!({ "on": "timeline.done", "where": "event.id == 'tl.intro'", "do": actions }),
        )
    }

    fn edit(self, file: &str, change: impl FnOnce(&mut Json)) -> Self {
        let path = self.0.path().join(file);
        let mut document = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        change(&mut document);
        std::fs::write(path, document.to_string()).unwrap();
        self
    }

    fn rule(self, mut rule: Json) -> Self {
        self.edit("rules/wood.rules.json", |set| {
            let rules = set["rules"].as_array_mut().unwrap();
            rule["id"] = json!(format!("added-{}", rules.len()));
            rules.push(rule);
        })
    }

    fn explored(&self) -> Exploration {
        let play = Play::of(&Files::folder(self.0.path()), &kits(), Phase::Play);
        explore(play.sim.game(), &ExploreOptions::default())
    }

    #[track_caller]
    fn proved(self) -> Self {
        let found = self.explored();
        assert_eq!(found.verdict(), Verdict::Proved, "{:?} {:?}", found.unknowns, found.dead_ends);
        self
    }

    #[track_caller]
    fn dead_ends(&self) -> Vec<String> {
        let found = self.explored();
        assert_eq!(found.wins.len(), 1, "{:?}", found.unknowns);
        found.dead_ends.into_iter().map(|it| it.message).collect()
    }
}

#[test]
fn a_block_is_pushed_into_a_corner_of_a_yard_that_cannot_be_reset() {
    let kept = ["plate_", "block_", "roller", "bowl", "reset_1", "reset_2", "reset_3", "west_gate"];
    let found = Part::of_the_wood("var.west_solved == 3", [-20, 0, -47], &kept)
        .proved()
        .rule(json!({ "on": "yard.solved", "do": [{ "despawn": { "who": "reset_2" } }] }))
        .dead_ends();
    let is_a_push = |it: &String| {
        ["2", "3"].iter().any(|block| it.starts_with(&format!("after pushing `block_{block}`")))
    };
    assert!(!found.is_empty() && found.iter().all(is_a_push), "{found:?}");
}

#[test]
fn the_dandelion_that_rings_the_last_chime_is_cut_down() {
    let kept = ["north_gate", "chime_", "basin", "puffer"];
    let found = Part::of_the_wood("var.north_solved == 3", [-8, 0, -66], &kept)
        .proved()
        .edit("archetypes/puffer.arch.json", |puffer| puffer["fighter"]["immune"] = json!(false))
        .dead_ends();
    assert!(found.iter().any(|it| it.starts_with("after striking `puffer`")), "{found:?}");
}

#[test]
fn the_three_caves_are_proved_together_by_only_the_facts_that_matter() {
    let found = Part::of_the_wood("var.has_bell", [1, 0, 4], &["well"]).explored();
    assert_eq!(found.verdict(), Verdict::Proved, "{:?} {:?}", found.unknowns, found.dead_ends);
    assert_eq!((found.scenes.len(), found.is_exact), (4, false));
}

#[test]
fn wren_drops_into_the_owls_hollow_with_no_feather() {
    let travel = json!({ "travel": { "scene": "scene.grotto", "place": "lip" } });
    let lip = Part::new("var.ended")
        .edit("scenes/grotto.scene.json", |scene| {
            scene["places"]["lip"] = json!([188.5, 20, 0]);
            scene["regions"]["onward"].as_object_mut().unwrap().remove("door");

            let entities = scene["entities"].as_array_mut().unwrap();
            entities.retain(|it| !["arch.springcap", "arch.cap"].iter().any(|arch| it["arch"] == *arch));
            entities.push(json!({ "id": "quill", "arch": "arch.seed", "at": [186, 21, 0] }));
        })
        .rule(json!({ "on": "timeline.done", "where": "event.id == 'tl.intro'", "do": [travel] }))
        .rule(json!({ "on": "region.entered", "where": "event.region == 'onward'", "do": [set("var.ended", "true")] }))
        .proved();
    let give = json!({ "give": { "item": "item.feather" } });
    let found = lip
        .edit("timelines/feather.timeline.json", |scene| scene["where"] = json!("false"))
        .rule(json!({ "on": "pickup.taken", "where": "event.entity == 'quill'", "do": [give] }))
        .dead_ends();
    assert!(
        !found.is_empty() && found.iter().all(|it| it.starts_with("after going ")),
        "{found:?}"
    );
}

/// Only to leave the pasture sends it home, so it could then be carried anywhere.
#[test]
fn a_turnip_at_the_edge_of_the_pasture_cannot_be_picked_up_from_outside() {
    let is_lifted_from = |x: f64| {
        let places = [("turnip_1", 22.3), ("hero", x)]
            .map(|(who, x)| json!({ "place": { "who": who, "at": [x, 0, -46] } }));
        let part = Part::of_the_wood("var.ended", [19, 0, -46], &["turnip_1"]).rule(
            json!({ "on": "timeline.done", "where": "event.id == 'tl.intro'", "do": places }),
        );
        let mut play = Play::of(&Files::folder(part.0.path()), &kits(), Phase::Play);
        play.run_to(1200).press_at(1201, "interact").run_to(1210);
        !play.events("carriable.lifted").is_empty()
    };
    assert_eq!([23.0, 21.6].map(is_lifted_from), [true, false]);
}
