//! A module for each command.

mod atlas;
mod check;
mod completions;
mod convert;
mod explain;
mod export;
mod install;
mod layouts;
mod learn;
mod make;
mod new;
mod render;
mod scan;
mod solve;
mod template;
mod update;

use std::process::ExitCode;

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is only ever one")]
pub(crate) enum Command {
    Render(render::Render),
    Solve(solve::Solve),
    Explain(explain::Explain),
    Export(export::Export),
    Atlas(atlas::Atlas),
    Update(update::Update),
    Scan(scan::Scan),
    Convert(convert::Convert),
    Check(check::Check),
    Template(template::Template),
    Make(make::Make),
    Learn(learn::Learn),
    Layouts(layouts::Layouts),
    New(new::New),
    Install(install::Install),
    Completions(completions::Completions),
}

impl Command {
    pub(crate) fn run(self) -> Result<ExitCode> {
        match self {
            Self::Render(command) => command.run()?,
            Self::Solve(command) => command.run()?,
            Self::Explain(command) => command.run()?,
            Self::Export(command) => command.run()?,
            Self::Atlas(command) => command.run()?,
            Self::Update(command) => return command.run(),
            Self::Scan(command) => command.run()?,
            Self::Convert(command) => command.run()?,
            Self::Check(command) => return command.run(),
            Self::Template(command) => command.run()?,
            Self::Make(command) => command.run()?,
            Self::Learn(command) => command.run()?,
            Self::Layouts(command) => command.run()?,
            Self::New(command) => command.run()?,
            Self::Install(command) => command.run()?,
            Self::Completions(command) => command.run()?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
