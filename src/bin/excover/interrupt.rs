//! Ctrl-C and SIGTERM.

use crate::failure::Exit;
use excover::CancelToken;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// How long a command gets to stop by itself. One that waits for input never notices the token.
const GRACE: Duration = Duration::from_millis(700);

/// How long it gets if it has a checkpoint to save.
const SAVING_GRACE: Duration = Duration::from_secs(30);

static SAVING: AtomicBool = AtomicBool::new(false);

/// The token that Ctrl-C cancels. The first call installs the handler.
pub fn token() -> CancelToken {
    static TOKEN: OnceLock<CancelToken> = OnceLock::new();
    let install = || {
        let token = CancelToken::new();
        let cancelled = token.clone();
        // If this fails, the signal keeps its default action, which also ends the run.
        let _ = ctrlc::set_handler(move || {
            cancelled.cancel();
            std::thread::sleep(if SAVING.load(Relaxed) { SAVING_GRACE } else { GRACE });
            std::process::exit(Exit::Interrupted as i32);
        });
        token
    };
    TOKEN.get_or_init(install).clone()
}

/// Has Ctrl-C wait for a checkpoint to be written.
pub fn wait_for_checkpoint() {
    SAVING.store(true, Relaxed);
}
