//! How well the first lines of a file read as DLX text.

use crate::format::source::Line;
use crate::limits;
use std::collections::{HashSet, VecDeque};

pub(in crate::format) fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('|')
}

pub(super) fn starts_with_slashes(line: &str) -> bool {
    line.trim_start().starts_with("//")
}

/// Whether the first line starts with `//` and yet lists the items: options use such a name.
pub(super) fn slashes_start_the_items(sample: &VecDeque<Line>) -> bool {
    let mut lines = sample.iter().map(|line| &*line.text).filter(|line| !is_comment(line));
    let Some(items) = lines.next().filter(|it| starts_with_slashes(it)).and_then(items) else {
        return false;
    };
    // With a space after them, slashes are far more likely to start a comment.
    !items.contains("//")
        && lines.clone().any(|it| names(it, &items).any(|name| name.starts_with("//")))
        && lines.all(|it| is_option(it, &items))
}

#[derive(Clone, Copy)]
pub(in crate::format) struct Fit {
    /// The lines that are options.
    pub options: usize,
    /// Whether all lines below the items are.
    pub is_whole: bool,
}

impl Fit {
    /// `None` if no line could list the items.
    pub fn of(sample: &VecDeque<Line>) -> Option<Self> {
        let named = slashes_start_the_items(sample);
        let lines = sample.iter().map(|line| &*line.text);
        let mut lines = lines.filter(|line| !is_comment(line));
        let items = items(lines.find(|line| named || !starts_with_slashes(line))?)?;
        let lines = lines.filter(|line| names(line, &items).next().is_some());
        let options = lines.clone().filter(|line| is_option(line, &items)).count();
        Some(Self { options, is_whole: options == lines.count() })
    }
}

/// The names that a line would declare; `None` if it is zeros and ones that repeat.
fn items(line: &str) -> Option<HashSet<&str>> {
    let mut items = HashSet::new();
    for name in line
        .split_whitespace()
        .take(limits::ITEMS)
        .map(|token| token.rsplit('|').find(|it| !it.is_empty()).unwrap_or(token))
    {
        if !items.insert(name) && matches!(name, "0" | "1") {
            return None;
        }
    }
    Some(items)
}

/// The items of an option, up to any comment.
fn names<'l>(line: &'l str, items: &HashSet<&str>) -> impl Iterator<Item = &'l str> {
    let tokens = line.split_whitespace().filter(|token| !token.starts_with('|'));
    let names = tokens.map(|token| token.split(':').next().unwrap_or(token));
    let names = names.map(|name| {
        name.rsplit_once('*').filter(|_| !items.contains(name)).map_or(name, |it| it.0)
    });
    names.take_while(|name| !name.starts_with("//") || items.contains(name))
}

fn is_option(line: &str, items: &HashSet<&str>) -> bool {
    let mut seen = HashSet::new();
    names(line, items).all(|name| items.contains(name) && seen.insert(name))
}
