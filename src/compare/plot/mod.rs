//! A report as SVG.

mod canvas;
mod overview;
mod panel;
mod scale;

use super::{Measure, Report, SetupError};
use canvas::{Anchor, Canvas, Font, pen};
use panel::Panel;
use std::fmt;

const MARGIN: f64 = 24.0;
/// The room for one plot with its labels, and for one entry of the legend.
const PANEL: (f64, f64) = (370.0, 356.0);
const ENTRY: (f64, f64) = (185.0, 18.0);

/// A kind of plot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Plot {
    /// For each heuristic, its finished runs from the cheapest to the dearest.
    Cactus,
    /// Dolan and Moré's performance profile: the share of cases in which a heuristic is within
    /// some factor of the best.
    Profile,
    /// One heuristic against the baseline, with a point for each case.
    Scatter,
}

/// Plots of a [`Report`], side by side. It displays as an SVG image that can be read in grey.
///
/// It has all three [plots](Plot) unless you choose. For one problem with one seed it has instead
/// each run's time, and the nodes at each depth.
#[derive(Clone, Debug)]
pub struct Figure<'r> {
    report: &'r Report,
    title: String,
    plots: Option<Vec<Plot>>,
    measure: Option<Measure>,
    versus: Option<usize>,
}

impl<'r> Figure<'r> {
    pub(super) fn new(report: &'r Report) -> Self {
        Self { report, title: String::new(), plots: None, measure: None, versus: None }
    }

    /// Adds a heading, and a line on the counts.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Draws these plots.
    pub fn plots(self, plots: impl IntoIterator<Item = Plot>) -> Self {
        Self { plots: Some(plots.into_iter().collect()), ..self }
    }

    /// Plots nodes or time. The default is time.
    pub fn measure(self, measure: Measure) -> Self {
        Self { measure: Some(measure), ..self }
    }

    /// Chooses the [row](super::Row::name) that the scatter plot sets against the baseline. The
    /// default is the best of the others.
    pub fn versus(self, name: &str) -> Result<Self, SetupError> {
        Ok(Self { versus: Some(self.report.grid().find(name)?), ..self })
    }

    fn best_rival(&self, measure: Measure) -> usize {
        let rows = self.report.summary().rows.iter().enumerate();
        let rivals = rows.filter(|&(at, _)| at != self.report.baseline).filter_map(|(at, row)| {
            let score = if measure == Measure::Nodes { row.nodes } else { row.seconds };
            Some((at, row.runs - row.finished, score.mean?))
        });
        let best = rivals.min_by(|a, b| a.1.cmp(&b.1).then(a.2.total_cmp(&b.2)));
        let last = self.report.summary().rows.len().saturating_sub(1);
        best.map_or(last, |it| it.0)
    }

    fn draw(&self) -> String {
        let plots = self.plots.as_deref().unwrap_or(&[Plot::Cactus, Plot::Profile, Plot::Scatter]);
        let (grid, measure) = (self.report.grid(), self.measure.unwrap_or_default());
        let (mut canvas, columns) = (Canvas::default(), plots.len().max(1));
        let mut top = 8.0;
        if !self.title.is_empty() {
            let title = shortened(&self.title, 34 * columns);
            let counts = shortened(&self.report.verdict(), 70 * columns);
            canvas.text((MARGIN, 36.0), Font::Title, Anchor::Start, &title);
            canvas.text((MARGIN, 55.0), Font::Faint, Anchor::Start, &counts);
            top = 64.0;
        }
        for (column, plot) in plots.iter().enumerate() {
            let corner = (MARGIN + column as f64 * PANEL.0, top);
            let mut panel = Panel::new(&mut canvas, corner, &grid, measure);
            match plot {
                Plot::Cactus => panel.cactus(),
                Plot::Profile => panel.profile(),
                Plot::Scatter => {
                    let versus = self.versus.unwrap_or_else(|| self.best_rival(measure));
                    panel.scatter(self.report.baseline, versus);
                }
            }
        }

        let has_curves = plots.iter().any(|&plot| plot != Plot::Scatter);
        let is_drawn = |&it: &usize| grid.runs_of(it).any(|run| measure.of(run).is_some());
        let mut bottom = top + PANEL.1;
        for (place, contender) in
            grid.contenders().filter(|it| has_curves && is_drawn(it)).enumerate()
        {
            let x = MARGIN + (place % (2 * columns)) as f64 * ENTRY.0;
            let y = top + PANEL.1 + (1 + place / (2 * columns)) as f64 * ENTRY.1;
            canvas.line(&[(x, y - 4.0), (x + 40.0, y - 4.0)], pen(contender));
            canvas.marker((x + 20.0, y - 4.0), pen(contender));
            let name = shortened(&grid.name(contender), 23);
            canvas.text((x + 46.0, y), Font::Value, Anchor::Start, &name);
            bottom = y;
        }
        canvas.finish((2.0 * MARGIN + columns as f64 * PANEL.0, bottom + 16.0))
    }
}

impl fmt::Display for Figure<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_chosen = self.plots.is_some() || self.measure.is_some() || self.versus.is_some();
        let is_overview = self.report.summary().cases <= 1 && !is_chosen;
        f.write_str(&if is_overview { self.report.overview(&self.title) } else { self.draw() })
    }
}

fn shortened(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        Some(_) => text.chars().take(most - 1).chain(['…']).collect(),
        None => text.to_owned(),
    }
}
