//! Splits printed lists into tokens. Commas count as spaces, since NumPy and R print none.

use crate::format::ReadError;
use crate::format::error::quoted;
use crate::format::source::Cursor;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// With the bracket that will close it.
    Open(char),
    Close(char),
    /// A name and its opening parenthesis, as in `array(`.
    Call(String),
    Colon,
    Equals,
    Word(String),
    /// A string, without its quotes.
    Text(String),
    End,
}

pub(super) fn is_comment(line: &str) -> bool {
    ["#", "//"].iter().any(|mark| line.trim_start().starts_with(mark))
}

pub(super) fn ends_word(c: char) -> bool {
    c.is_whitespace() || "[]{}(),:='\"".contains(c)
}

impl Cursor<'_> {
    /// The first character of the next token.
    pub(super) fn peek(&mut self) -> Result<Option<char>, ReadError> {
        loop {
            match self.rest().chars().next() {
                Some(',') => _ = self.take(1),
                None | Some('#') if !self.next_line()? => return Ok(None),
                None | Some('#') => {}
                first => return Ok(first),
            }
        }
    }

    /// Moves past a mark, if it comes next.
    pub(super) fn skip(&mut self, mark: char) -> Result<bool, ReadError> {
        Ok(self.peek()? == Some(mark) && self.token().map(|_| true)?)
    }

    pub(super) fn token(&mut self) -> Result<Token, ReadError> {
        let Some(first) = self.peek()? else { return Ok(Token::End) };
        let rest = self.rest();
        let (token, length) = match first {
            '[' => (Token::Open(']'), 1),
            '{' => (Token::Open('}'), 1),
            '(' => (Token::Open(')'), 1),
            ']' | '}' | ')' => (Token::Close(first), 1),
            ':' => (Token::Colon, 1),
            '=' => (Token::Equals, 1),
            '"' | '\'' => {
                string(rest, first).ok_or_else(|| self.error("a string lacks its closing quote"))?
            }
            _ => match rest.split_at(rest.find(ends_word).unwrap_or(rest.len())) {
                ("...", _) => {
                    return Err(self
                        .error("`...` stands for parts that were not printed; save all of them"));
                }
                (name, rest) if rest.starts_with('(') => (Token::Call(name.into()), name.len() + 1),
                (word, _) => (Token::Word(word.into()), word.len()),
            },
        };
        self.take(length);
        Ok(token)
    }

    /// The token that starts a file's value, after any `name =`.
    pub(super) fn first_token(&mut self) -> Result<Token, ReadError> {
        match self.token()? {
            Token::Word(_) if self.skip('=')? => self.token(),
            token => Ok(token),
        }
    }

    pub(super) fn unexpected(&self, found: &Token, expected: &str) -> ReadError {
        let found = match found {
            Token::Word(text) | Token::Text(text) | Token::Call(text) => quoted(text),
            Token::Close(bracket) => format!("`{bracket}`"),
            Token::Open(_) => "an opening bracket".into(),
            Token::Colon => "`:`".into(),
            Token::Equals => "`=`".into(),
            Token::End => "the end of the file".into(),
        };
        self.error(format_args!("expected {expected}, but found {found}"))
    }
}

/// The string at the start of `text`, and its length. Escapes that JSON lacks stay as written.
fn string(text: &str, quote: char) -> Option<(Token, usize)> {
    let mut escaped = false;
    let end = 1 + text[1..].find(|c| {
        let closes = c == quote && !escaped;
        escaped = c == '\\' && !escaped;
        closes
    })?;
    let inner = &text[1..end];
    let unescaped =
        inner.contains('\\').then(|| serde_json::from_str(&format!("\"{inner}\"")).ok());
    Some((Token::Text(unescaped.flatten().unwrap_or_else(|| inner.into())), end + 1))
}
