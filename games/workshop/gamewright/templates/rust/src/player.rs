//! The program that `pack` puts beside the game: the same kit, and no tool.

mod kit;

fn main() -> std::process::ExitCode {
    gamewright::play_packed(&gamewright::player_kits().with::<kit::Pedometer>())
}
