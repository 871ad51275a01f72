//! Nearest neighbours by cosine. Vectors are scanned exactly until there are many; then an HNSW graph is linked in the
//! background, and whatever it does not hold yet is still scanned. So a vector can be found as soon as it is added.

use crate::cpu::Cpu;
use crate::math::dot;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use usearch::{IndexOptions, MetricKind, ScalarKind};

const CONNECTIVITY: usize = 24;
const BREADTH_ADDING: usize = 128;
const BREADTH_SEARCHING: usize = 768;
/// How many threads may use the graph at once.
const GRAPH_USERS: usize = 8;
/// A graph search wades through what a narrow scope leaves out. Below one part in this many, a scan is quicker.
const NARROW_SCOPE: usize = 8;
const SLOTS_FOR_A_THREAD: usize = 25_000;

struct Slot {
    /// None once removed.
    address: Option<Arc<str>>,
    /// The slot of its agent's first passage.
    first: usize,
    per_length: f32,
}

/// An agent's passages, which lie side by side.
struct Holding {
    version: u64,
    slots: Range<usize>,
}

pub struct Index {
    cpu: Cpu,
    cores: usize,
    width: usize,
    scan_limit: usize,
    vectors: Vec<i8>,
    slots: Vec<Slot>,
    holdings: HashMap<Arc<str>, Holding>,
    removed: usize,
    graph: Option<usearch::Index>,
    /// The graph holds the living slots below this one.
    linked: AtomicUsize,
}

pub struct Query<'a> {
    pub vector: &'a [i8],
    /// What an address must start with.
    pub prefix: &'a str,
    pub limit: usize,
    /// Addresses to measure whether or not they are near.
    pub also: &'a [String],
}

fn per_length(vector: &[i8]) -> f32 {
    1.0 / (dot(vector, vector).max(1) as f32).sqrt()
}

fn new_graph(cpu: Cpu, width: usize) -> Result<usearch::Index, String> {
    let options = IndexOptions {
        dimensions: width,
        metric: MetricKind::Cos,
        quantization: ScalarKind::I8,
        connectivity: CONNECTIVITY,
        expansion_add: BREADTH_ADDING,
        expansion_search: BREADTH_SEARCHING,
        ..Default::default()
    };
    let mut graph = usearch::Index::new(&options).map_err(|error| error.to_string())?;
    // The library's own vector kernels take minutes to compile, so it is given ours.
    let distance = move |a: *const i8, b: *const i8| {
        // SAFETY: the library passes vectors of the width that it was made with.
        let (a, b) = unsafe { (std::slice::from_raw_parts(a, width), std::slice::from_raw_parts(b, width)) };
        cpu.run(
            #[inline(always)]
            || 1.0 - dot(a, b) as f32 / (dot(a, a) as f32 * dot(b, b) as f32).max(1.0).sqrt(),
        )
    };
    graph.change_metric::<i8>(Box::new(distance));
    Ok(graph)
}

impl Index {
    pub fn new(width: usize, scan_limit: usize) -> Index {
        let (vectors, slots, holdings, linked) = Default::default();
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Index { cpu: Cpu::best(), cores, width, scan_limit, vectors, slots, holdings, removed: 0, graph: None, linked }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    #[inline(always)]
    fn vector(&self, slot: usize) -> &[i8] {
        &self.vectors[slot * self.width..][..self.width]
    }

    /// Replaces what an address held, unless that is newer. With no vectors, it only removes what is older.
    pub fn set(&mut self, address: &str, version: u64, vectors: &[i8]) -> Result<(), String> {
        if self.holdings.get(address).is_some_and(|holding| holding.version >= version) {
            return Ok(());
        }
        for slot in self.holdings.remove(address).map_or(0..0, |holding| holding.slots) {
            self.slots[slot].address = None;
            self.vectors[slot * self.width..][..self.width].fill(0);
            self.removed += 1;
            if let Some(graph) = &self.graph {
                graph.remove(slot as u64).map_err(|error| error.to_string())?;
            }
        }
        if !vectors.is_empty() {
            let address: Arc<str> = address.into();
            let first = self.slots.len();
            let passages = vectors.chunks_exact(self.width);
            self.slots.extend(passages.map(|vector| Slot {
                address: Some(address.clone()),
                first,
                per_length: per_length(vector),
            }));
            self.vectors.extend_from_slice(vectors);
            self.holdings.insert(address, Holding { version, slots: first..self.slots.len() });
        }
        Ok(())
    }

    /// Ends a run of `set`: gives back the room of removed vectors, and makes room in the graph.
    pub fn settle(&mut self) -> Result<(), String> {
        if self.removed * 2 > self.slots.len() {
            let old = std::mem::replace(self, Index::new(self.width, self.scan_limit));
            for (address, Holding { version, slots }) in &old.holdings {
                self.set(address, *version, &old.vectors[slots.start * old.width..slots.end * old.width])?;
            }
        }
        if self.graph.is_none() && self.slots.len() > self.scan_limit {
            self.graph = Some(new_graph(self.cpu, self.width)?);
        }
        match &self.graph {
            Some(graph) if graph.capacity() < self.slots.len() => graph
                .reserve_capacity_and_threads(self.slots.len() * 5 / 4, GRAPH_USERS)
                .map_err(|error| error.to_string()),
            _ => Ok(()),
        }
    }

    /// How many vectors wait for their place in the graph.
    pub fn unlinked(&self) -> usize {
        self.graph.as_ref().map_or(0, |_| self.slots.len() - self.linked.load(Ordering::Acquire))
    }

    /// Links the next vector, and says whether there was one. Searches may run meanwhile, but no other `link`.
    pub fn link(&self) -> bool {
        let slot = self.linked.load(Ordering::Acquire);
        let Some(graph) = self.graph.as_ref().filter(|_| slot < self.slots.len()) else { return false };
        if self.slots[slot].address.is_some() && graph.add(slot as u64, self.vector(slot)).is_err() {
            return false;
        }
        self.linked.store(slot + 1, Ordering::Release);
        true
    }

    #[inline(always)]
    fn is_within(&self, slot: usize, prefix: &str) -> bool {
        self.slots[slot].address.as_deref().is_some_and(|address| prefix.is_empty() || address.starts_with(prefix))
    }

    /// The slots worth measuring: what the graph proposes, and the first slot from which to scan.
    fn candidates(&self, query: &Query, wanted: usize) -> Result<(Vec<usize>, usize), String> {
        let linked = self.linked.load(Ordering::Acquire);
        let sample = (0..linked).step_by(linked / 512 + 1);
        let inside = sample.clone().filter(|&slot| self.is_within(slot, query.prefix)).count();
        let Some(graph) = self.graph.as_ref().filter(|_| inside * NARROW_SCOPE > sample.len()) else {
            return Ok((Vec::new(), 0));
        };
        let found = graph.filtered_search(query.vector, wanted, |slot| self.is_within(slot as usize, query.prefix));
        Ok((found.map_err(|error| error.to_string())?.keys.iter().map(|&slot| slot as usize).collect(), linked))
    }

    /// Addresses with the cosine of their nearest passage: the best first, then those of `also`.
    pub fn nearest<'a>(&'a self, query: &Query<'a>) -> Result<Vec<(&'a str, f32)>, String> {
        let (proposed, scan_from) = self.candidates(query, (query.limit * 2).max(BREADTH_SEARCHING))?;
        let scale = per_length(query.vector);
        // A long scan waits on memory, which several cores read faster than one.
        let rest = self.slots.len() - scan_from;
        let parts = (rest / SLOTS_FOR_A_THREAD).clamp(1, self.cores);
        let part = |index: usize| scan_from + rest * index / parts..scan_from + rest * (index + 1) / parts;
        let mut found = std::thread::scope(|scope| {
            let others: Vec<_> = (1..parts).map(|index| scope.spawn(move || self.scan(query, part(index)))).collect();
            let mut found = self.scan(query, proposed.into_iter().chain(part(0)));
            found.extend(others.into_iter().flat_map(|other| other.join().expect("a scan does not panic")));
            found
        });
        keep_best(&mut found, query.limit);
        let best = found.into_iter().filter_map(|(slot, cosine)| Some((self.slots[slot].address.as_deref()?, cosine)));
        let also = query.also.iter().filter_map(|address| {
            let slots = self.holdings.get(address.as_str())?.slots.clone();
            Some((address.as_str(), slots.map(|slot| self.closeness(slot, query.vector) * scale).fold(-1.0, f32::max)))
        });
        Ok(best.chain(also).collect())
    }

    /// The best of these slots, each as its agent's first slot and its cosine, with some that are not the best.
    fn scan(&self, query: &Query, slots: impl Iterator<Item = usize>) -> Vec<(usize, f32)> {
        let scale = per_length(query.vector);
        let mut found = Vec::new();
        self.cpu.run(
            #[inline(always)]
            || {
                let mut floor = f32::MIN;
                for slot in slots {
                    // Measuring is cheaper than following the address, so it comes first.
                    let cosine = self.closeness(slot, query.vector) * scale;
                    if cosine >= floor && self.is_within(slot, query.prefix) {
                        found.push((self.slots[slot].first, cosine));
                        if found.len() > 3 * query.limit {
                            floor = keep_best(&mut found, query.limit);
                        }
                    }
                }
            },
        );
        found
    }

    /// The cosine, times the length of `vector`.
    #[inline(always)]
    fn closeness(&self, slot: usize, vector: &[i8]) -> f32 {
        dot(vector, self.vector(slot)) as f32 * self.slots[slot].per_length
    }
}

/// Keeps the best cosine of each agent, and of those the `limit` best. Returns what a newcomer must reach.
fn keep_best(found: &mut Vec<(usize, f32)>, limit: usize) -> f32 {
    found.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
    found.dedup_by_key(|(agent, _)| *agent);
    found.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(b.0.cmp(&a.0)));
    found.truncate(limit);
    found.last().filter(|_| found.len() == limit).map_or(f32::MIN, |last| last.1)
}

#[cfg(test)]
mod tests;
