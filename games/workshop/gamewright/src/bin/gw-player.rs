//! The program that `gw pack` puts beside a game: every kit of ours, and no tool.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    gamewright::play_packed(&gamewright::player_kits())
}
