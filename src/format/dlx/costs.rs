//! Spells DLX options again from the problem, which takes far less memory than their lines would.
//!
//! The problem knows only the sum of an option's costs. Where that does not give the spelling back
//! (`|3 |4`, `|0`, a cost before an item), a pattern is kept: the option from its first cost on,
//! with `_` for each item and no spaces.

use crate::format::Decimal;
use crate::model::Lists;
use crate::{OptionId, OptionRef, limits};
use std::fmt::{self, Write};

#[derive(Debug, Default)]
pub(in crate::format) struct CostSpellings {
    /// Ascending, and parallel to `patterns`.
    options: Vec<OptionId>,
    patterns: Lists<u8>,
}

impl CostSpellings {
    pub fn record(&mut self, option: OptionId, pattern: &[u8]) -> Result<(), String> {
        let is_plain = match pattern {
            [] => true,
            [b'|', b'1'..=b'9', rest @ ..] | [b'|', b'-', b'1'..=b'9', rest @ ..] => {
                rest.iter().all(u8::is_ascii_digit)
            }
            _ => false,
        };
        if is_plain {
            return Ok(());
        }
        if self.patterns.values().len() + pattern.len() > limits::COST_BYTES {
            let limit = limits::COST_BYTES >> 20;
            return Err(format!(
                "the costs take more than the limit of {limit} MiB; write one for each option, last"
            ));
        }
        self.options.push(option);
        self.patterns.push_slice(pattern);
        Ok(())
    }

    pub fn spell<C>(
        &self,
        option: &OptionRef<'_, String, C>,
        cost: Decimal,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        let pattern = self.options.binary_search(&option.id()).map(|at| &self.patterns[at]);
        let pattern = pattern.unwrap_or_default();
        let mut items = option.items().zip(option.weights());
        let leading = items.len() - pattern.iter().filter(|&&byte| byte == b'_').count();
        let mut separator = "";
        for byte in std::iter::repeat_n(b'_', leading).chain(pattern.iter().copied()) {
            if matches!(byte, b'_' | b'|') {
                f.write_str(std::mem::replace(&mut separator, " "))?;
            }
            match (byte == b'_').then(|| items.next()).flatten() {
                Some(((name, None), 1)) => f.write_str(name)?,
                Some(((name, None), weight)) => write!(f, "{name}*{weight}")?,
                Some(((name, Some(color)), _)) => write!(f, "{name}:{color}")?,
                None => f.write_char(byte.into())?,
            }
        }
        if option.cost() != 0 && pattern.is_empty() { write!(f, " |{cost}") } else { Ok(()) }
    }
}
