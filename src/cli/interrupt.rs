//! Ends the command at Ctrl-C, SIGTERM, a hang-up, or its time limit.
//!
//! Each of those cancels one token, at which every search and loop looks. A step that cannot look,
//! such as waiting for input, is ended by the one watchdog here, unless a result is being written.

use super::failure::Failure;
use super::progress;
use crate::{CancelToken, StopReason};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Once, OnceLock};
use std::thread;
use std::time::Duration;

/// How long a command gets to stop by itself, and how long if it has a result or a checkpoint to save.
const GRACE: Duration = Duration::from_millis(700);
const SAVING_GRACE: Duration = Duration::from_secs(30);

static SAVES: AtomicBool = AtomicBool::new(false);

/// The writes that have begun, and those that have ended.
static WRITES: [AtomicU64; 2] = [const { AtomicU64::new(0) }; 2];

/// The token that Ctrl-C and the time limit cancel. The first call installs the signal handler.
pub fn token() -> CancelToken {
    static TOKEN: OnceLock<CancelToken> = OnceLock::new();
    let install = || {
        let token = CancelToken::new();
        let cancelled = token.clone();
        // If this fails, the signal keeps its default action, which also ends the run.
        let _ = on_stop_signal(move || {
            cancelled.cancel();
            watch(StopReason::Cancelled)
        });
        token
    };
    TOKEN.get_or_init(install).clone()
}

/// Starts the time limit of the whole command, unless that has been done.
pub fn start_clock(limit: Option<Duration>) {
    static STARTED: Once = Once::new();
    let (Some(limit), token) = (limit, token()) else { return };
    let wait = move || {
        thread::sleep(limit);
        token.expire();
        watch(StopReason::Timeout)
    };
    // Without the thread, each search still keeps to its own timeout.
    STARTED.call_once(|| _ = thread::Builder::new().spawn(wait));
}

/// Why the command is to stop, if it is.
pub fn stop_reason() -> Option<StopReason> {
    let token = token();
    let reason = if token.has_expired() { StopReason::Timeout } else { StopReason::Cancelled };
    token.is_cancelled().then_some(reason)
}

/// Has the watchdog wait for a search to save what it has.
pub fn wait_for_saving() {
    SAVES.store(true, Relaxed);
}

/// Writes some output, which the watchdog does not cut short.
pub fn writing<T>(write: impl FnOnce() -> T) -> T {
    WRITES[0].fetch_add(1, Relaxed);
    let result = write();
    WRITES[1].fetch_add(1, Relaxed);
    result
}

/// Ends the process once it has written nothing for a while.
fn watch(reason: StopReason) {
    let (mut seen, mut idle) = (WRITES[1].load(Relaxed), Duration::ZERO);
    while idle < if SAVES.load(Relaxed) { SAVING_GRACE } else { GRACE } {
        thread::sleep(GRACE);
        let ended = WRITES[1].load(Relaxed);
        // At the time limit, a slow reader still gets all of a result. Ctrl-C does not wait for one.
        let is_blocked = reason == StopReason::Timeout && WRITES[0].load(Relaxed) > ended;
        let is_busy = std::mem::replace(&mut seen, ended) != ended || is_blocked;
        idle = if is_busy { Duration::ZERO } else { idle + GRACE };
    }
    progress::erase();
    std::process::exit(Failure::new(reason.into(), reason).report() as i32);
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
