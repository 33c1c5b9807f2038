//! Reads text line by line, however it was saved.
//!
//! Every file reader goes through here, so all of them accept the same encodings, and lines that end
//! in LF, CRLF or CR.

use crate::model::limits;
pub(crate) use crate::platform::encodings::decoded;
use std::io::{self, BufRead, Read};

/// The most that [`decode`] holds in memory.
const WHOLE_BYTES: usize = 512 << 20;

/// The text of a file. It may be gzipped, and may be UTF-8, UTF-16 with a byte-order mark, or
/// Windows-1252. A workbook or another file that is no text is refused, with what to do.
///
/// Every reader in this crate does the same by itself, so hand those the bytes.
///
/// ```
/// assert_eq!(excover::format::decode(&b"caf\xe9"[..])?, "café");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn decode(input: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    if decoded(input)?.take(WHOLE_BYTES as u64 + 1).read_to_end(&mut bytes)? > WHOLE_BYTES {
        let cause = format!("the text is longer than the limit of {} MiB", WHOLE_BYTES >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    String::from_utf8(bytes).map_err(io::Error::other)
}

/// The lines of a text, without their endings.
pub(crate) struct Lines<'r> {
    input: Box<dyn BufRead + 'r>,
    line: String,
    number: usize,
    after_carriage_return: bool,
}

impl<'r> Lines<'r> {
    pub fn new(input: impl Read + 'r) -> io::Result<Self> {
        Ok(Self::of_decoded(decoded(input)?))
    }

    pub fn of_decoded(input: Box<dyn BufRead + 'r>) -> Self {
        Self { input, line: String::new(), number: 0, after_carriage_return: false }
    }

    /// The next line and its number, counted from 1.
    pub fn next_line(&mut self) -> io::Result<Option<(usize, &str)>> {
        let mut bytes = std::mem::take(&mut self.line).into_bytes();
        bytes.clear();
        if !self.read_line(&mut bytes)? {
            return Ok(None);
        }
        self.number += 1;
        self.line = String::from_utf8(bytes).map_err(io::Error::other)?;
        // Files that were concatenated carry a byte-order mark at each seam.
        Ok(Some((self.number, self.line.trim_start_matches('\u{feff}'))))
    }

    fn read_line(&mut self, line: &mut Vec<u8>) -> io::Result<bool> {
        loop {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            if buffer.is_empty() {
                return Ok(!line.is_empty());
            }
            if std::mem::take(&mut self.after_carriage_return) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = end.unwrap_or(buffer.len());
            if line.len() + length > limits::LINE_BYTES {
                let (number, limit) = (self.number + 1, limits::LINE_BYTES >> 20);
                let cause = format!("line {number} is longer than the limit of {limit} MiB");
                return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
            }
            line.extend_from_slice(&buffer[..length]);
            self.after_carriage_return = end.is_some_and(|end| buffer[end] == b'\r');
            self.input.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}

/// `1 item`, `2 items`
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A user's text as the content of an XML element, which has no way to hold control characters.
pub(crate) fn for_xml(text: &str) -> String {
    let is_barred = |symbol: char| symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}');
    text.replace(is_barred, " ").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Vec<String> {
        let mut lines = Lines::new(bytes).unwrap();
        std::iter::from_fn(|| lines.next_line().unwrap().map(|(_, line)| line.to_owned())).collect()
    }

    fn gzipped(bytes: &[u8]) -> Vec<u8> {
        let mut packed = Vec::new();
        flate2::read::GzEncoder::new(bytes, Default::default()).read_to_end(&mut packed).unwrap();
        packed
    }

    #[test]
    fn a_character_may_span_two_reads() {
        let text = "aü€😀".repeat(30_000);
        assert_eq!(decode(text.as_bytes()).unwrap(), text);
        assert_eq!(decode(b"a\xc3".chain(&b"\xbc\xe9"[..])).unwrap(), "aüé");
    }

    #[test]
    fn utf16_may_be_cut_anywhere() {
        let bytes = Vec::from_iter("\u{feff}aü😀€😀".encode_utf16().flat_map(u16::to_be_bytes));
        for cut in 0..bytes.len() {
            assert_eq!(decode(bytes[..cut].chain(&bytes[cut..])).unwrap(), "aü😀€😀");
        }
        for lost in 1..4 {
            assert_eq!(decode(&bytes[..bytes.len() - lost]).unwrap(), "aü😀€\u{fffd}");
        }
        assert_eq!(decode(&gzipped(&bytes)[..]).unwrap(), "aü😀€😀");
        assert_eq!(decode(&b"\xff\xfe\x00\xd8a\0"[..]).unwrap(), "\u{fffd}a");
    }

    #[test]
    fn windows_1252_has_a_character_for_every_byte() {
        assert_eq!(decode(&b"\x80\x81\x93\x9d\x9f\xff"[..]).unwrap(), "€\u{81}“\u{9d}Ÿÿ");
    }

    #[test]
    fn what_is_no_text_is_named() {
        let cut_short = &gzipped(b"a b\na\nb\n")[..20];
        let files = [&b"PK\x03\x04\x14"[..], b"%PDF-1.7", b"a\0b\0", cut_short];
        for (file, name) in files.into_iter().zip([".xlsx", "PDF", "UTF-16", ""]) {
            assert!(decode(file).unwrap_err().to_string().contains(name));
        }
        assert_eq!(decode(&b"PK"[..]).unwrap(), "PK");
    }

    #[test]
    fn every_encoding_and_line_ending_reads_the_same() {
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let files: [Vec<u8>; 7] = [
            "aü\n\nb\n".into(),
            "\u{feff}aü\r\n\r\nb".into(),
            "aü\r\rb\r".into(),
            b"a\xfc\n\nb".into(),
            utf16("\u{feff}aü\r\n\r\nb\r\n", u16::to_le_bytes),
            utf16("\u{feff}aü\n\nb", u16::to_be_bytes),
            gzipped(b"a\xfc\n\nb"),
        ];
        for file in files {
            assert_eq!(lines(&file), ["aü", "", "b"], "{file:?}");
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        let error = Lines::new(io::repeat(b'a')).unwrap().next_line().unwrap_err();
        assert!(error.to_string().contains("line 1 is longer"), "{error}");
    }
}
