//! Sentence embeddings and a nearest-neighbour index over them.
//!
//! Vectors travel as base64 of signed bytes. A request about a model or an index that this process does not hold
//! answers `null`, which tells the caller that the process was restarted.

mod attention;
mod cpu;
mod encoder;
mod index;
mod linear;
mod math;
mod tile;
mod weights;

use base64::prelude::{BASE64_STANDARD, Engine};
use encoder::{Config, Encoder};
use index::{Index, Query};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};

struct SharedIndex {
    index: RwLock<Index>,
    /// Held by the thread that links vectors into the graph.
    linking: Mutex<()>,
}

static MODELS: Mutex<BTreeMap<String, Arc<Encoder>>> = Mutex::new(BTreeMap::new());
static INDEXES: Mutex<BTreeMap<String, Arc<SharedIndex>>> = Mutex::new(BTreeMap::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Load {
        model: String,
        config: Config,
        weights: String,
    },
    Embed {
        model: String,
        texts: Vec<Vec<usize>>,
        threads: usize,
    },
    Open {
        index: String,
        width: usize,
        scan_limit: usize,
    },
    /// Each holding is an address, a version and a count of passages, whose vectors follow each other in `vectors`.
    Update {
        index: String,
        holdings: Vec<(String, u64, usize)>,
        vectors: String,
    },
    Nearest {
        index: String,
        vector: String,
        prefix: String,
        limit: usize,
        also: Vec<String>,
    },
    Close {
        index: String,
    },
}

/// Answers a `vectors.*` request. Both `params` and the result are JSON.
pub fn handle(method: &str, params: &str) -> Result<String, String> {
    let tagged = format!("{{{}:{params}}}", json!(method.trim_start_matches("vectors.")));
    let request = serde_json::from_str(&tagged).map_err(|error| error.to_string())?;
    Ok(answer(request)?.to_string())
}

fn decode(text: &str, length: usize) -> Result<Vec<i8>, String> {
    let bytes = BASE64_STANDARD.decode(text).map_err(|error| error.to_string())?;
    if bytes.len() != length {
        return Err(format!("expected {length} bytes of vectors, and got {}", bytes.len()));
    }
    Ok(bytemuck::cast_slice(&bytes).to_vec())
}

fn answer(request: Request) -> Result<Value, String> {
    match request {
        Request::Load { model, config, weights } => {
            let encoder = Encoder::load(config, &weights)?;
            lock(&MODELS).insert(model, Arc::new(encoder));
            Ok(json!(true))
        }
        Request::Embed { model, texts, threads } => {
            let Some(encoder) = lock(&MODELS).get(&model).cloned() else { return Ok(Value::Null) };
            Ok(json!(BASE64_STANDARD.encode(bytemuck::cast_slice(&encoder.embed(&texts, threads)?))))
        }
        Request::Open { index, width, scan_limit } => {
            let shared = SharedIndex { index: RwLock::new(Index::new(width, scan_limit)), linking: Mutex::new(()) };
            lock(&INDEXES).insert(index, Arc::new(shared));
            Ok(json!(true))
        }
        Request::Update { index, holdings, vectors } => {
            let Some(shared) = lock(&INDEXES).get(&index).cloned() else { return Ok(Value::Null) };
            update(&shared, &holdings, &vectors)
        }
        Request::Nearest { index, vector, prefix, limit, also } => {
            let Some(shared) = lock(&INDEXES).get(&index).cloned() else { return Ok(Value::Null) };
            let index = shared.index.read().map_err(|error| error.to_string())?;
            let vector = decode(&vector, index.width())?;
            Ok(json!(index.nearest(&Query { vector: &vector, prefix: &prefix, limit, also: &also })?))
        }
        Request::Close { index } => Ok(json!(lock(&INDEXES).remove(&index).is_some())),
    }
}

/// Answers with the number of vectors that still wait to be linked.
fn update(shared: &Arc<SharedIndex>, holdings: &[(String, u64, usize)], vectors: &str) -> Result<Value, String> {
    let mut index = shared.index.write().map_err(|error| error.to_string())?;
    let width = index.width();
    let vectors = decode(vectors, holdings.iter().map(|holding| holding.2 * width).sum())?;
    let mut rest = &vectors[..];
    for (address, version, passages) in holdings {
        index.set(address, *version, rest.split_off(..passages * width).unwrap_or_default())?;
    }
    index.settle()?;
    if index.unlinked() > 0 && shared.linking.try_lock().is_ok() {
        let shared = shared.clone();
        std::thread::spawn(move || {
            let Ok(_turn) = shared.linking.try_lock() else { return };
            // The lock is taken anew for each vector, so that updates never wait long. Closing ends the loop.
            while Arc::strong_count(&shared) > 1 && shared.index.read().is_ok_and(|index| index.link()) {}
        });
    }
    Ok(json!(index.unlinked()))
}
