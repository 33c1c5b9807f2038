//! Tells JavaScript how a request is getting on.

use crate::fault::Fault;
use excover::Progress;
use excover::format::Decimal;
use js_sys::Function;
use serde_json::{Value, json};
use std::cell::RefCell;
use std::fmt::Display;
use wasm_bindgen::JsValue;

thread_local! {
    /// A solver's callback must be `Send`, and a JavaScript function is not.
    static LISTENER: RefCell<Option<Function>> = const { RefCell::new(None) };
}

pub fn heard_by<T>(listener: Function, work: impl FnOnce() -> T) -> T {
    let outer = LISTENER.replace(Some(listener));
    let result = work();
    LISTENER.set(outer);
    result
}

pub fn tell(news: Value) {
    if let Some(listener) = LISTENER.with_borrow(Clone::clone) {
        // The wrapper in `lib/` keeps what a listener throws, and throws it afterwards.
        _ = listener.call1(&JsValue::NULL, &news.to_string().into());
    }
}

pub fn warn(line: Option<usize>, warning: impl Display) {
    tell(json!({ "warning": Fault::at(line, warning) }));
}

/// Costs have so many decimal `places`.
pub fn show(progress: &Progress, places: u32) {
    let cost = |units| Decimal::new(units, places).to_string();
    tell(json!({ "search": {
        "fraction": progress.fraction(),
        "nodes": progress.nodes(),
        "solutions": progress.solutions().to_string(),
        "cost": progress.cost().map(cost),
        "bound": progress.bound().map(cost),
        "gap": progress.gap(),
    }}));
}
