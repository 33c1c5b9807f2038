//! Where results go: standard output, or a file that is replaced only on success.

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

/// A buffered destination whose errors name it. Call [`Self::finish`], or a file is not written.
pub struct Output(BufWriter<Sink>);

enum Sink {
    Stdout(io::Stdout),
    File(AtomicFile, PathBuf),
}

impl Output {
    /// Opens `path`, or standard output if it is `-` or absent.
    pub fn open(path: Option<&Path>) -> io::Result<Self> {
        let sink = match path.filter(|path| !is_stdout(path)) {
            None => Sink::Stdout(io::stdout()),
            Some(path) => {
                let file = AtomicFile::create(path).map_err(|error| naming(path, error))?;
                Sink::File(file, path.into())
            }
        };
        // Someone who watches a terminal wants each line as it comes.
        let capacity = if sink.is_terminal() { 0 } else { BUFFER_BYTES };
        Ok(Self(BufWriter::with_capacity(capacity, sink)))
    }

    pub fn is_terminal(&self) -> bool {
        self.0.get_ref().is_terminal()
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        match self.0.into_parts().0 {
            Sink::Stdout(_) => Ok(()),
            Sink::File(file, path) => file.commit().map_err(|error| naming(&path, error)),
        }
    }

    /// Keeps what a stopped search has written, but as `PATH.partial`: `PATH` means a whole result.
    pub fn finish_partial(mut self) -> io::Result<()> {
        self.flush()?;
        if let Sink::File(file, path) = self.0.into_parts().0 {
            let mut partial = path.into_os_string();
            partial.push(".partial");
            let partial = PathBuf::from(partial);
            file.commit_as(&partial).map_err(|error| naming(&partial, error))?;
            if partial.exists() {
                crate::cli::failure::note(format_args!(
                    "excover: the partial result is in {}",
                    partial.display()
                ));
            }
        }
        Ok(())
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
        match self {
            Self::Stdout(out) => {
                action(out).map_err(|error| naming("standard output".as_ref(), error))
            }
            Self::File(file, path) => action(file).map_err(|error| naming(path, error)),
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|out| out.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|out| out.flush())
    }
}

/// Opening these again would lose the shell's place in the file, and fails on a socket.
fn is_stdout(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].iter().any(|it| path.as_os_str() == *it)
}

fn naming(place: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", place.display()))
}
