//! The `graph.*` methods. Their results have the shapes that `vm/knowledge/contract.ts` describes.

mod certificate;
mod claims;
mod complete;
mod contest;
mod evidence;
mod joint;
mod questions;
mod taxonomy;
mod things;
mod unread;
mod vocabulary;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{Progress, load, memory};

/// Sorting, grouping and joining keep rows that no limit on results would see.
const MAX_QUERY_MEMORY: isize = 1 << 30;

#[derive(Deserialize)]
struct Params<'a> {
    #[serde(borrow)]
    graph: &'a RawValue,
    #[serde(borrow)]
    with: &'a RawValue,
}

#[derive(Serialize)]
struct Reply<'a, T> {
    digest: &'a str,
    value: T,
}

fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|error| format!("a request to the reasoner was malformed: {error}"))
}

pub fn handle(method: &str, params: &str, progress: Progress) -> Result<String, String> {
    let Params { graph, with } = parse(params)?;
    if method == "graph.close" {
        load::forget(graph.get());
        return Ok("null".into());
    }
    if method == "graph.hold" {
        return load::hold(graph.get(), with.get(), progress).map(|()| "null".into());
    }
    let loaded = &*load::graph(graph.get(), progress)?;
    let with = with.get();
    macro_rules! reply {
        ($value:expr) => {
            serde_json::to_string(&Reply { digest: &loaded.digest, value: $value }).map_err(|error| error.to_string())
        };
    }
    match method {
        "graph.digest" => reply!(()),
        "graph.summary" => reply!(vocabulary::summary(loaded)),
        "graph.vocabulary" => reply!(vocabulary::vocabulary(loaded)),
        "graph.survey" => reply!(things::survey(loaded, &parse::<String>(with)?)),
        "graph.lookUp" => reply!(things::look_up(loaded, &parse::<Vec<String>>(with)?)),
        "graph.suggest" => reply!(things::suggest(loaded, &parse::<String>(with)?)),
        "graph.things" => reply!(things::things(loaded, &parse::<Vec<String>>(with)?)),
        "graph.among" => reply!(things::among(loaded, &parse::<Vec<String>>(with)?)),
        "graph.match" => reply!(things::matches(loaded, &parse(with)?)),
        "graph.check" => reply!(claims::check(loaded, &parse(with)?)),
        "graph.consistency" => reply!(questions::consistency(loaded, &parse(with)?)),
        "graph.entails" => reply!(questions::entails(loaded, &parse(with)?)?),
        "graph.classify" => reply!(taxonomy::classify(loaded, &parse(with)?)),
        "graph.query" => {
            let _limit = memory::Limit::of(MAX_QUERY_MEMORY, || {
                crate::abandon("the query needs more than the limit of 1 GB: look for patterns that share no variable")
            });
            let results = graph_sparql::evaluate(&loaded.graph, &parse::<String>(with)?)?;
            Ok(format!("{{\"digest\":\"{}\",\"value\":{results}}}", loaded.digest))
        }
        _ => Err(format!("the reasoner has no method {method}")),
    }
}
