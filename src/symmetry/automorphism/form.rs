//! A short name for a graph whose vertices are in a given order.

use sha2::{Digest, Sha256};

/// The SHA-256 digest of a graph written out in full, which would take kilobytes to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Form([u8; 32]);

impl Form {
    pub(super) fn of(census: &[u32], certificate: &[u32]) -> Self {
        let digest = Sha256::new_with_prefix(census.len().to_le_bytes())
            .chain_update(bytemuck::cast_slice(census))
            .chain_update(bytemuck::cast_slice(certificate));
        Self(digest.finalize().into())
    }
}
