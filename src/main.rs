#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    raywave::cli::main()
}

#[cfg(target_family = "wasm")]
fn main() {
    raywave::platform::start();
}
