//! Why a problem cannot be built.

use super::OptionId;

/// A mistake in an encoding. Items are named by their `Debug` form.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are the culprits that each variant describes")]
pub enum BuildError {
    /// An option uses an item that is neither primary nor secondary.
    #[error("option {option} uses the undeclared item {item}")]
    #[non_exhaustive]
    UndeclaredItem { option: OptionId, item: String },
    /// An item is declared twice.
    #[error("item {item} is declared twice")]
    #[non_exhaustive]
    DuplicateItem { item: String },
    /// An option lists an item twice.
    #[error("option {option} lists item {item} twice")]
    #[non_exhaustive]
    RepeatedItem { option: OptionId, item: String },
    /// An option gives a colour to a primary item.
    #[error("option {option} colours the primary item {item}; only secondary items take colours")]
    #[non_exhaustive]
    ColoredPrimary { option: OptionId, item: String },
    /// An option has no primary item, so nothing would ever choose it.
    #[error("option {option} has no primary item; its items are [{items}]")]
    #[non_exhaustive]
    NoPrimaryItem { option: OptionId, items: String },
    /// An item's multiplicity is an empty range.
    #[error("item {item} must be covered at least {min} and at most {max} times, an empty range")]
    #[non_exhaustive]
    EmptyRange { item: String, min: usize, max: usize },
    /// An option gives an item the weight 0.
    #[error("option {option} gives item {item} the weight 0; a weight is at least 1")]
    #[non_exhaustive]
    ZeroWeight { option: OptionId, item: String },
    /// An option gives a weight to a secondary item.
    #[error("option {option} weighs the secondary item {item}; only primary items take weights")]
    #[non_exhaustive]
    WeightedSecondary { option: OptionId, item: String },
    /// An item's weights exceed [`limits::WEIGHT`](crate::limits::WEIGHT).
    #[error("the weights of item {item} add up to more than {limit}, which is the limit")]
    #[non_exhaustive]
    TooHeavy { item: String, limit: u64 },
    /// One of the [`rules`](crate::rules), or a variable, is refused.
    #[error("{rule} {reason}")]
    #[non_exhaustive]
    Rule { rule: String, reason: String },
    /// The problem exceeds one of the [`limits`](crate::limits).
    #[error("the problem has more than {limit} {what}, which is the limit")]
    #[non_exhaustive]
    TooLarge { what: &'static str, limit: usize },
}

crate::readable::debug_as_display!(BuildError);
