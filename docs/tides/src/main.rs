//! `gw`, with one kit more.

fn main() -> std::process::ExitCode {
    gamewright::gw(&gamewright::kits().with::<tides::Tides>())
}
