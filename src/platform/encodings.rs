//! Turns the bytes of a file into UTF-8.
//!
//! Any decoder of `encoding_rs` would link its CJK tables, a tenth of the WebAssembly module.

use flate2::read::MultiGzDecoder;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use unicode_bom::Bom;
use yore::code_pages::CP1252;

const BUFFER_BYTES: usize = 64 << 10;

/// How files that are no text begin, with what they are and what to do.
const FOREIGN: [(&[u8], &str); 9] = [
    (
        b"PK\x03\x04",
        "a workbook (.xlsx, .ods) or a zip archive; save the sheet as CSV, or unpack it",
    ),
    (b"\xd0\xcf\x11\xe0", "an Excel workbook (.xls); save the sheet as CSV"),
    (b"%PDF-", "a PDF file; save its content as text or CSV"),
    (b"{\\rtf", "rich text (.rtf); save it as plain text"),
    (b"\x93NUMPY", "a NumPy array (.npy); save it with numpy.savetxt"),
    (b"PAR1\x15", "a Parquet file; save it as CSV"),
    (b"\xfd7zXZ", "compressed with xz; unpack it, or use gzip"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it, or use gzip"),
    (b"BZh91AY", "compressed with bzip2; unpack it, or use gzip"),
];

/// A file as UTF-8, without a byte-order mark. It may be gzipped, and may be marked UTF-16. Bytes
/// that are not UTF-8 are Windows-1252.
pub(crate) struct Utf8<'r> {
    input: BufReader<Box<dyn Read + 'r>>,
    /// The start of a character that the last read cut off.
    pending: Vec<u8>,
    text: Cursor<Vec<u8>>,
}

impl<'r> Utf8<'r> {
    pub fn new(input: impl Read + 'r) -> io::Result<Self> {
        let (mut start, mut rest) = split_start(Box::new(input))?;
        if start.starts_with(b"\x1f\x8b") {
            (start, rest) =
                split_start(Box::new(MultiGzDecoder::new(Cursor::new(start).chain(rest))))?;
        }
        let after = |mark: usize| Box::new(Cursor::new(start[mark..].to_vec()).chain(rest));
        let input: Box<dyn Read> = match Bom::from(&start[..]) {
            mark @ Bom::Utf16Le => Box::new(Utf16::new(after(mark.len()), u16::from_le_bytes)),
            mark @ Bom::Utf16Be => Box::new(Utf16::new(after(mark.len()), u16::from_be_bytes)),
            mark @ Bom::Utf8 => after(mark.len()),
            _ => after(0),
        };
        let input = BufReader::with_capacity(BUFFER_BYTES, input);
        let mut text = Self { input, pending: Vec::new(), text: Cursor::default() };
        text.refuse_foreign()?;
        Ok(text)
    }

    fn refuse_foreign(&mut self) -> io::Result<()> {
        loop {
            let start = &self.pending;
            let known = FOREIGN.iter().find(|(magic, _)| start.starts_with(magic)).map(|it| it.1);
            let binary = "not text, or UTF-16 without a byte-order mark; save it as UTF-8";
            if let Some(what) = known.or(start.iter().take(2).any(|&it| it == 0).then_some(binary))
            {
                return Err(io::Error::new(io::ErrorKind::InvalidData, format!("this is {what}")));
            }
            let may_follow = start.len() < 2 || FOREIGN.iter().any(|it| it.0.starts_with(start));
            if !may_follow || self.input.by_ref().take(1).read_to_end(&mut self.pending)? == 0 {
                return Ok(());
            }
        }
    }
}

impl BufRead for Utf8<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.text.fill_buf()?.is_empty() {
            let mut bytes = std::mem::take(&mut self.pending);
            let more = match self.input.fill_buf() {
                Ok(more) => more,
                Err(error) => {
                    self.pending = bytes;
                    return Err(error);
                }
            };
            let count = more.len();
            bytes.extend_from_slice(more);
            self.input.consume(count);
            if str::from_utf8(&bytes).is_err() {
                let (mut text, mut chunks) = (String::new(), bytes.utf8_chunks().peekable());
                while let Some(chunk) = chunks.next() {
                    text.push_str(chunk.valid());
                    if count > 0 && chunks.peek().is_none() {
                        self.pending = chunk.invalid().into();
                    } else {
                        text.push_str(&CP1252.decode(chunk.invalid()));
                    }
                }
                bytes = text.into();
            }
            self.text = Cursor::new(bytes);
            if count == 0 {
                break;
            }
        }
        self.text.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        self.text.consume(count);
    }
}

impl Read for Utf8<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

/// Enough of the first bytes to hold a byte-order mark, and the rest.
fn split_start<'r>(mut input: Box<dyn Read + 'r>) -> io::Result<(Vec<u8>, Box<dyn Read + 'r>)> {
    let mut start = Vec::new();
    input.by_ref().take(3).read_to_end(&mut start)?;
    // A terminal that has signalled the end must not be asked again.
    let rest = if start.len() < 3 { Box::new(io::empty()) } else { input };
    Ok((start, rest))
}

/// Feeds a stream to [`String::from_utf16_lossy`], in pieces that end with a whole character.
struct Utf16<'r> {
    input: BufReader<Box<dyn Read + 'r>>,
    unit: fn([u8; 2]) -> u16,
    pending: Vec<u8>,
    text: Cursor<String>,
}

impl<'r> Utf16<'r> {
    fn new(input: Box<dyn Read + 'r>, unit: fn([u8; 2]) -> u16) -> Self {
        Self { input: BufReader::new(input), unit, pending: Vec::new(), text: Cursor::default() }
    }
}

impl Read for Utf16<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.text.fill_buf()?.is_empty() {
            let more = self.input.fill_buf()?;
            let count = more.len();
            self.pending.extend_from_slice(more);
            self.input.consume(count);
            if count == 0 {
                let is_cut_short = !std::mem::take(&mut self.pending).is_empty();
                self.text = Cursor::new(if is_cut_short { "\u{fffd}" } else { "" }.into());
                break;
            }
            let mut units =
                Vec::from_iter(self.pending.as_chunks().0.iter().copied().map(self.unit));
            // A leading surrogate waits for its partner.
            units.pop_if(|unit| (0xd800..0xdc00).contains(unit));
            self.pending.drain(..2 * units.len());
            self.text = Cursor::new(String::from_utf16_lossy(&units));
        }
        self.text.read(buffer)
    }
}
