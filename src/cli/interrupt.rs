//! Signals: Ctrl-C, SIGTERM, a hang-up, and the limit on file size.

use crate::CancelToken;
use crate::cli::failure::Exit;
use crate::cli::progress;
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
        let _ = on_stop_signal(move || {
            cancelled.cancel();
            std::thread::sleep(if SAVING.load(Relaxed) { SAVING_GRACE } else { GRACE });
            progress::erase();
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

/// Has a write past `ulimit -f` fail like any other, where it would kill the process.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(
        signal_hook::consts::SIGXFSZ,
        std::sync::Arc::new(AtomicBool::new(false)),
    );
}

/// Leaves alone the signals that were ignored at the start, as under `nohup`.
#[cfg(unix)]
fn on_stop_signal(handler: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    // Where the system does not tell, a hang-up keeps the action that it has.
    let ignored = ignored_signals().unwrap_or(1 << (SIGHUP - 1));
    let mut signals = signal_hook::iterator::Signals::new::<_, i32>([])?;
    let handle = signals.handle();
    std::thread::Builder::new().spawn(move || signals.forever().next().map(|_| handler()))?;
    [SIGHUP, SIGINT, SIGTERM]
        .into_iter()
        .filter(|signal| ignored >> (signal - 1) & 1 == 0)
        .try_for_each(|signal| handle.add_signal(signal))
}

/// Bit `n - 1` stands for signal `n`.
#[cfg(unix)]
fn ignored_signals() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}

#[cfg(not(unix))]
use ctrlc::set_handler as on_stop_signal;
