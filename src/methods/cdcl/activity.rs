//! Orders the variables by how often they took part in recent conflicts.

const ABSENT: u32 = u32::MAX;
const RESCALE_ABOVE: f64 = 1e100;

/// A binary heap that holds at least the open variables.
pub(super) struct Activity {
    scores: Vec<f64>,
    increment: f64,
    heap: Vec<u32>,
    places: Vec<u32>,
}

impl Activity {
    /// At first, the variables come in their own order.
    pub fn new(variables: usize) -> Self {
        Self {
            scores: (0..variables).map(|variable| 1e-3 / (1 + variable) as f64).collect(),
            increment: 1.0,
            heap: (0..variables as u32).collect(),
            places: (0..variables as u32).collect(),
        }
    }

    #[inline]
    pub fn bump(&mut self, variable: usize) {
        self.scores[variable] += self.increment;
        if self.places[variable] != ABSENT {
            self.rise(self.places[variable] as usize, variable as u32);
        }
    }

    /// Makes all earlier bumps count for less, by this factor.
    pub fn decay(&mut self, factor: f64) {
        self.increment /= factor;
        if self.increment > RESCALE_ABOVE {
            self.scores.iter_mut().for_each(|score| *score /= RESCALE_ABOVE);
            self.increment /= RESCALE_ABOVE;
        }
    }

    #[inline]
    pub fn insert(&mut self, variable: usize) {
        if self.places[variable] == ABSENT {
            self.heap.push(variable as u32);
            self.rise(self.heap.len() - 1, variable as u32);
        }
    }

    pub fn score(&self, variable: usize) -> f64 {
        self.scores[variable]
    }

    /// The most active variable that is open.
    pub fn first(&mut self, mut is_open: impl FnMut(usize) -> bool) -> Option<usize> {
        loop {
            let top = *self.heap.first()? as usize;
            if is_open(top) {
                return Some(top);
            }
            self.places[top] = ABSENT;
            if let Some(last) = self.heap.pop().filter(|_| !self.heap.is_empty()) {
                self.sink(last);
            }
        }
    }

    #[inline]
    fn score_at(&self, place: usize) -> f64 {
        self.scores[self.heap[place] as usize]
    }

    #[inline]
    fn put(&mut self, place: usize, variable: u32) {
        (self.heap[place], self.places[variable as usize]) = (variable, place as u32);
    }

    #[inline]
    fn rise(&mut self, mut place: usize, variable: u32) {
        while place > 0 && self.score_at((place - 1) / 2) < self.scores[variable as usize] {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, variable);
    }

    fn sink(&mut self, variable: u32) {
        let mut place = 0;
        while 2 * place + 1 < self.heap.len() {
            let (left, right) = (2 * place + 1, (2 * place + 2).min(self.heap.len() - 1));
            let child = if self.score_at(right) > self.score_at(left) { right } else { left };
            if self.score_at(child) <= self.scores[variable as usize] {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        self.put(place, variable);
    }
}
