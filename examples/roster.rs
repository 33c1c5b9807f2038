//! The cheapest shift roster for a week, with multiplicities, colours and costs.
//!
//! - Each shift needs its number of people, and each person works three to five shifts.
//! - Nobody works twice in a day, or opens on the day after closing.
//! - Each person stays at one site for the whole week.
//! - A shift costs the person's rate, more at the weekend, plus travel to a site far from home.

use excover::{Builder, ExactCover, Solution, Solver};
use std::collections::BTreeMap;
use std::fmt;

const DAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const SATURDAY: usize = 5;
const WEEKEND_BONUS_PERCENT: i64 = 25;
const TRAVEL: i64 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Site {
    Harbour,
    Station,
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Time {
    Early,
    Late,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Shift {
    site: Site,
    day: usize,
    time: Time,
}

struct Person {
    badge: char,
    rate: i64,
    home: Site,
    day_off: usize,
}

#[derive(Debug, PartialEq, Eq, Hash)]
enum Rule {
    Staffed(Shift),
    Workload(char),
    Day(char, usize),
    /// The night before a day: closing and then opening would both use it.
    Night(char, usize),
    Posting(char),
}

struct Week(Vec<Person>);

fn shifts() -> impl Iterator<Item = Shift> {
    let places = [Site::Harbour, Site::Station]
        .into_iter()
        .flat_map(|site| (0..DAYS.len()).map(move |day| (site, day)));
    places.flat_map(|(site, day)| [Time::Early, Time::Late].map(|time| Shift { site, day, time }))
}

impl ExactCover for Week {
    type Item = Rule;
    type Choice = (Shift, char);
    type Output = BTreeMap<Shift, String>;

    fn encode(&self, builder: &mut Builder<Rule, (Shift, char)>) {
        use Rule::*;
        for shift in shifts() {
            let busy = (shift.day, shift.time) == (SATURDAY, Time::Late);
            builder.primary([Staffed(shift)]).times(if busy { 2 } else { 1 });
        }
        for &Person { badge, rate, home, day_off } in &self.0 {
            builder.primary([Workload(badge)]).times(3..=5);
            builder
                .secondary((0..=DAYS.len()).flat_map(|day| [Day(badge, day), Night(badge, day)]));
            builder.secondary([Posting(badge)]);
            for shift in shifts().filter(|shift| shift.day != day_off) {
                let night = shift.day + usize::from(shift.time == Time::Late);
                let bonus =
                    if shift.day >= SATURDAY { rate * WEEKEND_BONUS_PERCENT / 100 } else { 0 };
                builder
                    .option(
                        (shift, badge),
                        [
                            Staffed(shift),
                            Workload(badge),
                            Day(badge, shift.day),
                            Night(badge, night),
                        ],
                    )
                    .color(Posting(badge), shift.site)
                    .cost(rate + bonus + if shift.site == home { 0 } else { TRAVEL });
            }
        }
    }

    fn decode(&self, solution: &Solution<(Shift, char)>) -> Self::Output {
        let mut roster = Self::Output::new();
        solution.choices().for_each(|&(shift, badge)| roster.entry(shift).or_default().push(badge));
        roster
    }
}

fn main() -> Result<(), excover::Error> {
    use Site::*;
    let staff = [
        (120, Harbour),
        (135, Harbour),
        (150, Harbour),
        (160, Harbour),
        (125, Station),
        (140, Station),
        (155, Station),
        (170, Station),
    ];
    let person = |((rate, home), (badge, n)): (_, (_, usize))| Person {
        badge,
        rate,
        home,
        day_off: 3 * n % DAYS.len(),
    };
    let week = Week(staff.into_iter().zip(('A'..).zip(0..)).map(person).collect());

    let mut solver = Solver::new(&week.problem()?);
    let Some(cheapest) = solver.best(1)?.proven()?.pop() else {
        println!("No roster keeps all the rules.");
        return Ok(());
    };
    println!("{:14}{}", "", DAYS.map(|day| format!("{day:5}")).concat().trim_end());
    let roster = week.decode(&cheapest);
    for Shift { site, time, .. } in shifts().filter(|shift| shift.day == 0) {
        let days: String = (0..DAYS.len())
            .map(|day| format!("{:5}", roster[&Shift { site, day, time }]))
            .collect();
        println!("{:14}{}", format!("{site} {time:?}"), days.trim_end());
    }
    println!("Cost {}, proven the least in {} nodes.", cheapest.cost(), solver.stats().nodes());
    Ok(())
}
