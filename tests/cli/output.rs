//! Results that cannot be written, or are not whole.

use crate::support::{Folder, Run};
use std::io::Read;
use std::process::Stdio;

#[test]
fn a_closed_pipe_ends_an_endless_search_quietly() {
    let folder = Folder::new();
    let items: Vec<_> = (0..60).map(|item| format!("i{item}")).collect();
    let options = items.join("\n");
    folder.write("endless.dlx", &format!("{}\n{options}\n{options}\n", items.join(" ")));
    let mut command = folder.command("solve endless.dlx --all --timeout 60");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let run = Run::from(child.wait_with_output().unwrap());
    assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    let folder = Folder::new();
    for command in ["solve --all", "count", "best", "sample", "estimate --probes 10"] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = folder.command(&format!("{command} queens-8.dlx")).stdout(full).output();
        Run::from(output.unwrap()).fails(2, &["cannot write standard output", "os error 28"]);
    }
}

#[test]
fn unwritable_paths_are_named() {
    let folder = Folder::new();
    // Not even root can write below a file.
    for command in ["solve -o", "count -o", "count --checkpoint", "split --parts 2 --out"] {
        folder.run(&format!("{command} tiny.dlx/below queens-8.dlx")).fails(2, &["tiny.dlx/below"]);
    }
}

#[test]
fn only_a_whole_result_replaces_a_file() {
    let folder = Folder::new();
    folder.write("out", "old");
    folder.run("solve queens-3.dlx -o out").fails(1, &[]);
    folder.run("count queens-10.dlx --max-nodes 10 -o out").fails(3, &[]);
    folder
        .run("solve queens-10.dlx --all --format json --max-nodes 2000 -o out")
        .fails(3, &["out.partial"]);
    assert_eq!(folder.read("out"), "old");
    assert!((1..724).contains(&folder.read("out.partial").lines().count()));
    folder.output("verify queens-10.dlx out.partial");

    assert_eq!(folder.output("count queens-8.dlx -o out"), "");
    assert_eq!(folder.read("out"), "92\n");
}

#[test]
fn no_output_replaces_an_input() {
    let folder = Folder::new();
    let before = folder.read("tiny.dlx");
    for line in ["count tiny.dlx -o tiny.dlx", "best tiny.dlx --checkpoint ./tiny.dlx"] {
        folder.run(line).fails(2, &["overwrite the input"]);
    }
    assert_eq!(folder.read("tiny.dlx"), before);
}

#[test]
fn a_stopped_count_keeps_what_it_found() {
    let folder = Folder::new();
    folder.run("count queens-10.dlx --max-nodes 3000 --threads 1 -o n").fails(3, &["n.partial"]);
    assert!(folder.read("n.partial").starts_with("at least ") && !folder.path("n").exists());
}
