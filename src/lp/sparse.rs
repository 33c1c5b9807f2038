//! Sparse rows, of which most hold only ones.

use crate::model::Lists;

/// Rows of indices with coefficients. A row of ones stores none, so reading it costs nothing more.
#[derive(Clone)]
pub(crate) struct Sparse<I, T> {
    pub indices: Lists<I>,
    pub coefficients: Lists<T>,
}

impl<I, T> Default for Sparse<I, T> {
    fn default() -> Self {
        Self { indices: Lists::default(), coefficients: Lists::default() }
    }
}

impl<I: Copy, T: Copy + From<u8>> Sparse<I, T> {
    pub fn len(&self) -> usize {
        self.indices.len()
    }

    pub fn entries(&self) -> usize {
        self.indices.values().len()
    }

    pub fn clear(&mut self) {
        self.indices.clear();
        self.coefficients.clear();
    }

    /// Adds a row, whose `coefficients` may be left out if they are all 1.
    pub fn push(
        &mut self,
        indices: impl IntoIterator<Item = I>,
        coefficients: impl IntoIterator<Item = T>,
    ) {
        self.indices.push(indices);
        self.coefficients.push(coefficients);
    }

    #[inline]
    pub fn is_plain(&self, row: usize) -> bool {
        self.coefficients.span(row).is_empty()
    }

    #[inline]
    pub fn terms(&self, row: usize) -> impl ExactSizeIterator<Item = (I, T)> + Clone {
        let coefficients = &self.coefficients[row];
        let term =
            move |(at, &index)| (index, coefficients.get::<usize>(at).map_or(1.into(), |it| *it));
        self.indices[row].iter().enumerate().map(term)
    }
}

impl Sparse<u32, f64> {
    /// The columns, of which there are so many.
    pub fn transposed(&self, columns: usize) -> Self {
        let rows = (0..self.len()).take_while(|_| !self.coefficients.values().is_empty());
        let terms = rows.flat_map(|row| self.terms(row).map(|(column, it)| (column as usize, it)));
        let coefficients = Lists::grouped(columns, terms);
        Self { indices: self.indices.transposed(columns), coefficients }
    }
}
