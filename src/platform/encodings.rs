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
pub(crate) fn decoded<'r>(input: impl Read + 'r) -> io::Result<Box<dyn BufRead + 'r>> {
    let (mut start, mut rest) = split_start(Box::new(input))?;
    if start.starts_with(b"\x1f\x8b") {
        (start, rest) = split_start(Box::new(MultiGzDecoder::new(Cursor::new(start).chain(rest))))?;
    }
    let after = |mark: usize| Box::new(Cursor::new(start[mark..].to_vec()).chain(rest));
    let input: Box<dyn Read> = match Bom::from(&start[..]) {
        mark @ Bom::Utf16Le => Box::new(Recoded::new(after(mark.len()), from_utf16::<false>)),
        mark @ Bom::Utf16Be => Box::new(Recoded::new(after(mark.len()), from_utf16::<true>)),
        mark @ Bom::Utf8 => after(mark.len()),
        _ => after(0),
    };
    let mut text = Recoded::new(input, from_mixed);
    text.refuse_foreign()?;
    Ok(Box::new(text))
}

/// Takes the whole characters out of some bytes, or at the end of the input all, as UTF-8.
type Recode = fn(bytes: &mut Vec<u8>, is_end: bool) -> Vec<u8>;

struct Recoded<'r> {
    input: BufReader<Box<dyn Read + 'r>>,
    recode: Recode,
    /// The start of a character that the last read cut off.
    pending: Vec<u8>,
    text: Cursor<Vec<u8>>,
}

impl<'r> Recoded<'r> {
    fn new(input: Box<dyn Read + 'r>, recode: Recode) -> Self {
        let input = BufReader::with_capacity(BUFFER_BYTES, input);
        Self { input, recode, pending: Vec::new(), text: Cursor::default() }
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

impl BufRead for Recoded<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.text.fill_buf()?.is_empty() {
            let more = self.input.fill_buf()?;
            let count = more.len();
            self.pending.extend_from_slice(more);
            self.input.consume(count);
            self.text = Cursor::new((self.recode)(&mut self.pending, count == 0));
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

impl Read for Recoded<'_> {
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

fn from_mixed(pending: &mut Vec<u8>, is_end: bool) -> Vec<u8> {
    let bytes = std::mem::take(pending);
    if str::from_utf8(&bytes).is_ok() {
        return bytes;
    }
    let (mut text, mut chunks) = (String::new(), bytes.utf8_chunks().peekable());
    while let Some(chunk) = chunks.next() {
        text.push_str(chunk.valid());
        if !is_end && chunks.peek().is_none() {
            *pending = chunk.invalid().into();
        } else {
            text.push_str(&CP1252.decode(chunk.invalid()));
        }
    }
    text.into()
}

fn from_utf16<const BIG_ENDIAN: bool>(pending: &mut Vec<u8>, is_end: bool) -> Vec<u8> {
    let unit = if BIG_ENDIAN { u16::from_be_bytes } else { u16::from_le_bytes };
    let mut units = Vec::from_iter(pending.as_chunks().0.iter().copied().map(unit));
    // A leading surrogate waits for its partner.
    units.pop_if(|unit| (0xd800..0xdc00).contains(unit));
    pending.drain(..2 * units.len());
    let is_cut_short = is_end && !std::mem::take(pending).is_empty();
    units.extend(is_cut_short.then_some(char::REPLACEMENT_CHARACTER as u16));
    String::from_utf16_lossy(&units).into()
}
