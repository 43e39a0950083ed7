//! `gw`, for the tests to run.

mod faulty;

fn main() -> std::process::ExitCode {
    let kits = gamewright::kits();
    let is_faulty = std::env::var_os(faulty::PART).is_some();
    gamewright::gw(&if is_faulty { kits.always::<faulty::Faulty>() } else { kits })
}
