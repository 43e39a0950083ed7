//! The game that inputs are part of, and what is asked of any game that loads.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use gw_app::App;
use gw_core::{ATTACK, INTERACT, JUMP};
use gw_frame::Settings;
use gw_sim::{Files, Game, Input, InputAction, Kits, Sim};

pub const A_FEW_TICKS: usize = 12;
/// Drawing costs far more than stepping.
const TICKS_PER_PICTURE: usize = 28;

/// The files of `tests/medley`, which are read once.
pub static FILES: LazyLock<BTreeMap<String, Vec<u8>>> = LazyLock::new(|| files_in("../medley"));

pub static GAME: LazyLock<Arc<Game>> =
    LazyLock::new(|| load(FILES.clone()).expect("the medley is whole"));

pub fn files_in(folder: &str) -> BTreeMap<String, Vec<u8>> {
    let files = Files::folder(folder);
    let read = |name: String| {
        let bytes = files.read(&name, u64::MAX).expect("it was listed").into_owned();
        (name, bytes)
    };
    files.list().into_iter().map(read).collect()
}

pub fn kits() -> Kits {
    (Kits::default().always::<gw_app::AppKit>().with::<gw_core::Core>())
        .with::<gw_actors::Actors>()
        .with::<gw_platformer::Platformer>()
        .with::<gw_world_tiles::WorldTiles>()
        .always::<gw_map_land::LandMaps>()
        .always::<gw_map_side::SideMaps>()
        .always::<gw_map_gltf::GltfMaps>()
        .always::<gw_map_tiled::TiledMaps>()
        .with::<gw_vfx::Vfx>()
        .always::<gw_proof::ProofKit>()
}

pub fn load(files: BTreeMap<String, Vec<u8>>) -> Option<Arc<Game>> {
    let loaded = gw_sim::load(&Files::memory(files), &kits());
    for finding in &loaded.findings {
        assert!(finding.to_string().contains(finding.code));
    }
    loaded.game
}

/// Plays `sim` with its views, and then demands that its save loads with the same hash.
pub fn play(sim: Sim, ticks: usize) {
    let inputs = presses(sim.game().input_action("skip").unwrap_or(InputAction::CONFIRM));
    let mut app = App::new(sim, Settings::default());
    for (tick, input) in inputs.take(ticks).enumerate() {
        // A game may stop at a limit. Such a game is never saved.
        if app.step(input).is_err() {
            return;
        }
        if (tick + 1) % TICKS_PER_PICTURE == 0 || tick + 1 == ticks {
            app.draw([160, 90]);
        }
    }
    let sim = app.sim();
    let save = sim.save().expect("it can be saved");
    let (loaded, _) = Sim::load(Arc::clone(sim.game()), &save).expect("its save loads");
    assert_eq!(loaded.snapshot().ok(), sim.snapshot().ok());
}

/// Walks to and fro, and taps each button in turn.
fn presses(skip: InputAction) -> impl Iterator<Item = Input> {
    use InputAction as A;
    let ways = [A::RIGHT, A::RIGHT, A::UP, A::LEFT, A::DOWN];
    let buttons = [ATTACK, JUMP, A::CONFIRM, ATTACK, A::CONFIRM, INTERACT, skip];
    (0..).map(move |tick| {
        let walking = Input::default().holding(ways[tick / 9 % ways.len()]);
        if tick % 5 < 2 { walking.holding(buttons[tick / 5 % buttons.len()]) } else { walking }
    })
}
