use std::{
    fs::{self, File},
    process::Child,
    thread,
    time::Duration,
};

use crate::{render::numbered_sheet, sandbox::Sandbox};

#[track_caller]
pub(crate) fn wait_until(is_so: impl Fn() -> bool) {
    let mut tries = (0..6000).inspect(|_| thread::sleep(Duration::from_millis(10)));
    assert!(tries.any(|_| is_so()), "it never happened");
}

/// A command that runs until the test ends, with its messages in the file `log`.
pub(crate) struct Watching<'a>(Child, &'a Sandbox);

impl<'a> Watching<'a> {
    pub(crate) fn start(sandbox: &'a Sandbox, arguments: &str) -> Self {
        let log = File::create(sandbox.path("log")).unwrap();
        let watching = Self(sandbox.command(arguments).stderr(log).spawn().unwrap(), sandbox);
        watching.wait_for("watching");
        watching
    }

    #[track_caller]
    pub(crate) fn wait_for(&self, words: &str) {
        wait_until(|| String::from_utf8_lossy(&self.1.read("log")).contains(words));
    }
}

impl Drop for Watching<'_> {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
fn every_kind_of_save_redraws_and_a_broken_file_keeps_the_last_picture() {
    let sandbox = Sandbox::new();
    let project = |sheet| {
        format!(
            "[[material]]\nname = '#'\nsheet = '{sheet}'\nlayout = 'binary16'\n[[layer]]\nmap = 'map.txt'"
        )
    };
    sandbox
        .write("tilewright.toml", project("a.png"))
        .write("a.png", numbered_sheet(1))
        .write("map.txt", "#\n");
    let watching = Watching::start(&sandbox, "render --watch -o out.png");
    let shows =
        |tag, tile| wait_until(|| sandbox.image("out.png").pixels()[0] == [tag, tile, 0, 255]);
    shows(1, 0);

    sandbox.write("map.txt", "##\n");
    shows(1, 2);
    for tag in [2, 3] {
        sandbox.write("a.png~", numbered_sheet(tag));
        fs::rename(sandbox.path("a.png~"), sandbox.path("a.png")).unwrap();
        shows(tag, 2);
    }
    sandbox.write("a.png", &numbered_sheet(4)[..90]);
    watching.wait_for("cut short");
    shows(3, 2);

    sandbox.write("tilewright.toml", project("art/b.png"));
    watching.wait_for("no such file");
    sandbox.write("art/b.png", numbered_sheet(5));
    shows(5, 2);
}
