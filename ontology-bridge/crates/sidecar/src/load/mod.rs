//! The graphs that this process holds. Every request names its graph in full, so a restart loses nothing but time.

mod cache;
mod parse;
mod stamp;

use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use graph::names::Naming;
use graph::reason::Proof;
use graph::store::merkle;
use graph::{Builder, Graph};
use graph_read::{Listing, TableOptions};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::Progress;
use stamp::Stamp;

/// Files are looked at again after this long for each of them, which keeps the cost of looking under a percent.
const RECHECK_EACH: Duration = Duration::from_micros(250);

#[derive(Deserialize)]
struct Spec {
    #[serde(default)]
    sources: Vec<PathBuf>,
    #[serde(default)]
    table: TableOptions,
    cache: Option<PathBuf>,
    /// Only the complete reasoner will be asked, so nothing is materialised.
    #[serde(default)]
    unreasoned: bool,
    /// Statements that come with the request, such as an endpoint's replies. Such a graph is not kept.
    inline: Option<Vec<InlineSource>>,
}

#[derive(Deserialize)]
struct InlineSource {
    name: String,
    triples: Vec<[String; 3]>,
}

/// What is known of a graph beyond its triples.
#[derive(Default, Serialize, Deserialize)]
pub struct About {
    /// Each file's name, and the number of its first statement.
    pub files: Vec<(String, u32)>,
    pub warnings: Vec<String>,
    /// Imports, catalogs and the folders searched for them, as they were when read.
    consulted: Vec<(PathBuf, Option<Stamp>)>,
    pub imported: Vec<PathBuf>,
    /// The same files elsewhere share a cache entry, unless they import others.
    pub inputs: Vec<PathBuf>,
}

pub struct Loaded {
    pub graph: Graph,
    pub about: About,
    pub digest: String,
    pub from_cache: bool,
    pub naming: Naming,
    pub ontology: OnceLock<dl::Ontology>,
    pub deep_conflicts: OnceLock<Vec<Vec<graph::Triple>>>,
    pub minimal_conflicts: Mutex<FxHashMap<usize, Arc<Proof>>>,
}

impl Loaded {
    fn new(graph: Graph, about: About, from_cache: bool) -> Self {
        let digest = merkle::hex(&graph.stated.digest());
        let naming = Naming::of(graph.dictionary(), &graph.index);
        Self {
            graph,
            about,
            digest,
            from_cache,
            naming,
            ontology: OnceLock::new(),
            deep_conflicts: OnceLock::new(),
            minimal_conflicts: Mutex::default(),
        }
    }

    pub fn file_of(&self, statement: u32) -> &str {
        &self.about.files[self.about.files.partition_point(|file| file.1 <= statement) - 1].0
    }
}

#[derive(Default)]
struct Slot {
    /// The last graph that loaded. It outlives a broken edit, so that the mended file is a small update.
    good: Option<Arc<Loaded>>,
    error: Option<String>,
    watched: Vec<(PathBuf, Option<Stamp>)>,
    next_look: Option<Instant>,
    /// After an error, whose cause may be a file that is not watched, when to read again in any case.
    retry: Option<Instant>,
}

static SLOTS: LazyLock<Mutex<FxHashMap<String, Arc<Mutex<Slot>>>>> = LazyLock::new(Mutex::default);
static HELD: LazyLock<Mutex<FxHashMap<String, Arc<Loaded>>>> = LazyLock::new(Mutex::default);

fn unchanged(stamps: &[(PathBuf, Option<Stamp>)]) -> bool {
    stamps.iter().all(|(path, stamp)| Stamp::of(path) == *stamp)
}

fn stamped(paths: impl IntoIterator<Item = PathBuf>) -> Vec<(PathBuf, Option<Stamp>)> {
    paths.into_iter().map(|path| (path.clone(), Stamp::of(&path))).collect()
}

/// The graph that a request names, read again first if a file has changed.
pub fn graph(spec: &str, progress: Progress) -> Result<Arc<Loaded>, String> {
    let parsed = || serde_json::from_str::<Spec>(spec).map_err(|error| format!("bad graph options: {error}"));
    if spec.starts_with("{\"inline\":") {
        return inline(&parsed()?, progress).map(Arc::new);
    }
    if spec.starts_with("{\"held\":") {
        let held = HELD.lock().unwrap_or_else(PoisonError::into_inner).get(spec).cloned();
        return held.ok_or_else(|| "the graph is not held".into());
    }
    let slot = {
        let mut slots = SLOTS.lock().unwrap_or_else(PoisonError::into_inner);
        slots.get(spec).cloned().unwrap_or_else(|| slots.entry(spec.to_owned()).or_default().clone())
    };
    let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
    let now = Instant::now();
    if slot.next_look.is_none_or(|next| now >= next) {
        if slot.next_look.is_none() || slot.retry.is_some_and(|retry| now >= retry) || !unchanged(&slot.watched) {
            slot.next_look = None;
            slot.error = slot.reload(&parsed()?, progress).err();
            slot.retry = slot.error.is_some().then(|| Instant::now() + now.elapsed() * 10);
        }
        slot.next_look = Some(Instant::now() + RECHECK_EACH * slot.watched.len() as u32);
    }
    slot.error.clone().map_or_else(|| Ok(slot.good.clone().expect("a slot has a graph or an error")), Err)
}

/// Keeps a graph whose statements come with the request, under a name for later requests.
pub fn hold(name: &str, spec: &str, progress: Progress) -> Result<(), String> {
    let loaded = graph(spec, progress)?;
    HELD.lock().unwrap_or_else(PoisonError::into_inner).insert(name.to_owned(), loaded);
    Ok(())
}

pub fn forget(spec: &str) {
    HELD.lock().unwrap_or_else(PoisonError::into_inner).remove(spec);
    SLOTS.lock().unwrap_or_else(PoisonError::into_inner).remove(spec);
}

impl Slot {
    fn reload(&mut self, spec: &Spec, progress: Progress) -> Result<(), String> {
        let listing = Listing::of(&spec.sources)?;
        let inputs = listing.paths();
        self.watched = stamped(inputs.iter().chain(&listing.folders).cloned());
        let place = spec.cache.as_ref().filter(|_| !spec.unreasoned);
        let entry = place.map(|folder| cache::Entry::of(folder, &listing, &spec.table)).transpose()?;
        let is_current =
            |about: &About| about.consulted.is_empty() || about.inputs == inputs && unchanged(&about.consulted);
        let mut loaded = match entry.as_ref().and_then(cache::Entry::map).filter(|(_, about)| is_current(about)) {
            Some((graph, about)) => Loaded::new(graph, about, true),
            None => {
                // Terms that edits have dropped stay in the dictionary, until they are most of it.
                let earlier = self.good.as_ref().map(|loaded| &loaded.graph);
                let earlier = earlier.filter(|old| old.dictionary().count() < 1000 + 4 * old.stated.statements.len());
                let builder = earlier.map_or_else(Builder::default, |old| Builder::after(old.dictionary().clone()));
                let (builder, about) = parse::parse(&listing, &spec.table, builder, progress)?;
                let graph = reason(spec, builder, earlier, progress)?;
                if let Some(entry) = entry.filter(|_| unchanged(&self.watched)) {
                    entry.save(&graph, &about, progress);
                }
                Loaded::new(graph, about, false)
            }
        };
        loaded.about.inputs = inputs;
        self.watched.extend(loaded.about.consulted.iter().cloned());
        self.good = Some(Arc::new(loaded));
        Ok(())
    }
}

fn reason(spec: &Spec, builder: Builder, earlier: Option<&Graph>, progress: Progress) -> Result<Graph, String> {
    if spec.unreasoned {
        return Ok(Graph::unreasoned(builder.finish()));
    }
    let is_long = builder.count() > 100_000;
    Graph::reasoned(builder.finish(), earlier, &|count| {
        if is_long {
            progress("reasoning", count as u64, 0);
        }
    })
}

fn inline(spec: &Spec, progress: Progress) -> Result<Loaded, String> {
    let (mut builder, mut about) =
        parse::parse(&Listing::of(&spec.sources)?, &spec.table, Builder::default(), progress)?;
    for source in spec.inline.iter().flatten() {
        about.files.push((source.name.clone(), builder.count() as u32));
        for [subject, property, object] in &source.triples {
            builder.add([subject, property, object], 0)?;
        }
    }
    Ok(Loaded::new(reason(spec, builder, None, progress)?, about, false))
}
