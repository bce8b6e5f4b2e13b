fn main() -> std::process::ExitCode {
    raywave::cli::main()
}
