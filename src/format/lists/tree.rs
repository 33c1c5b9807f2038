//! A small printed value as a whole, for the readers of shapes.

use super::parse::{is_wrapper, opens, plain};
use super::tokens::{Token, is_comment};
use crate::format::ReadError;
use crate::format::source::{Cursor, Source};
use crate::limits;

pub(crate) enum Tree {
    Word(String),
    Text(String),
    /// With its closing bracket and its line. Only a dictionary's elements have keys.
    List {
        close: char,
        line: usize,
        elements: Vec<(Option<String>, Tree)>,
    },
}

impl Tree {
    /// `None` if the text does not start like a list or a dictionary.
    pub fn parse(text: &str) -> Option<Result<Self, ReadError>> {
        let source = Source::new(text.as_bytes()).ok()?;
        let is_flat = ["{(", "[(", "(("].iter().any(|it| text.trim_start().starts_with(it));
        (is_flat || opens(&source.sample)).then(|| {
            let mut tokens = Cursor::new(source, is_comment);
            match (Self::value(tokens.first_token()?, &mut tokens, 0)?, tokens.token()?) {
                (tree, Token::End) => Ok(tree),
                (_, more) => Err(tokens.unexpected(&more, "nothing after the last bracket")),
            }
        })
    }

    fn value(token: Token, tokens: &mut Cursor<'_>, depth: usize) -> Result<Self, ReadError> {
        let (close, is_call) = match token {
            Token::Word(word) => return Ok(Self::Word(plain(word))),
            Token::Text(text) => return Ok(Self::Text(text)),
            Token::Open(close) if depth < limits::NESTING => (close, false),
            Token::Call(name) if depth < limits::NESTING && is_wrapper(&name) => (')', true),
            other => return Err(tokens.unexpected(&other, "a number, a string or a list")),
        };
        let (line, mut elements) = (tokens.line(), Vec::new());
        loop {
            let element = match tokens.token()? {
                Token::Close(bracket) if bracket == close => break,
                Token::Word(word) if is_call && word == "dtype" && tokens.skip('=')? => {
                    tokens.token()?;
                    continue;
                }
                token => Self::value(token, tokens, depth + 1)?,
            };
            elements.push(match element {
                Self::Word(key) | Self::Text(key) if close == '}' && tokens.skip(':')? => {
                    (Some(key), Self::value(tokens.token()?, tokens, depth + 1)?)
                }
                element => (None, element),
            });
        }
        match elements.len() {
            1 if is_call => Ok(elements.remove(0).1),
            _ => Ok(Self::List { close, line, elements }),
        }
    }
}
