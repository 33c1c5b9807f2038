//! The integers that stand for items and options.

use serde::{Deserialize, Serialize};
use std::fmt;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(u32);

        impl $name {
            /// The id at a position, counted from 0.
            #[inline]
            pub const fn new(index: usize) -> Self {
                // Saturating keeps an absurd index out of range, where truncating could alias a real one.
                Self(if index > u32::MAX as usize { u32::MAX } else { index as u32 })
            }

            /// The position, counted from 0.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

id! {
    /// An item (a column). Primary items come first, then secondary ones, each in declaration order.
    ItemId
}

id! {
    /// An option (a row), numbered in the order in which options were added.
    OptionId
}
