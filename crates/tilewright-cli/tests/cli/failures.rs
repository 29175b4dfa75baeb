//! When something goes wrong, the message helps and the earlier output is whole.

use std::io::Read;

use tilewright_art::Image;

use crate::{render::numbered_sheet, sandbox::Sandbox};

#[test]
fn bad_input_names_its_place_and_keeps_the_earlier_output() {
    let sandbox = Sandbox::new();
    sandbox
        .write("out.png", "earlier")
        .write("map.txt", "##\n")
        .write("blank.tmj", "\n")
        .write("ragged.csv", "1,1,1\n1,1\n1,1,1\n");
    sandbox
        .write("odd.png", Image::new(81, 64).unwrap().to_png().unwrap())
        .write("cut.png", &numbered_sheet(1)[..90]);
    let files = sandbox.file_names();
    for (arguments, words) in [
        ("ragged.csv", &["ragged.csv", "2"][..]),
        ("blank.tmj", &["blank.tmj", "is empty"]),
        ("mop.txt", &["mop.txt", "did you mean `map.txt`"]),
        ("map.txt --sheet odd.png --layout binary16", &["odd.png", "81x64", "whole number"]),
        ("map.txt --sheet cut.png", &["cut.png", "cut short"]),
        ("map.txt --scale 100000", &["2^32", "region"]),
    ] {
        sandbox.fails(&format!("render {arguments} -o out.png"), words);
        assert_eq!(sandbox.read("out.png"), b"earlier");
        assert_eq!(sandbox.file_names(), files);
    }
}

#[test]
fn an_output_that_cannot_or_must_not_be_written() {
    let sandbox = Sandbox::with_demo();
    let sheet = sandbox.read("wall.png");
    sandbox.fails("render -o ./wall.png", &["wall.png", "one of the inputs"]);
    sandbox.fails("solve things.txt -o things.txt", &["one of the inputs"]);
    sandbox.fails("solve things.txt -o wall.png", &["one of the inputs"]);
    sandbox.fails("render things.txt -o ground.txt", &["one of the inputs"]);
    sandbox.fails("render -o nowhere/out.png", &["out.png", "make its folder"]);
    sandbox.fails("render -o out.JPG", &[".png"]);
    sandbox.fails("render -o .", &["cannot be written"]);
    assert!(sandbox.read("wall.png") == sheet);
}

#[test]
fn a_fault_in_the_project_is_underlined() {
    let sandbox = Sandbox::new();
    sandbox.write("tilewright.toml", "[[material]]\nname = \"wall\"\nshet = \"wall.png\"\n");
    assert_eq!(
        sandbox.fails("render", &[]).stderr,
        "error: tilewright.toml, line 3, column 1: there is no key \"shet\" here; did you mean `sheet`?\n\
         3 | shet = \"wall.png\"\n  | ^^^^\n"
    );
}

#[test]
fn bad_usage_exits_with_2() {
    let sandbox = Sandbox::new();
    for arguments in [
        "",
        "paint",
        "solve",
        "render --scale 0",
        "render --edge round",
        "render --region 1,2,3",
        "solve a --as tiel",
    ] {
        assert_eq!(sandbox.run(arguments).code, Some(2), "{arguments}");
    }
    assert!(sandbox.ok("completions zsh").text().contains("--region"));
}

fn with_large_map() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("map.txt", format!("{}\n", "#.##~".repeat(200)).repeat(1000))
        .write("out.png", "earlier");
    sandbox
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = with_large_map();
    for arguments in ["solve map.txt", "render map.txt"] {
        let mut child = sandbox.command(arguments).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    }
}

#[cfg(unix)]
mod unix {
    use std::{fs, os::unix::fs::PermissionsExt};

    use super::*;

    #[test]
    #[cfg(target_os = "linux")]
    fn an_interrupt_or_a_kill_in_mid_write_leaves_the_earlier_output() {
        use std::process::{Command, Stdio};

        for (signal, files_left) in [("-INT", 2), ("-TERM", 2), ("-KILL", 3)] {
            let sandbox = with_large_map();
            // A test run in the background would pass on its own deafness to Ctrl-C.
            let mut command = Command::new("env");
            command.args(["--default-signal", env!("CARGO_BIN_EXE_tilewright")]);
            command.args(["render", "map.txt", "--scale", "4", "-o", "out.png"]);
            let child =
                command.current_dir(sandbox.path("")).stderr(Stdio::piped()).spawn().unwrap();
            crate::watch::wait_until(|| sandbox.file_names().len() == 3);
            assert!(
                Command::new("sh")
                    .arg("-c")
                    .arg(format!("kill {signal} {}", child.id()))
                    .status()
                    .unwrap()
                    .success()
            );
            let output = child.wait_with_output().unwrap();
            assert!(!output.status.success() && output.stderr.is_empty());
            assert_eq!(
                (sandbox.read("out.png"), sandbox.file_names().len()),
                (b"earlier".to_vec(), files_left)
            );
        }
    }

    /// A limit on file size makes writes fail part of the way, as a full disk does.
    #[test]
    fn a_full_disk_leaves_the_earlier_output() {
        let sandbox = with_large_map();
        for command in ["render", "solve"] {
            let run = sandbox
                .run_after("trap '' XFSZ; ulimit -f 8", &format!("{command} map.txt -o out.png"));
            assert_eq!(run.code, Some(1));
            run.says(&["out.png cannot be written"]);
            assert_eq!(
                (sandbox.read("out.png"), sandbox.file_names().len()),
                (b"earlier".to_vec(), 2)
            );
        }
    }

    #[test]
    fn a_link_is_followed_and_permissions_are_kept() {
        let sandbox = Sandbox::new();
        sandbox.write("map.txt", "#\n").write("real.csv", "");
        fs::set_permissions(sandbox.path("real.csv"), PermissionsExt::from_mode(0o640)).unwrap();
        std::os::unix::fs::symlink("real.csv", sandbox.path("link.csv")).unwrap();
        std::os::unix::fs::symlink("map.txt", sandbox.path("alias.csv")).unwrap();
        sandbox.ok("solve map.txt -o link.csv");
        assert_eq!(sandbox.read("real.csv"), b"0\n");
        assert_eq!(
            fs::metadata(sandbox.path("real.csv")).unwrap().permissions().mode() & 0o777,
            0o640
        );
        sandbox.fails("solve map.txt -o alias.csv", &["one of the inputs"]);
        #[cfg(target_os = "linux")]
        sandbox.run_after("true", "solve - -o map.txt < map.txt").says(&["one of the inputs"]);
    }
}

#[test]
fn a_path_from_windows_gets_a_hint() {
    let sandbox = Sandbox::with_demo();
    if !cfg!(windows) {
        sandbox.fails(r"solve maps\cave.txt", &["backslash", "`maps/cave.txt`"]);
        sandbox.fails(r"check art\wall.png", &["backslash", "`art/wall.png`"]);
    }
    let project = |sheet| format!("format = 1\n[[material]]\nname = '#'\nsheet = {sheet}\n");
    let render = "render a.txt --project a.toml -o a.png";
    sandbox.write("a.txt", "#");
    for sheet in [r#""art\wall.png""#, r#""art\tiles.png""#, r#""C:\Users\wall.png""#] {
        sandbox.write("a.toml", project(sheet)).fails(render, &["backslash", "`/`"]);
    }
    sandbox.write("a.toml", project(r"'.\wall.png'")).ok(render);
}

#[test]
fn a_merge_conflict_is_named_in_a_project_and_in_a_layout() {
    let sandbox = Sandbox::with_demo();
    sandbox.write("a.toml", "format = 1\n<<<<<<< HEAD\n=======\n>>>>>>> lake\n");
    for command in ["render --project a.toml -o a.png", "check wall.png --layout a.toml"] {
        sandbox.fails(command, &["a.toml, line 2", "merge conflict"]);
    }
}
