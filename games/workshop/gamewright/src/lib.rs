//! Gamewright: a game is a folder of checked JSON documents, run by reusable kits.
//!
//! This is the one crate that a game depends on. A game with no Rust of its own needs only the `gw`
//! command; one that is built into a program needs these lines:
//!
//! ```no_run
//! use gamewright::sim::Files;
//!
//! fn main() -> std::process::ExitCode {
//!     gamewright::play(&Files::folder("my_game"), &gamewright::kits())
//! }
//! ```
//!
//! To add a kit, implement [`sim::Kit`] and pass `kits().with::<MyKit>()`.

mod cli;

pub use cli::{gw, play};
pub use {glam, gw_app as app, gw_core as core, gw_frame as frame, gw_render as render};
pub use {gw_proof as proof, gw_sequence as sequence, gw_sim as sim};

/// Every kit that this build has.
pub fn kits() -> sim::Kits {
    let kits = sim::Kits::default().always::<app::AppKit>().with::<core::Core>();
    #[cfg(feature = "actors")]
    let kits = kits.with::<gw_actors::Actors>();
    #[cfg(feature = "platformer")]
    let kits = kits.with::<gw_platformer::Platformer>();
    #[cfg(feature = "world-tiles")]
    let kits = kits.with::<gw_world_tiles::WorldTiles>();
    #[cfg(feature = "vfx")]
    let kits = kits.with::<gw_vfx::Vfx>();
    kits.always::<proof::ProofKit>()
}
