//! What `gw new` makes, and where it will not.

use glam::{Mat3A, UVec2};
use gw_sim::{Input, InputAction, Phase};

use super::*;

#[test]
fn each_template_checks_clean_and_its_tour_verifies_every_cutscene() {
    for template in TEMPLATES {
        let folder = made(&format!("--template {template}"));
        let checked = gw(&folder, "check my_game");
        assert!(checked.out.ends_with(": the game has no errors and no warnings\n"), "{checked:?}");
        assert!(gw(&folder, "run my_game --ticks 9").report()["goal"].is_string(), "{template}");
        let verified = gw(&folder, "verify my_game --strict --json");
        assert_eq!(verified.status, 0, "{template}: {}", verified.out);
        let tried = verified.lines().iter().filter(|line| line.get("tried").is_some()).count();
        let game = folder.path().join("my_game");
        let is_script = |file: &String| file.starts_with("timelines/") || file.ends_with(".yarn");
        let scripts = listing(&game).into_iter().filter(is_script).map(|it| text(game.join(it)));
        let cutscenes = scripts.map(|it| it.replace('"', "").matches("cutscene: true").count());
        assert_eq!(tried, cutscenes.sum::<usize>(), "{template}");
    }
}

#[test]
fn tours_that_are_found_are_not_written_among_a_games_documents() {
    let folder = made("--template adventure");
    let refused = gw(&folder, "explore my_game --out my_game/found");
    assert!(
        refused.status == 2 && refused.err.contains("among the game's documents"),
        "{refused:?}"
    );
    assert_eq!(gw(&folder, "explore my_game --out my_game/tours").status, 0);
    assert_eq!(gw(&folder, "check my_game").status, 0);
}

#[test]
fn the_templates_that_declare_endings_are_proved_and_the_tours_that_are_found_win() {
    let endings = [("adventure", 1), ("platformer", 1), ("mystery", 2)];
    for (template, count) in endings {
        let folder = made(&format!("--template {template}"));
        let explored = gw(&folder, "explore my_game --json --out found");
        let lines = explored.lines();
        assert_eq!(lines.last().unwrap()["summary"]["verdict"], "proved", "{explored:?}");
        let wins = Vec::from_iter(lines.iter().filter_map(|line| line["ending"]["name"].as_str()));
        assert_eq!(wins.len(), count, "{template}");
        for name in wins {
            let file = format!("win_{name}.tour.json");
            let tour = text(folder.path().join("found").join(&file));
            put(folder.path().join("my_game/tours").join(file), &tour);
            let played = gw(&folder, &format!("tour my_game win_{name} --no-pictures"));
            assert_eq!(played.status, 0, "{played:?}");
        }
    }
}

#[test]
fn every_document_points_at_the_schema_of_its_kind() {
    for template in TEMPLATES {
        let folder = made(&format!("--template {template} --rust"));
        let game = folder.path().join("my_game");
        let is_document = |file: &String| {
            file.ends_with(".json")
                && !file.starts_with("schemas/")
                && !file.starts_with("sprites/")
        };
        for file in listing(&game).into_iter().filter(is_document).map(|file| game.join(file)) {
            let document = read_json(&file);
            let schema = read_json(file.with_file_name(document["$schema"].as_str().unwrap()));
            assert_eq!(schema["properties"]["kind"]["const"], document["kind"], "{file:?}");
        }
    }
}

#[test]
fn a_game_is_named_for_its_folder() {
    let folder = TempDir::new().unwrap();
    for (name, id, title) in [
        ("moon_garden", "game.moon_garden", "Moon Garden"),
        ("deep/down/Café de l'Étoile", "game.café_de_l_étoile", "Café de l'Étoile"),
        ("лунный-сад", "game.лунный_сад", "Лунный Сад"),
        ("चाँद का बगीचा", "game.चाँद_का_बगीचा", "चाँद का बगीचा"),
        ("___", "game.my_game", "___"),
    ] {
        assert_eq!(new_named(&folder, name, &["--template", "platformer"]).status, 0);
        let loaded = gw_sim::load(&Files::folder(folder.path().join(name)), &gamewright::kits());
        let game = loaded.game.unwrap();
        assert_eq!((game.id().rsplit_once('_').unwrap().0, game.title()), (id, title));
        // The built-in font has no Devanagari, and the author is told so.
        let codes: Vec<_> = loaded.findings.iter().map(|finding| finding.code).collect();
        assert_eq!(codes, Vec::from_iter(name.contains('द').then_some("font.letters")));
    }
}

#[test]
fn games_of_one_name_keep_their_saves_apart_however_long_it_is() {
    for name in ["my_game".to_owned(), "long_".repeat(40)] {
        let [first, second] = [(); 2].map(|()| {
            let folder = TempDir::new().unwrap();
            assert_eq!(new_named(&folder, &name, &["--template", "platformer"]).status, 0);
            let loaded =
                gw_sim::load(&Files::folder(folder.path().join(&name)), &gamewright::kits());
            gw_app::Saves::in_folder("home".as_ref(), &loaded.game.unwrap())
                .path(gw_app::Slot::Auto)
        });
        assert_ne!(first, second);
    }
}

#[test]
fn it_names_everything_in_the_way_and_writes_nothing() {
    let folder = TempDir::new().unwrap();
    let mine = ["g/game.json", "g/notes.txt", "g/scenes", "g/tours/main.tour.json"];
    mine.iter().for_each(|file| put(folder.path().join(file), "mine"));
    let ran = gw(&folder, "new g");
    let named: Vec<_> =
        ran.err.lines().skip(1).map(|line| line.trim().replace('\\', "/")).collect();
    assert_eq!((ran.status, named), (1, [mine[0], mine[2], mine[3]].map(String::from).into()));
    assert_eq!(listing(&folder), mine);
    assert!(mine.iter().all(|file| text(folder.path().join(file)) == "mine"));
}

#[test]
fn it_fills_the_working_folder_and_leaves_what_was_there() {
    let folder = TempDir::new().unwrap();
    let game = folder.path().join("pond");
    put(game.join(".gitignore"), "mine");
    assert_eq!(gw(&game, "new . --rust").status, 0);
    assert_eq!(read_json(game.join("game.json"))["title"], "Pond");
    assert_eq!(text(game.join(".gitignore")), "mine");
}

#[test]
fn a_moving_animated_player_with_a_camera_takes_under_forty_lines() {
    const SCREEN: UVec2 = UVec2::new(1280, 720);
    let page = text(in_workspace("docs/tutorial.md"));
    let (_, least) = page.split_once("## The least game").unwrap();
    let (model, template) = (made(""), "my_game/models/hero.glb");
    let mut files = vec![("hero.glb".into(), std::fs::read(model.path().join(template)).unwrap())];
    let mut lines = 0;
    for block in tutorial::blocks(least) {
        lines += block.body.lines().count();
        files.push((block.file().to_owned(), block.body.into()));
    }
    assert!((3..=40).contains(&lines), "{lines} lines");

    let play = Play::of(&Files::memory(files), &gamewright::kits(), Phase::Play);
    let mut app = gw_app::App::new(play.sim, gw_frame::Settings::default());
    let mut walk = |ticks: u32| {
        let east = Input::default().holding(InputAction::RIGHT);
        (0..ticks).for_each(|_| app.step(east).unwrap());
        let hero = app.sim().state().entities().player().unwrap().pos;
        let frame = app.draw(SCREEN);
        let pose: Vec<_> = frame.meshes.joints().iter().map(|joint| joint.matrix3).collect();
        (hero.x, frame.project(hero, SCREEN).unwrap(), pose)
    };
    let ((_, _, first_pose), (east, on_screen, second_pose)) = (walk(600), walk(9));
    assert!(
        east > 40.0 && on_screen.distance(SCREEN.as_vec2() / 2.0) < 120.0,
        "{east} {on_screen}"
    );
    let turned = |(first, second): (&Mat3A, Mat3A)| !first.abs_diff_eq(second, 0.3);
    assert!(first_pose.iter().zip(second_pose).any(turned));
}
