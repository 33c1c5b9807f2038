//! Turns the bytes of a file into UTF-8.

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use std::io::{self, BufRead, BufReader, Cursor, Read};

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
    pub fn new(mut input: impl Read + 'r) -> io::Result<Self> {
        let mut start = Vec::new();
        input.by_ref().take(2).read_to_end(&mut start)?;
        let is_gzip = start == b"\x1f\x8b";
        // A terminal that has signalled the end must not be asked again.
        let rest = input.take(if start.len() < 2 { 0 } else { u64::MAX });
        let mut input: Box<dyn Read> = Box::new(Cursor::new(start).chain(rest));
        if is_gzip {
            input = Box::new(MultiGzDecoder::new(input));
        }
        let input =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        let input = BufReader::with_capacity(BUFFER_BYTES, Box::new(input) as Box<dyn Read>);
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
                        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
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
