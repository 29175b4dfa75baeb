//! The desktop program.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    tilewright_studio::run()
}
