//! Every command of `gw`, with this game's own kit: `cargo run -- play .`

mod kit;

fn main() -> std::process::ExitCode {
    gamewright::gw(&gamewright::kits().with::<kit::Pedometer>())
}
