//! Gamewright: a game is a folder of checked JSON documents, run by reusable kits.
//!
//! This is the one crate that a game depends on. A game with no Rust of its own needs only the `gw`
//! command; one that is built into a program needs these lines:
//!
//! ```no_run
//! use gamewright::sim::Files;
//!
//! fn main() -> std::process::ExitCode {
//!     gamewright::play(&Files::folder("my_game"), &gamewright::player_kits())
//! }
//! ```
//!
//! To add a kit, implement [`sim::Kit`] and pass `player_kits().with::<MyKit>()`.
//!
//! Each kit but core is a default feature. So is `tools`: the `gw` command, and the proofs that it runs.

// The kit that `gw new --rust` writes is compiled here too, and knows this crate by its name.
#[cfg(feature = "tools")]
extern crate self as gamewright;

#[cfg(feature = "tools")]
mod cli;
mod player;

pub use player::{play, play_packed};
#[cfg(feature = "tools")]
pub use {cli::gw, gw_proof as proof};
pub use {glam, gw_app as app, gw_core as core, gw_frame as frame, gw_render as render};
pub use {gw_sequence as sequence, gw_sim as sim};
pub use {schemars, serde};

/// Every kit that this build has, for [`gw`] and for tests.
#[cfg(feature = "tools")]
pub fn kits() -> sim::Kits {
    listable_kits().always::<proof::ProofKit>()
}

/// The same kits for a program that only plays: it passes over Tours, and so holds no tool's code.
pub fn player_kits() -> sim::Kits {
    listable_kits().always::<player::Unproved>()
}

fn listable_kits() -> sim::Kits {
    let kits = sim::Kits::default().always::<app::AppKit>().with::<core::Core>();
    #[cfg(feature = "actors")]
    let kits = kits.with::<gw_actors::Actors>();
    #[cfg(feature = "platformer")]
    let kits = kits.with::<gw_platformer::Platformer>();
    #[cfg(feature = "world-tiles")]
    let kits = kits.with::<gw_world_tiles::WorldTiles>();
    #[cfg(feature = "vfx")]
    let kits = kits.with::<gw_vfx::Vfx>();
    kits
}
