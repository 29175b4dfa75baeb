//! The studio in a window of its own.

use std::{env, path::PathBuf, process::ExitCode};

use eframe::egui::ViewportBuilder;

use crate::{
    host::{Host, NAME, Purpose},
    ui::{self, Window},
};

const USAGE: &str = "\
Paint with autotiles and watch the edges find themselves.

Usage: tilewright-studio [FILE]...

Each FILE is opened as if it were dropped on the window: a project or its folder, a sheet or a map.
With none, the last project opens again, or else the built-in one.";

/// Opens the window, and returns when it is closed.
pub fn run() -> ExitCode {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    if let Some(flag) = arguments.iter().filter_map(|it| it.to_str()).find(|it| it.starts_with('-'))
    {
        match flag {
            "-h" | "--help" => println!("{USAGE}"),
            "-V" | "--version" => println!("tilewright-studio {}", env!("CARGO_PKG_VERSION")),
            _ => {
                eprintln!("error: there is no option {flag}\n\n{USAGE}");
                return ExitCode::from(2);
            }
        }
        return ExitCode::SUCCESS;
    }
    let viewport = ViewportBuilder::default()
        .with_app_id("tilewright-studio")
        .with_icon(ui::window_icon())
        .with_inner_size([1360.0, 820.0])
        .with_min_inner_size([340.0, 340.0]);
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let start = |creation: &eframe::CreationContext<'_>| {
        let state = env::var_os("TILEWRIGHT_STUDIO_STATE").map(PathBuf::from);
        let state = state.or_else(|| Some(dirs::data_local_dir()?.join("tilewright-studio")));
        let host = Host::new(&creation.egui_ctx, state.as_deref());
        host.open(Purpose::Anything, arguments);
        Ok(Box::new(Window::new(&creation.egui_ctx, host)) as _)
    };
    match eframe::run_native(NAME, options, Box::new(start)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!(
                "error: the window could not be opened: {error}\nIt needs a display with OpenGL; the `tilewright` command needs neither."
            );
            ExitCode::FAILURE
        }
    }
}
