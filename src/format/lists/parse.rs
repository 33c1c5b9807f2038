//! Parses a list or dictionary of lists into a [`Table`].

use super::table::{IF_OPTION, Meaning, Table};
use super::tokens::{Token, ends_word, is_comment};
use crate::format::error::{quoted, too_deep};
use crate::format::source::{Cursor, Line, Source};
use crate::format::{Document, ReadError};
use crate::limits;
use std::collections::VecDeque;

/// Words that stand for a missing value, and so name no item.
const NO_VALUE: [&str; 7] = ["null", "None", "nan", "NaN", "NA", "inf", "Infinity"];

/// The keys under which people list a problem's items, its options, and what lists cannot hold.
const ITEM_KEYS: [&str; 4] = ["items", "universe", "elements", "columns"];
const OPTION_KEYS: [&str; 4] = ["sets", "subsets", "options", "rows"];
const OTHER_KEYS: [&str; 5] = ["cost", "costs", "weights", "primary", "secondary"];

/// Whether the first lines open a nested list or a dictionary. The DLX name `{1,2}` does not.
pub(in crate::format) fn opens(sample: &VecDeque<Line>) -> bool {
    let Some(line) = sample.iter().find(|line| !is_comment(&line.text)) else { return false };
    let mut text = line.text.trim();
    if let Some(value) = text.trim_start_matches(|c| !ends_word(c)).trim_start().strip_prefix('=') {
        text = value.trim_start();
    }
    if let Some((_, argument)) = text.split_once('(').filter(|(name, _)| is_wrapper(name)) {
        text = argument;
    }
    let inner = text.strip_prefix(['[', '{']).map(str::trim_start);
    let nests = inner.is_some_and(|inner| {
        let after_word = inner.trim_start_matches(|c| !ends_word(c)).trim_start();
        inner.is_empty()
            || inner.starts_with(['[', '{', '"', '\'', '#'])
            || after_word.starts_with([':', '('])
    });
    nests
        || text.starts_with("((") && sample.len() == 1
        || text.starts_with("([")
        || is_r_list(sample)
}

/// R prints `$A` or `[[1]]` above each element, and starts each line of it with an index.
fn is_r_list(sample: &VecDeque<Line>) -> bool {
    let line = |index: usize| sample.get(index).map_or("", |line| line.text.trim());
    r_heading(line(0)).is_some() && line(1).starts_with("[1] ")
}

/// The element's name, which is empty if it has none.
fn r_heading(line: &str) -> Option<&str> {
    let index = line.strip_prefix("[[").and_then(|rest| rest.strip_suffix("]]"));
    let unnamed = index.filter(|index| index.parse::<usize>().is_ok()).map(|_| "");
    unnamed.or_else(|| line.strip_prefix('$').map(|name| name.trim_matches('`')))
}

/// Whether a call stands for its first argument.
pub(super) fn is_wrapper(name: &str) -> bool {
    let name = name.strip_prefix("np.").or(name.strip_prefix("numpy.")).unwrap_or(name);
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
    [
        "array",
        "matrix",
        "tensor",
        "list",
        "tuple",
        "set",
        "frozenset",
        "int",
        "uint",
        "float",
        "bool",
        "str",
    ]
    .contains(&name)
}

/// Without a `meaning`, the content decides.
pub(in crate::format) fn read(
    source: Source<'_>,
    meaning: Option<Meaning>,
) -> Result<Document, ReadError> {
    let is_r_list = is_r_list(&source.sample);
    let (tokens, keys_are_labels) = (Cursor::new(source, is_comment), meaning.is_some());
    let mut parser = Parser { tokens, table: Table::default(), depth: 0, keys_are_labels };
    if is_r_list { parser.r_list() } else { parser.file() }?;
    parser.table.finish(meaning)
}

struct Parser<'r> {
    tokens: Cursor<'r>,
    table: Table,
    depth: usize,
    keys_are_labels: bool,
}

type Parsed<T = ()> = Result<T, ReadError>;

impl Parser<'_> {
    fn r_list(&mut self) -> Parsed {
        while self.tokens.peek()?.is_some() {
            let cursor = &mut self.tokens;
            if let Some(name) = r_heading(cursor.rest().trim_end()) {
                self.table.start_row(cursor.line(), Some(name).filter(|name| !name.is_empty()))?;
                cursor.next_line()?;
            } else if self.tokens.skip('[')? {
                match self.tokens.token()? {
                    Token::Word(index)
                        if index.parse::<usize>().is_ok() && self.tokens.skip(']')? => {}
                    other => return Err(self.tokens.unexpected(&other, "one index")),
                }
            } else {
                let token = self.tokens.token()?;
                self.cell(token)?;
            }
        }
        Ok(())
    }

    fn file(&mut self) -> Parsed {
        let token = self.tokens.first_token()?;
        self.list(token, "a list or dictionary of options", &mut Self::option)?;
        match self.tokens.token()? {
            Token::End => Ok(()),
            more => Err(self.tokens.unexpected(&more, "nothing after the last option")),
        }
    }

    fn option(&mut self, mut token: Token, close: char) -> Parsed {
        let (line, mut key) = (self.tokens.line(), None);
        // Within braces, only a set is an option without a key.
        if close == '}'
            && !matches!(&token, Token::Open('}'))
            && token != Token::Call("frozenset".into())
        {
            key = Some(self.name(token)?);
            match self.tokens.token()? {
                Token::Colon => token = self.tokens.token()?,
                other => return Err(self.tokens.unexpected(&other, "`:` after an option's name")),
            }
        }
        let is_among =
            |keys: &[&str]| key.as_ref().is_some_and(|key| keys.contains(&&*key.to_lowercase()));
        if self.depth == 1 && !self.keys_are_labels {
            if is_among(&OPTION_KEYS) {
                self.table.has_option_key = true;
                return self.list(token, "a list or dictionary of options", &mut Self::option);
            } else if is_among(&OTHER_KEYS) {
                let key = quoted(&key.unwrap_or_default());
                let cause = "is no option; a problem with costs or secondary items is JSON with `version`, `primary` and `options`";
                return Err(ReadError::at(line, format_args!("{key} {cause}{IF_OPTION}")));
            } else if is_among(&ITEM_KEYS) {
                self.table.item_row = Some(self.table.rows());
            }
        }
        if self.depth == 1 && key.is_some() && self.table.item_row != Some(self.table.rows()) {
            self.table.outer_key.get_or_insert(line);
        }
        self.table.start_row(line, key.as_deref())?;
        self.list(token, "an option: a list of items", &mut |parser, token, close| {
            parser.table.has_sets |= close == '}';
            parser.cell(token)
        })
    }

    fn cell(&mut self, token: Token) -> Parsed {
        let is_list = token == Token::Open(']');
        let name = self.name(token)?;
        self.table.push(name, is_list).map_err(|cause| self.tokens.error(cause))
    }

    /// Passes the first token of each element of a list, and the list's closing bracket, to `each`.
    fn list(
        &mut self,
        token: Token,
        expected: &str,
        each: &mut dyn FnMut(&mut Self, Token, char) -> Parsed,
    ) -> Parsed {
        match token {
            Token::Open(close) => self.elements(close, |parser, token| each(parser, token, close)),
            Token::Call(name) if is_wrapper(&name) => {
                self.argument(|parser, token| parser.list(token, expected, each))
            }
            Token::Word(word) if word == "null" || word == "None" => Ok(()),
            other => Err(self.tokens.unexpected(&other, expected)),
        }
    }

    /// An item or a key as text. A tuple is spelled `(0,1)`.
    fn name(&mut self, token: Token) -> Parsed<String> {
        let mut name = String::new();
        match token {
            Token::Text(text) => name = text,
            Token::Word(word) if !NO_VALUE.contains(&&*word) => name = plain(word),
            Token::Call(call) if is_wrapper(&call) => {
                self.argument(|parser, token| parser.name(token).map(|inner| name = inner))?
            }
            Token::Open(close @ (')' | ']')) => {
                self.elements(close, |parser, token| {
                    name.extend([if name.is_empty() { "" } else { "," }, &parser.name(token)?]);
                    match name.len() {
                        ..=limits::LINE_BYTES => Ok(()),
                        _ => Err(parser.tokens.error("a name is longer than a line may be")),
                    }
                })?;
                name = format!("({name})");
            }
            other => return Err(self.tokens.unexpected(&other, "a name or a number")),
        }
        Ok(name)
    }

    /// Passes a call's argument, if it has one, to `read`, and skips those like `dtype=int8`.
    fn argument(&mut self, read: impl FnOnce(&mut Self, Token) -> Parsed) -> Parsed {
        let mut read = Some(read);
        self.elements(')', |parser, token| match read.take() {
            Some(read) => read(parser, token),
            None if matches!(&token, Token::Word(it) if it == "dtype" || it == "shape")
                && parser.tokens.skip('=')? =>
            {
                parser.tokens.token().and_then(|value| parser.name(value)).map(drop)
            }
            None => Err(parser.tokens.unexpected(&token, "`)`")),
        })
    }

    fn elements(
        &mut self,
        close: char,
        mut each: impl FnMut(&mut Self, Token) -> Parsed,
    ) -> Parsed {
        self.depth += 1;
        if self.depth > limits::NESTING {
            return Err(self.tokens.error(too_deep()));
        }
        loop {
            match self.tokens.token()? {
                Token::Close(bracket) if bracket == close => break,
                end @ (Token::Close(_) | Token::End) => {
                    return Err(self.tokens.unexpected(&end, &format!("`{close}`")));
                }
                token => each(self, token)?,
            }
        }
        self.depth -= 1;
        Ok(())
    }
}

/// `7.0` and `7.` are 7, and NumPy's `np.True_` is `True`.
pub(super) fn plain(word: String) -> String {
    match word.split_once('.') {
        Some(("np", name)) => name.trim_end_matches('_').into(),
        Some((whole, zeros))
            if whole.parse::<i64>().is_ok() && zeros.bytes().all(|it| it == b'0') =>
        {
            whole.into()
        }
        _ => word,
    }
}
