//! A scratch folder to run the binary in.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use tempfile::TempDir;

/// Holds `queens-N.dlx` for N = 3, 8 and 10, which have 0, 92 and 724 solutions, and `tiny.dlx`.
pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

fn queens(n: usize) -> String {
    let items = |name: char, count: usize| -> String {
        (0..count).map(|i| format!("{name}{i} ")).collect()
    };
    let square = |(r, c): (usize, usize)| {
        format!("r{r} c{c} a{} b{} |{}\n", r + c, n + r - c, (r * n + c).pow(2) % 89)
    };
    let options: String = (0..n * n).map(|i| square((i / n, i % n))).collect();
    let [rows, columns] = ['r', 'c'].map(|name| items(name, n));
    let [rising, falling] = ['a', 'b'].map(|name| items(name, 2 * n));
    format!("{rows}{columns}| {rising}{falling}\n{options}")
}

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for n in [3, 8, 10] {
            folder.write(&format!("queens-{n}.dlx"), &queens(n));
        }
        folder.write("tiny.dlx", "a b\na |2\nb |2\na b |3\n");
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_excover"));
        command.args(line.split(' ')).current_dir(&self.0);
        command
    }

    pub fn run(&self, line: &str) -> Run {
        self.command(line).output().unwrap().into()
    }

    /// The output of a command that must succeed.
    #[track_caller]
    pub fn output(&self, line: &str) -> String {
        let run = self.run(line);
        assert_eq!(run.code, Some(0), "{line}: {run:?}");
        run.stdout
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code(), stdout, stderr }
    }
}

impl Run {
    /// Asserts the exit code, that nothing passes for a result, and the phrases on stderr.
    #[track_caller]
    pub fn fails(&self, code: i32, phrases: &[&str]) {
        assert_eq!((self.code, self.stdout.as_str()), (Some(code), ""), "{self:?}");
        for phrase in phrases {
            assert!(self.stderr.contains(phrase), "no {phrase:?} in {self:?}");
        }
    }
}
