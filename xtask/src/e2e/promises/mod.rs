//! What a program written against the release relies on: the Rust crates, the C header, the npm
//! package and the command line. Each is compared with the release's own, taken from git history.

mod c;
mod command_line;
mod npm;
mod release;
mod rust;

use anyhow::{Result, bail, ensure};

use self::release::Release;

type Check = fn(&Release) -> Result<String>;

const CHECKS: [(&str, Check); 5] = [
    ("C", c::check),
    ("npm", npm::check),
    ("command line", command_line::check),
    ("Rust", rust::check_workspace),
    ("Bevy", rust::check_bevy),
];

/// Runs every check, as one break often shows in several.
pub(super) fn check() -> Result<()> {
    let release = Release::unpack()?;
    let mut failed = Vec::new();
    for (name, check) in CHECKS {
        match check(&release) {
            Ok(kept) => println!("  {name}: {kept}"),
            Err(error) => {
                eprintln!("  {name}: {error:#}");
                failed.push(name);
            }
        }
    }
    if !failed.is_empty() {
        bail!("not as in release {}: {}", release::VERSION, failed.join(", "));
    }
    Ok(())
}

fn expect_none(breaks: &[String]) -> Result<()> {
    ensure!(breaks.is_empty(), "this would break its users:\n    {}", breaks.join("\n    "));
    Ok(())
}
