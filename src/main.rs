fn main() -> std::process::ExitCode {
    levelsmith::run(std::env::args_os())
}
