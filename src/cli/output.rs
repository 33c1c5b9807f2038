//! Where results go: standard output, or a file that is replaced only on success.

use super::failure::{Outcome, note};
use super::interrupt;
use super::paths::{Use, claim};
use crate::AtomicFile;
use clap::Args;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

/// Twice as much was no faster, and at times made writing a large file three times as slow.
const BUFFER_BYTES: usize = 64 << 10;

#[derive(Args, Debug)]
pub struct OutputFlag {
    /// Write the result to PATH; an existing file is replaced only once the result is complete
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
}

impl OutputFlag {
    /// `None` for standard output.
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !is_stdout(path))
    }

    pub fn extension(&self) -> Option<&std::ffi::OsStr> {
        self.output.as_deref()?.extension()
    }

    pub fn open(&self) -> io::Result<Output> {
        Output::open(self.output.as_deref())
    }
}

/// A buffered destination whose errors name it. Call [`Self::finish`] or [`Self::conclude`], or a
/// file is not written.
pub struct Output(BufWriter<Sink>);

enum Sink {
    Stdout(io::Stdout),
    /// The file is made at the first write, so that a run that is killed before leaves nothing behind.
    File(Option<AtomicFile>, PathBuf),
}

fn partial(path: &Path) -> PathBuf {
    let mut partial = path.as_os_str().to_owned();
    partial.push(".partial");
    partial.into()
}

impl Output {
    /// Opens `path`, or standard output if it is `-` or absent.
    pub fn open(path: Option<&Path>) -> io::Result<Self> {
        let sink = match path.filter(|path| !is_stdout(path)) {
            None => Sink::Stdout(io::stdout()),
            Some(path) => {
                claim(path, Use::Output)?;
                // Trying the path first spares a long search whose result cannot be kept.
                let tried = AtomicFile::create(path).map_err(|error| naming(path, error))?;
                let is_stream = path.metadata().is_ok_and(|found| !found.is_file());
                Sink::File(is_stream.then_some(tried), path.into())
            }
        };
        // Someone who watches a terminal wants each line as it comes.
        let capacity = if sink.is_terminal() { 0 } else { BUFFER_BYTES };
        Ok(Self(BufWriter::with_capacity(capacity, sink)))
    }

    pub fn is_terminal(&self) -> bool {
        self.0.get_ref().is_terminal()
    }

    pub fn is_file(&self) -> bool {
        matches!(self.0.get_ref(), Sink::File(..))
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        let Sink::File(file, path) = self.0.into_parts().0 else { return Ok(()) };
        let commit = || file.map_or_else(|| AtomicFile::create(&path), Ok)?.commit();
        interrupt::writing(commit).map_err(|error| naming(&path, error))
    }

    /// Keeps what a stopped search has written, but as `PATH.partial`: `PATH` means a whole result.
    pub fn finish_partial(mut self) -> io::Result<()> {
        self.flush()?;
        if let Sink::File(Some(file), path) = self.0.into_parts().0 {
            let partial = partial(&path);
            claim(&partial, Use::Output)?;
            interrupt::writing(|| file.commit_as(&partial)).map_err(|it| naming(&partial, it))?;
            if partial.exists() {
                note(format_args!("excover: the partial result is in {}", partial.display()));
            }
        }
        Ok(())
    }

    /// Finishes after a success, and keeps what there is after a stop.
    pub fn conclude<T>(self, outcome: Outcome<T>) -> Outcome<T> {
        match &outcome {
            Ok(_) => self.finish()?,
            Err(failure) if failure.is_stop() => self.finish_partial()?,
            Err(_) => {}
        }
        outcome
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        // A file then gets whole buffers, which stay aligned and so reach the system's cache sooner.
        let room = self.0.capacity() - self.0.buffer().len();
        match bytes.split_at_checked(room) {
            Some((head, rest)) => self.0.write_all(head).and_then(|()| self.0.write_all(rest)),
            None => self.0.write_all(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Sink {
    fn is_terminal(&self) -> bool {
        matches!(self, Self::Stdout(stdout) if stdout.is_terminal())
    }

    fn attempt<T>(
        &mut self,
        action: impl FnOnce(&mut dyn Write) -> io::Result<T>,
    ) -> io::Result<T> {
        interrupt::writing(|| match self {
            Self::Stdout(out) => {
                action(out).map_err(|error| naming("standard output".as_ref(), error))
            }
            Self::File(Some(file), path) => action(file).map_err(|error| naming(path, error)),
            Self::File(file, path) => AtomicFile::create(&path)
                .and_then(|made| action(file.insert(made)))
                .map_err(|error| naming(path, error)),
        })
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|out| out.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        if matches!(self, Self::File(None, _)) { Ok(()) } else { self.attempt(|out| out.flush()) }
    }
}

/// Opening these again would lose the shell's place in the file, and fails on a socket.
fn is_stdout(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].iter().any(|it| path.as_os_str() == *it)
}

fn naming(place: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", place.display()))
}
