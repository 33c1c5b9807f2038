//! A month's shifts for a ward, from a spreadsheet of wishes: `cargo run --example roster [FILE]`.
//!
//! The file has a row for each person: a name, the hours in their contract, and a cell for each day,
//! starting on a Monday. If the second column is named `shifts`, contracts count shifts instead. A
//! day's cell is empty, or `away` (cannot work), `off` (would rather not), or `E`, `L` or `N` (would
//! like the early, late or night shift). `roster.csv` is a made-up month.
//!
//! - Each shift gets its number of people. Early shifts take 8 hours, late ones 6 and nights 10.
//! - Nobody works twice in a day, starts earlier than on the day before, or works six days running.
//! - Nights and weekend shifts are shared out: everybody does some, and nobody many.
//! - A broken wish costs points, and so does work above or below a contract.

use excover::format::Sheet;
use excover::{Builder, ExactCover, Solution, Solver};
use std::error::Error;
use std::fs::File;
use std::io::Read;
use std::process::ExitCode;
use std::time::Duration;

const SHIFTS: [&str; 3] = ["E", "L", "N"];
const NIGHT: usize = 2;
const LONGEST_RUN: usize = 5;

const WORKS_ON_DAY_OFF: i64 = 10;
const OTHER_SHIFT: i64 = 3;
const NO_SHIFT: i64 = 1;

/// What contracts count.
#[derive(Clone, Copy)]
struct Unit {
    /// What each shift counts.
    lengths: [usize; 3],
    /// The cost of each unit within one early shift of the contract, and within two. More is not allowed.
    off_contract: [i64; 2],
}

const IN_HOURS: Unit = Unit { lengths: [8, 6, 10], off_contract: [1, 2] };
const IN_SHIFTS: Unit = Unit { lengths: [1, 1, 1], off_contract: [4, 12] };

fn is_weekend(day: usize) -> bool {
    day % 7 >= 5
}

fn staff_needed(day: usize, shift: usize) -> usize {
    if is_weekend(day) { [4, 3, 3][shift] } else { [5, 5, 3][shift] }
}

#[derive(Clone, Copy, PartialEq)]
enum Wish {
    None,
    Away,
    Off,
    Shift(usize),
}

struct Person {
    name: String,
    contract: usize,
    wishes: Vec<Wish>,
}

struct Month {
    days: usize,
    unit: Unit,
    people: Vec<Person>,
}

/// All but the first belong to a person, whose number comes first.
#[derive(Debug, PartialEq, Eq, Hash)]
enum Rule {
    Staffed {
        day: usize,
        shift: usize,
    },
    Day(usize, usize),
    /// The rest before a day. A later shift on the day before, or this one or an earlier, uses it.
    Rest(usize, usize, usize),
    /// The six days from this one on.
    Run(usize, usize),
    Nights(usize),
    Weekends(usize),
    Load(usize),
}

/// A person, a day and a shift. Days off and fillers have none.
type Duty = Option<(usize, usize, usize)>;

impl Month {
    fn encode_person(&self, who: usize, builder: &mut Builder<Rule, Duty>) {
        use Rule::*;
        let (person, days) = (&self.people[who], self.days);
        builder.primary((0..days).map(|day| Day(who, day)));
        builder.secondary((0..=days).flat_map(|day| (0..NIGHT).map(move |it| Rest(who, day, it))));
        builder.primary((0..days).map(|day| Run(who, day))).times(..=LONGEST_RUN);
        builder.primary([Nights(who)]).times(3..=6);
        builder.primary([Weekends(who)]).times(3..=5);

        // Shifts and fillers add up to the most that the contract allows. Half of the fillers earn
        // back what working above it costs, and the others cost what working below it does.
        let Unit { lengths, off_contract: [first, second] } = self.unit;
        builder.primary([Load(who)]).times(person.contract + 2 * lengths[0]);
        for cost in [-second, -first, first, second] {
            (0..lengths[0]).for_each(|_| _ = builder.option(None, [Load(who)]).cost(cost));
        }

        for (day, &wish) in person.wishes.iter().enumerate() {
            // One option of the first day is in every roster, so it carries what the fillers earn back.
            let base = if day == 0 { (first + second) * lengths[0] as i64 } else { 0 };
            let unused = if matches!(wish, Wish::Shift(_)) { NO_SHIFT } else { 0 };
            builder.option(None, [Day(who, day)]).cost(base + unused);
            for shift in (0..SHIFTS.len()).filter(|_| wish != Wish::Away) {
                let mut rules = vec![Staffed { day, shift }, Day(who, day)];
                rules.extend((0..NIGHT).map(|it| Rest(who, day + usize::from(it < shift), it)));
                rules.extend((day.saturating_sub(LONGEST_RUN)..=day).map(|from| Run(who, from)));
                rules.extend((shift == NIGHT).then_some(Nights(who)));
                rules.extend(is_weekend(day).then_some(Weekends(who)));
                let broken = match wish {
                    Wish::Off => WORKS_ON_DAY_OFF,
                    Wish::Shift(wished) if wished != shift => OTHER_SHIFT,
                    _ => 0,
                };
                let length = lengths[shift] as u64;
                builder
                    .option(Some((who, day, shift)), rules)
                    .weight(Load(who), length)
                    .cost(base + broken);
            }
        }
    }

    fn read(input: impl Read) -> Result<Self, Box<dyn Error>> {
        let sheet = Sheet::read(input)?;
        sheet.warnings.iter().for_each(|warning| eprintln!("roster: warning: {warning}"));
        let (unit, days) = match &sheet.header[..] {
            [_, unit, days @ ..] if unit.eq_ignore_ascii_case("hours") => (IN_HOURS, days.len()),
            [_, unit, days @ ..] if unit.eq_ignore_ascii_case("shifts") => (IN_SHIFTS, days.len()),
            _ => (IN_HOURS, 0),
        };
        if days == 0 {
            return Err(
                "expected columns for the name, for `hours` or `shifts`, and for each day".into()
            );
        }
        let mut people = Vec::new();
        for (line, cells) in &sheet.rows {
            let contract: u16 = cells[1].parse().map_err(|_| {
                format!("line {line}: {:?} is no whole number of {}", cells[1], sheet.header[1])
            })?;
            let wish = |cell: &String| match cell.to_uppercase().as_str() {
                "" => Ok(Wish::None),
                "AWAY" => Ok(Wish::Away),
                "OFF" => Ok(Wish::Off),
                other => (SHIFTS.iter().position(|&shift| shift == other).map(Wish::Shift))
                    .ok_or(format!("line {line}: {cell:?} is none of away, off, E, L and N")),
            };
            let wishes = cells[2..].iter().map(wish).collect::<Result<_, _>>()?;
            people.push(Person { name: cells[0].clone(), contract: contract.into(), wishes });
        }
        Ok(Self { days, unit, people })
    }
}

impl ExactCover for Month {
    type Item = Rule;
    type Choice = Duty;
    /// By person and day: the shift, or a dot.
    type Output = Vec<Vec<&'static str>>;

    fn encode(&self, builder: &mut Builder<Rule, Duty>) {
        for day in 0..self.days {
            for shift in 0..SHIFTS.len() {
                builder.primary([Rule::Staffed { day, shift }]).times(staff_needed(day, shift));
            }
        }
        (0..self.people.len()).for_each(|who| self.encode_person(who, builder));
    }

    fn decode(&self, solution: &Solution<Duty>) -> Self::Output {
        let mut table = vec![vec!["."; self.days]; self.people.len()];
        solution.choices().flatten().for_each(|&(who, day, shift)| table[who][day] = SHIFTS[shift]);
        table
    }
}

fn main() -> ExitCode {
    plan().map_or_else(
        |error| {
            eprintln!("roster: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn plan() -> Result<(), Box<dyn Error>> {
    let month = match std::env::args_os().nth(1) {
        Some(path) => (File::open(&path).map_err(Into::into).and_then(Month::read))
            .map_err(|error| format!("{}: {error}", path.display()))?,
        None => Month::read(&include_bytes!("roster.csv")[..])?,
    };
    let mut solver = Solver::new(&month.problem()?).timeout(Duration::from_secs(30)).gap(0.01);
    let best = solver.best_with(1, |roster, bound| {
        eprintln!("Found a roster that costs {}; none costs less than {bound}.", roster.cost());
    })?;
    let (Some(roster), Some(gap)) = (best.solutions().first(), best.gap()) else {
        let why = if best.is_proven() {
            "no roster keeps all the rules"
        } else {
            "no roster was found in time"
        };
        return Err(why.into());
    };

    let days: String = (1..=month.days).map(|day| format!("{day:3}")).collect();
    println!("{:10}{days}  worked", "");
    for (person, row) in month.people.iter().zip(month.decode(roster)) {
        let cells: String = row.iter().map(|cell| format!("{cell:>3}")).collect();
        let shifts = row.iter().filter_map(|cell| SHIFTS.iter().position(|shift| shift == cell));
        let worked: usize = shifts.map(|shift| month.unit.lengths[shift]).sum();
        println!("{:10}{cells}  {worked} of {}", person.name, person.contract);
    }
    println!("Cost {}, gap {:.1}%.", roster.cost(), 100.0 * gap);
    Ok(())
}
