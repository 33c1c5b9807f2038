//! Sorts the words of a line into rules, whole puzzles, one row of a grid, and text to warn of.

use super::block::Block;
use super::cells::{self, is_blank, is_digit};
use super::found::Found;
use super::row::Row;
use super::tokens::{self, Csv};
use super::{cages, exported};
use crate::sudoku::rules::parse_cell;
use crate::sudoku::{Rule, Size};

/// Names that data sets give to the column of puzzles.
pub const PUZZLE_COLUMNS: [&str; 7] =
    ["puzzle", "puzzles", "quiz", "quizzes", "question", "questions", "sudoku"];

/// Takes in lines, and remembers what the earlier ones said about the later ones.
#[derive(Default)]
pub struct Parser {
    pub found: Found,
    block: Block,
    /// An .sdk file has a `[Puzzle]` section, and others that hold the player's progress. Once there
    /// has been the first, this says whether the line is in it.
    in_puzzle_section: Option<bool>,
    /// A data set's separator, its number of columns, and the one that holds the puzzles.
    header: Option<(char, usize, usize)>,
    csv: Csv,
    after_rules: bool,
}

impl Parser {
    #[inline]
    pub fn line(&mut self, number: usize, text: &str) {
        if self.in_puzzle_section != Some(false)
            && self.found.speller.alphabet.is_none()
            && let Some(grid) = cells::usual_line(text)
        {
            self.end_block();
            self.found.grid(number, grid, None);
        } else if let Err(cause) = self.other_line(number, text) {
            self.fault(number, cause);
        }
    }

    /// Completes the grid that is being read, with any rules below it.
    #[inline]
    pub fn end_block(&mut self) {
        self.block.end(&mut self.found);
        if std::mem::take(&mut self.after_rules)
            && let Some((line, _)) = self.found.rules
        {
            if self.found.any {
                let cause = "these rules belong to no puzzle; put them on its line, or directly \
                             below its grid, or give them as flags";
                return self.found.fault(line, cause);
            }
            self.found.leading_rules = Some(line);
        }
    }

    pub fn fault(&mut self, number: usize, cause: impl Into<String>) {
        self.end_block();
        self.found.fault(number, cause);
    }

    pub fn ignore(&mut self, number: usize, text: &str) {
        self.found.warnings.ignore(number, text);
    }

    fn other_line(&mut self, number: usize, original: &str) -> Result<(), String> {
        let text = tokens::normalize(original);
        let text = tokens::without_comment(&text);
        let name = text.trim().strip_prefix('[').and_then(|name| name.strip_suffix(']'));
        if name.is_some_and(|name| name.eq_ignore_ascii_case("puzzle")) {
            self.in_puzzle_section = Some(true);
            self.end_block();
        } else if self.in_puzzle_section.is_some() && name.is_some_and(tokens::is_name) {
            self.in_puzzle_section = Some(false);
            self.end_block();
            self.found.warnings.add(number, format!("ignored the section {:.60}", text.trim()));
        } else if self.in_puzzle_section == Some(false) {
            // The warning at the start of the section covers this line.
        } else if text.trim().is_empty() && text.matches('\t').count() < 3 {
            // More tabs are an empty row of a spreadsheet.
            match self.after_rules {
                true if original.trim().is_empty() => self.end_block(),
                true => {}
                false => self.block.gap(&mut self.found),
            }
        } else if let Some(puzzle) = exported::parse(text) {
            let (grid, rules, unused) = puzzle?;
            self.start_puzzle(number, rules);
            self.found.grid(number, grid, None);
            self.ignore(number, &unused);
        } else {
            // A grid must not be solved with only some of its rules.
            let (rest, rules) =
                split_rules(text).inspect_err(|_| self.block.drop_last_grid(&mut self.found))?;
            self.content(number, original, &rest, rules)?;
        }
        Ok(())
    }

    /// `text` is the line without its comment and its `rules`.
    fn content(
        &mut self,
        number: usize,
        original: &str,
        text: &str,
        rules: Vec<Rule>,
    ) -> Result<(), String> {
        if !rules.is_empty() && !text.contains(|c: char| c.is_alphanumeric() || is_blank(c)) {
            self.rules_line(number, rules);
            self.ignore(number, text);
            return Ok(());
        }
        if self.after_rules {
            self.end_block();
        }
        let fields = self.header.map(|(separator, ..)| self.csv.fields(text, separator));
        if let Some(((separator, columns, column), mut fields)) = self.header.zip(fields)
            && fields.len() == columns
            && !fields.iter().all(|field| cells::parse(tokens::trimmed(field)).is_some())
            && self.parse_header(text).is_none()
        {
            let field = std::mem::take(&mut fields[column]);
            let others = fields.join(&separator.to_string());
            // A missing puzzle must not be passed over, nor replaced by its solution.
            return match self.puzzles(number, &field, &others, &rules, true)? {
                true => Ok(()),
                false => Err(format!("column {} holds \"{field:.40}\", not a puzzle", column + 1)),
            };
        }
        if self.puzzles(number, text, "", &rules, !rules.is_empty())? {
            return Ok(());
        }
        // Only a rule with cells cannot be a word of a title.
        if let Some(rule) = rules.iter().find(|rule| rule.to_string().contains('=')) {
            self.block.drop_last_grid(&mut self.found);
            return Err(format!(
                "{rule} stands beside \"{:.40}\", which is no puzzle",
                text.trim()
            ));
        }
        match Row::parse(number, text, original, &mut self.csv).filter(|_| rules.is_empty()) {
            Some(row) => self.block.push(row, &mut self.found),
            None => {
                self.end_block();
                match self.parse_header(text) {
                    Some(header @ (.., column)) => {
                        self.header = Some(header);
                        let warning = format!("ignored all of the table but column {}", column + 1);
                        self.found.warnings.add(number, warning);
                    }
                    None => self.ignore(number, original),
                }
            }
        }
        Ok(())
    }

    /// Takes the whole puzzles of `text`, and tells whether it has any. `others` are the other
    /// columns of a data set. If it `must_be_whole`, 16 or 25 cells are no row.
    fn puzzles(
        &mut self,
        number: usize,
        text: &str,
        others: &str,
        rules: &[Rule],
        must_be_whole: bool,
    ) -> Result<bool, String> {
        let is_small = |cells: &[char]| {
            cells::is_small(cells) && self.found.size.is_none_or(|size| size.cells() == cells.len())
        };
        let is_told = must_be_whole || self.found.size.is_some();
        let words: Vec<Vec<char>> = tokens::runs(text).map(|word| word.chars().collect()).collect();
        let is_row = !must_be_whole && words.len() == 1 || words.len() == 16 && !text.contains('[');
        let mut long: Vec<_> = words
            .into_iter()
            .filter(|it| it.len() > Size::MAX_SIDE || is_small(it) && !is_row)
            .collect();
        long.retain(|word| cells::could_be_puzzle(word));
        let mut rest = text.to_owned();
        if long.is_empty() {
            // The cells may be spaced out, and may follow a title.
            let title = text.split_once(':').map_or("", |(title, _)| title);
            let whole = [("", text), (title, &text[title.len()..])].into_iter().find_map(
                |(title, text)| {
                    let cells = cells::with_spaces_as_blanks(text)
                        .or_else(|| Some(Row::parse(number, text, "", &mut self.csv)?.cells))?;
                    let is_long = (cells.len() > 2 * Size::MAX_SIDE
                        || [36, 49].contains(&cells.len()))
                        && cells::could_be_puzzle(&cells);
                    (is_long || is_told && is_small(&cells)).then_some((title, cells))
                },
            );
            let Some((title, cells)) = whole else { return Ok(false) };
            (long, rest) = (vec![cells], title.into());
        }
        let mut rules = rules.to_vec();
        let mut take = |word: &[char]| rest = rest.replacen(&String::from_iter(word), "", 1);
        let beside = tokens::runs(text).chain(tokens::runs(others));
        if let Some(layout) =
            &beside.map(|it| Vec::from_iter(it.chars())).find(|it| cells::is_layout(it))
            && long.iter().any(|word| word != layout)
        {
            let regions = String::from_iter(layout).parse().map_err(|it| format!("{it}"))?;
            rules.push(Rule::Jigsaw(regions));
            long.retain(|word| word != layout);
            take(layout);
        }
        // Beside a puzzle, a full grid is its solution, and what looks less like one is a hash.
        let rank =
            |word: &Vec<char>| (cells::has_blanks(word), word.len() > 64 || word.contains(&'.'));
        let best = long.iter().map(rank).max();
        for word in long.iter().filter(|word| Some(rank(word)) == best) {
            self.start_puzzle(number, rules.clone());
            self.found.puzzle(number, word, None);
            take(word);
        }
        self.ignore(number, &rest);
        Ok(true)
    }

    /// Rules that stand on their own, below their grid or at the top of the file.
    pub fn rules_line(&mut self, number: usize, rules: Vec<Rule>) {
        self.after_rules |= !rules.is_empty();
        self.found.add_rules(number, rules);
    }

    fn start_puzzle(&mut self, number: usize, rules: Vec<Rule>) {
        self.end_block();
        self.found.add_rules(number, rules);
    }

    fn parse_header(&mut self, text: &str) -> Option<(char, usize, usize)> {
        let separator = tokens::separator(text)?;
        let names = self.csv.fields(text, separator);
        let is_puzzle = |name: &String| {
            PUZZLE_COLUMNS.iter().any(|known| tokens::trimmed(name).eq_ignore_ascii_case(known))
        };
        Some((separator, names.len(), names.iter().position(is_puzzle)?))
    }
}

/// A line without its rules, and those. A word that names a cell is a rule, or else a mistake.
fn split_rules(text: &str) -> Result<(String, Vec<Rule>), String> {
    let starts_list = cages::words(text).take(2).any(|word| parse_cell(word).is_some())
        && cages::words(text).all(|word| parse_cell(word).is_some() || cages::sum(word).is_some());
    if starts_list {
        return Ok((String::new(), cages::list(text)?.into_iter().map(Rule::Cage).collect()));
    }
    let (mut rest, mut rules) = (String::new(), Vec::new());
    let ends_word = [' ', '\t', ',', ';', '"', '\''];
    for piece in text.split_inclusive(ends_word) {
        let word = piece.trim_end_matches(ends_word);
        let key = word.split_once('=').map(|(key, _)| key.to_ascii_lowercase());
        let is_rule = matches!(key.as_deref(), Some("jigsaw" | "boxes" | "thermo"))
            || word.len() < 20 && !word.contains(is_digit) && Rule::named(word).is_some()
            || word.split(|c: char| !c.is_alphanumeric()).any(|part| parse_cell(part).is_some());
        if is_rule {
            rules.push(word.parse().map_err(|error| format!("{error}"))?);
        }
        rest += if is_rule { &piece[word.len()..] } else { piece };
    }
    Ok((rest, rules))
}
