//! Signals, limits and links, as a shell sets them up.

#![cfg(target_os = "linux")]

use crate::support::{Folder, Run};
use std::process::{Command, Stdio};

/// Runs a script in which `$0` is the binary.
fn shell(folder: &Folder, script: &str) -> Run {
    let mut command = Command::new("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_excover")]).current_dir(folder.path(""));
    command.output().unwrap().into()
}

/// Sends a signal to a search that has printed something, and waits on a full pipe.
fn exit_after(signal: &str, setup: &str) -> String {
    let folder = Folder::new();
    let items: Vec<_> = (0..15).map(|item| format!("item{item}")).collect();
    let options = items.join("\n");
    folder.write("many.dlx", &format!("{}\n{options}\n{options}\n", items.join(" ")));
    let script = format!(
        "{setup} mkfifo pipe; $0 solve many.dlx --all --threads 1 >pipe & exec <pipe; read line; \
         kill -{signal} $!; sleep 0.2; cat >/dev/null; wait $!; echo $?"
    );
    shell(&folder, &script).stdout
}

#[test]
fn an_ignored_signal_stays_ignored() {
    assert_eq!(exit_after("HUP", "trap '' HUP;"), "0\n");
    assert_eq!(exit_after("TERM", "trap '' TERM;"), "0\n");
    assert_eq!(exit_after("TERM", "trap '' HUP;"), "130\n");
}

#[test]
fn a_descriptor_is_appended_to() {
    let folder = Folder::new();
    folder.write("log", "old\n");
    let script = "ln -s /dev/stdout link; $0 count tiny.dlx -o /dev/stdout >>log; \
                  $0 count tiny.dlx -o link >>log; $0 count tiny.dlx -o /dev/fd/3 3>>log";
    assert_eq!(shell(&folder, script).code, Some(0));
    assert_eq!(folder.read("log"), "old\n2\n2\n2\n");
}

#[test]
fn a_dangling_link_is_followed() {
    let folder = Folder::new();
    shell(&folder, "mkdir in; ln -s ../answer in/link; ln -s in/link link; ln -s loop loop");
    folder.output("count tiny.dlx -o link");
    assert_eq!(folder.read("answer"), "2\n");
    assert!(folder.path("link").is_symlink() && folder.path("in/link").is_symlink());
    folder.run("count tiny.dlx -o loop").fails(2, &["symbolic links"]);
}

#[test]
fn a_result_may_not_replace_the_checkpoint() {
    let folder = Folder::new();
    shell(&folder, "ln -s state link");
    for line in ["count -o state", "count -o ./state", "best -o link"] {
        folder.run(&format!("{line} tiny.dlx --checkpoint state")).fails(2, &["the checkpoint"]);
    }
    assert!(!folder.path("state").exists());
}

#[test]
fn a_limit_on_file_size_is_a_failed_write() {
    let folder = Folder::new();
    let run = shell(&folder, "mkdir out; ulimit -f 1; $0 solve queens-8.dlx --all -o out/all");
    run.fails(2, &["cannot write out/all"]);
    assert_eq!(folder.path("out").read_dir().unwrap().count(), 0);
}

#[test]
fn the_memo_stops_growing_when_memory_runs_out() {
    let folder = Folder::new();
    folder.output("tile --board 20x20 --pieces dominoes --copies any --dlx -o board.dlx");
    let count = "$0 count board.dlx --threads 1 --memo on --symmetry off --max-nodes 3000000";
    shell(&folder, &format!("ulimit -v 100000; {count}")).fails(3, &["partial"]);
}

#[test]
fn the_time_limit_holds_while_input_is_awaited() {
    let folder = Folder::new();
    let mut command = folder.command("count --timeout 0.1");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let _open = child.stdin.take();
    Run::from(child.wait_with_output().unwrap()).fails(3, &["time limit"]);
}

#[test]
fn a_zero_is_refused_in_plain_words() {
    let folder = Folder::new();
    for line in ["solve --limit 0", "sample -n 0", "count --threads 0"] {
        folder.run(line).fails(2, &["must be at least 1"]);
    }
}
