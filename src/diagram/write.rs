//! Writes a diagram for other programs. Children come before their parents, so the root is last.

use super::nodes::{EMPTY, NONE, NodeId};
use super::queries::Diagram;
use crate::model::OptionId;
use std::fmt::Display;
use std::io::{self, Write};

/// Writing. In the two text forms, `number` gives the variable of an option, and should ascend
/// from 1 or more.
impl<C> Diagram<C> {
    /// Writes a line `id: (~variable?without:with)` for each node, as Knuth's programs do. Ids are
    /// hexadecimal, and 0 and 1 are the terminals. As in DLX6, a last line `id: (~0?0:root)`
    /// names the root.
    pub fn write_knuth(
        &self,
        mut output: impl Write,
        number: impl Fn(OptionId) -> usize,
    ) -> io::Result<()> {
        for (id, node) in self.nodes.iter() {
            let variable = number(node.option);
            writeln!(output, "{id:x}: (~{variable}?{:x}:{:x})", node.without, node.with)?;
        }
        writeln!(output, "{:x}: (~0?0:{:x})", self.nodes.len() + 2, self.root)
    }

    /// Writes what Graphillion's `load` reads. That needs an
    /// [ordered](crate::Solver::ordered_diagram) diagram, and any other is refused.
    pub fn write_graphillion(
        &self,
        mut output: impl Write,
        number: impl Fn(OptionId) -> usize,
    ) -> io::Result<()> {
        if !self.ordered {
            let cause = "Graphillion reads only ordered diagrams";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
        }
        let name = |id: NodeId| match id {
            NONE => "B".into(),
            EMPTY => "T".into(),
            id => id.to_string(),
        };
        if self.root <= EMPTY {
            writeln!(output, "{}", name(self.root))?;
        }
        for (id, node) in self.nodes.iter() {
            let (without, with) = (name(node.without), name(node.with));
            writeln!(output, "{id} {} {without} {with}", number(node.option))?;
        }
        writeln!(output, ".")
    }

    /// Writes a drawing for Graphviz. A solid edge takes the option, and a dashed one does not.
    /// Edges to the terminal without solutions are left out.
    pub fn write_dot<L: Display>(
        &self,
        mut output: impl Write,
        label: impl Fn(OptionId) -> L,
    ) -> io::Result<()> {
        let (terminal, sign) = if self.is_empty() { (NONE, '⊥') } else { (EMPTY, '⊤') };
        writeln!(output, "digraph solutions {{\n  {terminal} [label=\"{sign}\", shape=box];")?;
        for (id, node) in self.nodes.iter() {
            // Graphviz reads escapes and HTML entities in a label.
            let text = label(node.option).to_string().replace('\\', "\\\\").replace('"', "\\\"");
            writeln!(output, "  {id} [label=\"{}\"];", text.replace('&', "&amp;"))?;
            writeln!(output, "  {id} -> {};", node.with)?;
            if node.without != NONE {
                writeln!(output, "  {id} -> {} [style=dashed];", node.without)?;
            }
        }
        writeln!(output, "}}")
    }
}
