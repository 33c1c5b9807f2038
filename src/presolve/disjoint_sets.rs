//! Union-find.

/// A partition of the numbers from 0 on. The smallest member of a set stands for it.
#[derive(Clone, Debug, Default)]
pub(crate) struct DisjointSets {
    parents: Vec<u32>,
}

impl DisjointSets {
    /// The numbers below `size`, each in a set of its own.
    pub fn of_size(size: usize) -> Self {
        Self { parents: (0..size as u32).collect() }
    }

    pub fn clear(&mut self) {
        self.parents.clear();
    }

    /// Adds the next number as a set of its own, and returns it.
    pub fn push(&mut self) -> u32 {
        let member = self.parents.len() as u32;
        self.parents.push(member);
        member
    }

    #[inline]
    pub fn find(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    /// Tells whether the two were apart.
    #[inline]
    pub fn unite(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b) as usize] = a.min(b);
        a != b
    }
}
