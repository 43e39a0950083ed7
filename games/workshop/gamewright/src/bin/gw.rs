//! The `gw` command, with every kit of ours.

fn main() -> std::process::ExitCode {
    gamewright::gw(&gamewright::kits())
}
