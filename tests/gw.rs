//! `gw`, for the tests to run.

fn main() -> std::process::ExitCode {
    gamewright::gw(&gamewright::kits())
}
