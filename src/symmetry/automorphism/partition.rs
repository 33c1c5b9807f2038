//! An ordered partition of a graph's vertices, and its refinement.
//!
//! A cell is a run of `order`, and is named by the place where it starts. Every choice here depends
//! on places and counts alone, never on a vertex's number, so isomorphic graphs are refined alike.

use super::graph::{Graph, Label};
use std::collections::VecDeque;

#[derive(Clone, Copy, Default)]
struct Vertex {
    place: u32,
    cell: u32,
    /// Its neighbours in the cell that is splitting the others.
    hits: u32,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    len: u32,
    /// Its vertices with hits. They are gathered at its end.
    touched: u32,
    queued: bool,
}

#[derive(Default)]
pub(super) struct Partition {
    order: Vec<u32>,
    vertices: Vec<Vertex>,
    cells: Vec<Cell>,
    /// Every cell, in the order in which they were made.
    trail: Vec<u32>,
    /// The cells by which the others have yet to be split.
    queue: VecDeque<u32>,
    touched: Vec<u32>,
    cursors: Vec<u32>,
    /// A hash of the splits since the latest choice.
    trace: u64,
    /// Elementary steps, for the caller to take.
    pub steps: u64,
}

impl Partition {
    /// Starts with a cell for each label, and refines. Appends the labels and their numbers.
    pub fn start(&mut self, graph: &Graph, census: &mut Vec<u32>) {
        let (labels, count) = (&graph.labels, graph.labels.len());
        let mut order = std::mem::take(&mut self.order);
        order.clear();
        order.extend(0..count as u32);
        order.sort_unstable_by_key(|&vertex| labels[vertex as usize]);
        self.vertices.resize(count, Vertex::default());
        self.cells.clear();
        self.cells.resize(count, Cell::default());
        self.trail.clear();
        let mut cell = 0;
        for run in order.chunk_by(|&a, &b| labels[a as usize] == labels[b as usize]) {
            for (place, &vertex) in (cell..).zip(run) {
                self.vertices[vertex as usize] = Vertex { place, cell, hits: 0 };
            }
            self.cells[cell as usize].len = run.len() as u32;
            self.trail.push(cell);
            self.enqueue(cell);
            census.extend(labels[run[0] as usize].words());
            census.push(run.len() as u32);
            cell += run.len() as u32;
        }
        self.order = order;
        self.steps += 4 * count as u64;
        self.refine(graph);
    }

    /// Gives a vertex a cell of its own, and refines. Returns a hash of what that did.
    pub fn individualize(&mut self, graph: &Graph, vertex: u32) -> u64 {
        let cell = self.vertices[vertex as usize].cell;
        self.cells[cell as usize].len -= 1;
        let last = cell + self.cells[cell as usize].len;
        self.move_to(vertex, last);
        self.open_cell(last, 1);
        self.enqueue(last);
        self.trace = 0;
        self.refine(graph);
        self.trace
    }

    pub fn cell_count(&self) -> usize {
        self.trail.len()
    }

    /// Merges the newest cells back until so many are left.
    pub fn undo_to(&mut self, cell_count: usize) {
        for cell in self.trail.drain(cell_count..).rev() {
            let (start, len) = (cell as usize, self.cells[cell as usize].len);
            let before = self.vertices[self.order[start - 1] as usize].cell;
            self.cells[before as usize].len += len;
            for &vertex in &self.order[start..][..len as usize] {
                self.vertices[vertex as usize].cell = before;
            }
            self.steps += u64::from(len);
        }
    }

    pub fn members(&self, cell: u32) -> &[u32] {
        &self.order[cell as usize..][..self.cells[cell as usize].len as usize]
    }

    /// The option vertices, in order.
    pub fn options(&self, graph: &Graph) -> &[u32] {
        &self.order[..graph.option_vertices()]
    }

    /// The first of the largest cells of options, unless each option has its own. Then the
    /// vertices that still share a cell are items that say the same, and need no telling apart.
    pub fn target(&mut self, graph: &Graph) -> Option<u32> {
        let (mut cell, mut target, mut most) = (0, None, 1);
        while ((cell + most) as usize) < graph.option_vertices() {
            let len = self.cells[cell as usize].len;
            if len > most {
                (target, most) = (Some(cell), len);
            }
            cell += len;
            self.steps += 1;
        }
        target
    }

    /// Writes out the whole graph with places for names. Each option must have its own cell.
    pub fn certificate(&mut self, graph: &Graph, words: &mut Vec<u32>) {
        let (options, others) = self.order.split_at(graph.option_vertices());
        self.cursors.resize(self.order.len(), 0);
        words.clear();
        for &vertex in others {
            let neighbors = &graph.neighbors[vertex as usize];
            words.push(neighbors.len() as u32);
            self.cursors[vertex as usize] = words.len() as u32;
            words.resize(words.len() + neighbors.len(), u32::MAX);
            if let (Label::Color, Some(&item)) = (graph.labels[vertex as usize], neighbors.last()) {
                let last = words.len() - 1;
                words[last] = self.vertices[item as usize].cell;
            }
        }
        for (place, &option) in (0..).zip(options) {
            for &neighbor in &graph.neighbors[option as usize] {
                let cursor = &mut self.cursors[neighbor as usize];
                words[*cursor as usize] = place;
                *cursor += 1;
            }
        }
        self.steps += words.len() as u64;
    }

    /// Splits cells until the vertices of each have equally many neighbours in each other.
    fn refine(&mut self, graph: &Graph) {
        while let Some(splitter) = self.queue.pop_front() {
            self.cells[splitter as usize].queued = false;
            if self.trail.len() == self.order.len() {
                continue;
            }
            // No edge joins two vertices of a cell, so the splitter itself stays in place.
            for place in splitter..splitter + self.cells[splitter as usize].len {
                let neighbors = &graph.neighbors[self.order[place as usize] as usize];
                neighbors.iter().for_each(|&neighbor| self.hit(neighbor));
                self.steps += 2 + neighbors.len() as u64;
            }
            let mut touched = std::mem::take(&mut self.touched);
            touched.sort_unstable();
            touched.drain(..).for_each(|cell| self.split(cell));
            self.touched = touched;
        }
    }

    #[inline]
    fn hit(&mut self, vertex: u32) {
        let state = &mut self.vertices[vertex as usize];
        let (start, cell) = (state.cell, &mut self.cells[state.cell as usize]);
        if cell.len == 1 {
            return;
        }
        state.hits += 1;
        if state.hits == 1 {
            if cell.touched == 0 {
                self.touched.push(start);
            }
            cell.touched += 1;
            let place = start + cell.len - cell.touched;
            self.move_to(vertex, place);
        }
    }

    /// Splits a cell by the hits of its vertices.
    fn split(&mut self, cell: u32) {
        let Cell { len, touched, queued } = self.cells[cell as usize];
        let (first_touched, end) = (cell + len - touched, cell + len);
        let run = &mut self.order[first_touched as usize..end as usize];
        let hits = |&vertex: &u32| self.vertices[vertex as usize].hits;
        if !run.is_sorted_by_key(hits) {
            run.sort_unstable_by_key(hits);
            (first_touched..).zip(run).for_each(|(at, v)| self.vertices[*v as usize].place = at);
        }
        self.steps += 4 + 2 * u64::from(touched);
        self.cells[cell as usize] = Cell { len: len - touched, touched: 0, queued };
        let (made, mut largest, mut start) = (self.trail.len(), cell, first_touched);
        while start < end {
            let hits = self.vertices[self.order[start as usize] as usize].hits;
            let mut len = 0;
            for &vertex in &self.order[start as usize..end as usize] {
                if self.vertices[vertex as usize].hits != hits {
                    break;
                }
                self.vertices[vertex as usize].hits = 0;
                len += 1;
            }
            if start == cell {
                self.cells[cell as usize].len = len;
            } else {
                self.open_cell(start, len);
            }
            if len > self.cells[largest as usize].len {
                largest = start;
            }
            let event = u64::from(start) << 32 | u64::from(hits);
            self.trace = (self.trace.rotate_left(23) ^ event).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            start += len;
        }
        // Hopcroft's rule: once the whole cell has split the others, one piece follows from the rest.
        let spared = if queued { cell } else { largest };
        if cell != spared {
            self.enqueue(cell);
        }
        for index in made..self.trail.len() {
            if self.trail[index] != spared {
                self.enqueue(self.trail[index]);
            }
        }
    }

    fn open_cell(&mut self, cell: u32, len: u32) {
        self.cells[cell as usize] = Cell { len, touched: 0, queued: false };
        self.trail.push(cell);
        for &vertex in &self.order[cell as usize..][..len as usize] {
            self.vertices[vertex as usize].cell = cell;
        }
    }

    fn enqueue(&mut self, cell: u32) {
        self.cells[cell as usize].queued = true;
        self.queue.push_back(cell);
    }

    #[inline]
    fn move_to(&mut self, vertex: u32, place: u32) {
        let from = std::mem::replace(&mut self.vertices[vertex as usize].place, place);
        let other = std::mem::replace(&mut self.order[place as usize], vertex);
        self.order[from as usize] = other;
        self.vertices[other as usize].place = from;
    }
}
