//! The progress line on a terminal.

use crate::format::Decimal;
use crate::{Count, Progress};
use console::Term;
use indicatif::HumanDuration;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// Shorter runs show nothing.
const DELAY: Duration = Duration::from_secs(1);

const MILLENNIUM: Duration = Duration::from_secs(1000 * 365 * 24 * 3600);

/// Columns left free, so that the `^C` that a terminal echoes does not wrap onto another line.
const SPARE_COLUMNS: usize = 6;

/// Whether a line is on the screen.
static SHOWN: Mutex<bool> = Mutex::new(false);

#[derive(Clone, Default)]
pub struct ProgressLine {
    cleared: Arc<AtomicBool>,
    cost_places: u32,
}

impl ProgressLine {
    /// A line on stderr, if that is a terminal.
    pub fn on_terminal() -> Option<Self> {
        (Term::stderr().is_term() && !console::is_dumb()).then(Self::default)
    }

    pub fn with_cost_places(self, cost_places: u32) -> Self {
        Self { cost_places, ..self }
    }

    /// Replaces the line's text.
    pub fn set(&self, text: String) {
        let Ok(mut shown) = SHOWN.lock() else { return };
        if !self.cleared.load(Relaxed) {
            let terminal = Term::buffered_stderr();
            let room = usize::from(terminal.size().1).saturating_sub(SPARE_COLUMNS);
            let _ = terminal.clear_line();
            let _ = terminal.write_str(&format!("{text:.room$}")).and_then(|()| terminal.flush());
            *shown = true;
        }
    }

    pub fn show(&self, progress: &Progress) {
        if progress.elapsed() < DELAY {
            return;
        }
        let decimal = |units| Decimal::new(units, self.cost_places);
        if let Some(bound) = progress.bound().map(decimal) {
            let found = match progress.cost().map(decimal).zip(progress.gap()) {
                Some((cost, gap)) => format!("cost {cost} | gap {:.2}%", 100.0 * gap),
                None => "no solution yet".into(),
            };
            let nodes = indicatif::HumanCount(progress.nodes());
            return self.set(format!("{found} | bound {bound} | {nodes} nodes"));
        }
        let left = match progress.time_left() {
            Some(left) if left < MILLENNIUM => format!("about {} left", HumanDuration(left)),
            _ => "no end in sight".into(),
        };
        let (percent, solutions) = (100.0 * progress.fraction(), short(progress.solutions()));
        let speed = progress.nodes() as f64 / progress.elapsed().as_secs_f64() / 1e6;
        self.set(format!("{percent:.1}% | {solutions} solutions | {speed:.2}M nodes/s | {left}"));
    }

    /// Takes the line off the screen for good.
    pub fn clear(&self) {
        self.cleared.store(true, Relaxed);
        erase();
    }
}

/// Takes any progress line off the screen.
pub fn erase() {
    if SHOWN.lock().is_ok_and(|mut shown| std::mem::take(&mut *shown)) {
        let _ = Term::stderr().clear_line();
    }
}

fn short(count: &Count) -> String {
    match count.to_u64() {
        Some(count) if count < 1_000_000_000_000 => indicatif::HumanCount(count).to_string(),
        _ => format!("{:.3e}", count.to_f64()),
    }
}
