//! The process that holds graphs, reasoners and vectors. Its standard input and output are sockets that only its parent
//! has. Each line in is a request, `{id, method, params}`; each line out is `{id}` with `result`, `error` or `progress`.
//! Replies come in any order. It ends when its input does.

mod answer;
mod load;
mod memory;
mod pool;

use std::cell::Cell;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::Deserialize;
use serde_json::json;
use serde_json::value::RawValue;

#[derive(Deserialize)]
struct Request<'a> {
    id: u64,
    method: &'a str,
    #[serde(borrow)]
    params: &'a RawValue,
}

/// Hears a stage's name, how much of it is done, and of how much.
pub type Progress<'a> = &'a (dyn Fn(&str, u64, u64) + Sync);

fn send(id: u64, field: &str, json: &str) {
    let line = format!("{{\"id\":{id},\"{field}\":{json}}}\n");
    if io::stdout().lock().write_all(line.as_bytes()).is_err() {
        std::process::exit(0);
    }
}

thread_local! {
    static SERVING: Cell<u64> = const { Cell::new(0) };
}

fn fail(id: u64, message: &str, exit_code: u8) {
    send(id, "error", &json!({"message": message, "exitCode": exit_code}).to_string());
}

/// Refuses this thread's request and ends the process. The client sends any others again, to a new one.
fn abandon(message: &str) -> ! {
    fail(SERVING.get(), message, 2);
    std::process::exit(1)
}

fn serve(line: &str) {
    let Ok(Request { id, method, params }) = serde_json::from_str(line) else { std::process::exit(2) };
    SERVING.set(id);
    let progress = |stage: &str, done: u64, total: u64| {
        send(id, "progress", &json!({"stage": stage, "done": done, "total": total}).to_string());
    };
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        if method.starts_with("vectors.") {
            vectors::handle(method, params.get())
        } else {
            answer::handle(method, params.get(), &progress)
        }
    }));
    match outcome {
        Ok(Ok(result)) => send(id, "result", &result),
        Ok(Err(message)) => fail(id, &message, 2),
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            fail(id, &format!("the reasoner failed: {}", cause.unwrap_or("no cause given")), 3);
        }
    }
}

fn main() {
    pool::run(serve)
}
