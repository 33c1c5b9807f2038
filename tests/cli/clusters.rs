//! `split`, `work` and `merge`.

use crate::support::Folder;

fn finished_job(folder: &Folder, problem: &str, job: &str) {
    folder.output(&format!("split {problem} --parts 3 --out {job}"));
    for part in 1..=3 {
        folder.output(&format!("work {job}/{part:05}.part"));
    }
}

#[test]
fn the_total_needs_every_result() {
    let folder = Folder::new();
    finished_job(&folder, "queens-10.dlx", "job");
    assert_eq!(folder.output("merge job"), "724\n");

    std::fs::remove_file(folder.path("job/00002.result")).unwrap();
    folder.run("merge job").fails(2, &["missing", "00002.part"]);
    folder.run("work job/00002.part --max-nodes 10").fails(3, &[]);
    folder.run("merge job").fails(2, &["missing", "00002.part"]);

    folder.write("job/00002.result", "{\"format\":");
    folder.run("merge job").fails(2, &["00002.result", "damaged"]);
    for _ in 0..2 {
        folder.output("work job/00002.part");
        assert_eq!(folder.output("merge job"), "724\n");
    }
}

#[test]
fn repeated_and_foreign_results_are_named() {
    let folder = Folder::new();
    finished_job(&folder, "queens-10.dlx", "job");
    finished_job(&folder, "queens-8.dlx", "other");

    folder.write("job/copy.result", &folder.read("job/00001.result"));
    folder.run("merge job").fails(2, &["repeated: ", "copy.result"]);

    let foreign = folder.read("other/00001.result");
    folder.write("job/00001.result", &foreign);
    folder.run("merge job").fails(2, &["foreign: ", "00001.result"]);
    folder.run("work job/00001.part").fails(2, &["00001.result", "another part"]);
    assert_eq!(folder.read("job/00001.result"), foreign);
}

#[test]
fn split_spares_the_folder_of_another_job() {
    let folder = Folder::new();
    finished_job(&folder, "queens-8.dlx", "job");
    folder.run("split queens-10.dlx --parts 3 --out job").fails(2, &["another job"]);
    assert_eq!(folder.output("merge job"), "92\n");
}

#[test]
fn shares_of_a_folder_cover_each_part_once() {
    let folder = Folder::new();
    folder.output("split queens-10.dlx --parts 250 --out deep/job");
    let files = || folder.path("deep/job").read_dir().unwrap().count();
    assert_eq!(files(), 251, "the parts and their problem");
    for (share, results) in [(3, 83), (1, 167), (1, 167)] {
        folder.output(&format!("work deep/job --share {share}/3 --threads 1"));
        assert_eq!(files(), 251 + results);
    }
    folder.run("merge deep/job").fails(2, &["83 parts have no result"]);
    folder.output("work deep/job --threads 1");
    assert_eq!(folder.output("merge deep/job"), "724\n");
    for share in ["0/3", "4/3", "1/0", "3"] {
        folder.run(&format!("work deep/job --share {share}")).fails(2, &["such as 3/100"]);
    }
    folder.run("work deep").fails(2, &["no parts"]);
}

#[test]
fn a_share_resumes_from_its_checkpoint_and_then_deletes_it() {
    let folder = Folder::new();
    folder.output("split queens-10.dlx --parts 3 --out job");
    folder.run("work job --checkpoint saved --max-nodes 10").fails(3, &["0 of 3 parts"]);
    assert!(folder.path("saved/00001.checkpoint").exists());
    folder.output("work job --checkpoint saved");
    assert_eq!(folder.path("saved").read_dir().unwrap().count(), 0);
    assert_eq!(folder.output("merge job"), "724\n");
}
