//! The `excover` command.

fn main() -> std::process::ExitCode {
    excover::cli::run(std::env::args_os()).into()
}
