//! `include_dir!` cannot tell Cargo which folder it reads.

fn main() {
    println!("cargo::rerun-if-changed=templates");
}
