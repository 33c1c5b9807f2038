//! Stopping work from outside.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

const CANCELLED: u8 = 1;
const EXPIRED: u8 = 2;

/// Stops searches from another thread or a signal handler. Clones share their state.
///
/// ```
/// let token = excover::CancelToken::new();
/// token.clone().cancel();
/// assert!(token.is_cancelled());
/// ```
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicU8>);

impl CancelToken {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that holds this token, now and from now on.
    pub fn cancel(&self) {
        self.0.store(CANCELLED, Relaxed);
    }

    /// Cancels because time is up, unless it is cancelled already.
    #[cfg(feature = "cli")]
    pub(crate) fn expire(&self) {
        _ = self.0.compare_exchange(0, EXPIRED, Relaxed, Relaxed);
    }

    pub(crate) fn has_expired(&self) -> bool {
        self.0.load(Relaxed) == EXPIRED
    }

    /// Whether [`cancel`](Self::cancel) was called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed) != 0
    }
}
