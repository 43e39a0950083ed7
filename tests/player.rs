//! `gw-player`, for the `gw` of the tests to pack.

fn main() -> std::process::ExitCode {
    gamewright::play_packed(&gamewright::player_kits())
}
