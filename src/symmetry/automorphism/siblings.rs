//! The children of a node in the search for automorphisms. One of each orbit is enough.

use crate::presolve::DisjointSets;

pub(super) struct Siblings {
    vertices: Vec<u32>,
    /// Under the generators that fix the path to the node.
    orbits: DisjointSets,
    generators_seen: usize,
    first: u32,
    next: u32,
}

impl Siblings {
    /// `first` has been tried already.
    pub fn new(vertices: &[u32], first: u32) -> Self {
        let mut vertices = vertices.to_vec();
        vertices.sort_unstable();
        let first = vertices.partition_point(|&vertex| vertex < first) as u32;
        let orbits = DisjointSets::of_size(vertices.len());
        Self { vertices, orbits, generators_seen: 0, first, next: 0 }
    }

    /// Takes in the generators that are new since the last call. Returns the steps that this took.
    pub fn catch_up(&mut self, generators: &[Vec<(u32, u32)>], on_path: &[bool]) -> u64 {
        let mut steps = 0;
        for moves in &generators[self.generators_seen..] {
            steps += 2 * moves.len() as u64;
            if moves.iter().any(|&(from, _)| on_path[from as usize]) {
                continue;
            }
            for (from, to) in moves {
                if let Ok(from) = self.vertices.binary_search(from)
                    && let Ok(to) = self.vertices.binary_search(to)
                {
                    self.orbits.unite(from as u32, to as u32);
                }
            }
        }
        self.generators_seen = generators.len();
        steps
    }

    /// A child from an orbit that has not been tried. They come ascending, so it is its orbit's least.
    pub fn next_orbit(&mut self) -> Option<u32> {
        let first = self.orbits.find(self.first);
        let mut children = self.next..self.vertices.len() as u32;
        let child = children.find(|&child| child != first && self.orbits.find(child) == child);
        self.next = children.start;
        Some(self.vertices[child? as usize])
    }

    pub fn first_orbit_size(&mut self) -> usize {
        let first = self.orbits.find(self.first);
        (0..self.vertices.len() as u32).filter(|&child| self.orbits.find(child) == first).count()
    }
}
