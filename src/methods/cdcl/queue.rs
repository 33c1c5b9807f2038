//! Orders the variables by the latest conflict that they took part in: "move to front".

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Link {
    older: u32,
    newer: u32,
    stamp: u64,
}

pub(super) struct Queue {
    links: Vec<Link>,
    newest: u32,
    /// All newer variables have values.
    cursor: u32,
    cursor_stamp: u64,
    bumped: Vec<(u64, u32)>,
}

impl Queue {
    /// At first, the variables come in their own order. There must be at least one.
    pub fn new(variables: usize) -> Self {
        let link = |at: u32| Link {
            older: if at as usize + 1 < variables { at + 1 } else { NONE },
            newer: at.wrapping_sub(1),
            stamp: variables as u64 - u64::from(at),
        };
        let links = (0..variables as u32).map(link).collect();
        Self { links, newest: 0, cursor: 0, cursor_stamp: variables as u64, bumped: Vec::new() }
    }

    pub fn stamp(&self, variable: usize) -> u64 {
        self.links[variable].stamp
    }

    /// Moves variables that have values to the front, and keeps their order among themselves.
    pub fn bump(&mut self, variables: impl Iterator<Item = usize>) {
        self.bumped.extend(variables.map(|it| (self.links[it].stamp, it as u32)));
        self.bumped.sort_unstable_by_key(|it| it.0);
        for (_, variable) in self.bumped.drain(..) {
            let Link { older, newer, .. } = self.links[variable as usize];
            if newer == NONE {
                continue;
            }
            if self.cursor == variable {
                (self.cursor, self.cursor_stamp) = (newer, self.links[newer as usize].stamp);
            }
            self.links[newer as usize].older = older;
            if let Some(link) = self.links.get_mut(older as usize) {
                link.newer = newer;
            }
            let front = &mut self.links[self.newest as usize];
            front.newer = variable;
            self.links[variable as usize] =
                Link { older: self.newest, newer: NONE, stamp: front.stamp + 1 };
            self.newest = variable;
        }
    }

    /// Notes that a variable has lost its value.
    #[inline]
    pub fn insert(&mut self, variable: usize) {
        let stamp = self.links[variable].stamp;
        if stamp > self.cursor_stamp {
            (self.cursor, self.cursor_stamp) = (variable as u32, stamp);
        }
    }

    /// The newest variable that is open.
    #[inline]
    pub fn first(&mut self, mut is_open: impl FnMut(usize) -> bool) -> Option<usize> {
        let mut variable = self.cursor as usize;
        while !is_open(variable) {
            variable = Some(self.links[variable].older).filter(|&older| older != NONE)? as usize;
        }
        (self.cursor, self.cursor_stamp) = (variable as u32, self.links[variable].stamp);
        Some(variable)
    }
}
