//! The library as a WebAssembly module. Requests and answers are JSON, whose types are in `lib/`.
//! Counts and costs travel as decimal strings, because JavaScript's numbers would round them.

mod comparison;
mod fault;
mod outline;
mod progress;
mod queries;
mod settings;
mod source;
mod sudoku;
mod tiling;

use fault::Fault;
use queries::Query;
use serde::Deserialize;
use serde_json::{Value, json};
use settings::Settings;
use source::Source;
use wasm_bindgen::prelude::*;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Problem { source: Source, query: Query, settings: Settings },
    Heuristics,
    Sudoku(sudoku::Request),
    Tiling(Box<tiling::Request>),
}

#[wasm_bindgen(start)]
fn start() {
    // Without this, a bug would look like running out of memory.
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// Answers a request, and calls `listener` with its progress and warnings meanwhile.
#[wasm_bindgen]
pub fn ask(request: &str, listener: js_sys::Function) -> Result<String, Fault> {
    let answer = progress::heard_by(listener, || match serde_json::from_str(request)? {
        Request::Problem { source, query, settings } => query.answer(&source.read()?, &settings),
        Request::Heuristics => {
            Ok(excover::heuristic::built_ins(0).iter().map(|it| it.name()).collect())
        }
        Request::Sudoku(request) => request.answer(),
        Request::Tiling(request) => request.answer(),
    });
    Ok(answer?.to_string())
}

/// The text of a file.
#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> Result<String, Fault> {
    Ok(excover::format::decode(bytes)?)
}

/// A depth-first search that makes its steps on demand.
#[wasm_bindgen]
pub struct Trace(excover::Trace);

#[wasm_bindgen]
impl Trace {
    #[wasm_bindgen(constructor)]
    pub fn new(source: &str, settings: &str, listener: js_sys::Function) -> Result<Self, Fault> {
        let (source, settings): (Source, Settings) =
            (serde_json::from_str(source)?, serde_json::from_str(settings)?);
        let subject = progress::heard_by(listener, || source.read())?;
        Ok(Self(settings.solver(&subject)?.trace()))
    }

    /// Up to `count` further steps.
    pub fn steps(&mut self, count: usize) -> Result<String, Fault> {
        let steps = self.0.by_ref().take(count).map(|step| Ok(json!(step?)));
        Ok(steps.collect::<Result<Value, Fault>>()?.to_string())
    }
}
