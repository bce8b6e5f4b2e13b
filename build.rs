//! `include_dir!` does not tell Cargo what it embeds, so a changed shader would not rebuild.

fn main() {
    println!("cargo::rerun-if-changed=glsl");
    println!("cargo::rerun-if-changed=assets");
}
