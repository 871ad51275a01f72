//! Semi-naive evaluation: each round joins only what the round before it found.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::join::{World, every_atom};
use super::program::{Program, Triggering, shapes_rules};
use super::rule::{Bindings, Rule, UNBOUND, fill};
use crate::store::{Index, Mark, Marked, Overlay, Terms, View};
use crate::vocab::SAME_AS;
use crate::{ANY, Id, Triple};

/// Inferred triples, beyond this many for each stated one, that reasoning may keep.
const MAX_INFERRED: usize = 50_000_000;
const MAX_INFERRED_EACH: usize = 10;
/// Equal things share all their triples, so a set of them costs the cube of its size.
const MAX_SAME: usize = 256;
const CHUNK: usize = 2048;
const RECENT: usize = 1 << 15;

/// Hears how many triples there are so far.
pub type Progress<'a> = &'a (dyn Fn(usize) + Sync);

/// One thread's new triples in one round.
pub struct Harvest {
    pub found: Vec<Marked>,
    /// Most conclusions repeat one that was just drawn. This catches those before the index is asked.
    recent: Vec<Triple>,
    round: u32,
    tidied: usize,
    limit: usize,
}

impl Harvest {
    pub fn new(round: u32, work: usize, limit: usize) -> Self {
        let recent = vec![[ANY; 3]; (work * 8).next_power_of_two().min(RECENT)];
        Self { found: Vec::new(), recent, round, tidied: 0, limit }
    }

    /// False once there is more than the limit allows.
    #[inline]
    pub fn keep(&mut self, world: &World, rule: &Rule, bindings: &Bindings) -> bool {
        let Some(head) = &rule.head else { return true };
        let triple @ [s, p, o] = fill(head, bindings);
        let hash = (s ^ p.rotate_left(22) ^ o.rotate_left(11)).wrapping_mul(0x9e37_79b1) >> 16;
        let slot = hash as usize & (self.recent.len() - 1);
        if std::mem::replace(&mut self.recent[slot], triple) == triple {
            return true;
        }
        if world.is_informative(triple) && !world.view.has(triple) {
            self.found.push((triple, Mark::inferred(self.round, rule.flags)));
            if self.found.len() > (1 << 22) + 2 * self.tidied {
                tidy(&mut self.found);
                self.tidied = self.found.len();
            }
        }
        self.tidied.max(self.found.len() / 3) <= self.limit
    }
}

/// Sorts, and keeps each triple once.
pub fn tidy(triples: &mut Vec<Marked>) {
    triples.sort_unstable_by_key(|&([s, p, o], mark)| (u64::from(s) << 32 | u64::from(p), o, mark));
    triples.dedup_by_key(|(triple, _)| *triple);
}

/// Shares numbered chunks of work among the cores. Each gets its own state.
pub fn in_parallel<T: Send>(
    chunks: usize,
    start: impl Fn() -> T + Sync,
    work: impl Fn(&mut T, usize) + Sync,
) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let run = || {
        let mut state = start();
        std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
            .take_while(|&chunk| chunk < chunks)
            .for_each(|chunk| work(&mut state, chunk));
        state
    };
    if chunks < 2 {
        return vec![run()];
    }
    let cores = thread::available_parallelism().map_or(1, usize::from).min(chunks);
    thread::scope(|scope| {
        let helpers: Vec<_> = (1..cores).map(|_| scope.spawn(run)).collect();
        let own = run();
        helpers.into_iter().map(|helper| helper.join().expect("reasoning failed")).chain([own]).collect()
    })
}

/// The triples that a round starts from.
pub enum Delta {
    Everything,
    Only(Vec<Marked>),
}

impl Delta {
    pub fn chunks(&self, index: &Index) -> usize {
        match self {
            Self::Everything => index.all_subjects().len().div_ceil(CHUNK),
            Self::Only(triples) => triples.len().div_ceil(CHUNK),
        }
    }

    pub fn each(&self, index: &Index, chunk: usize, mut visit: impl FnMut(Triple) -> bool) -> bool {
        let start = chunk * CHUNK;
        match self {
            Self::Everything => index.scan(start as Id..(start + CHUNK) as Id).all(|(triple, _)| visit(triple)),
            Self::Only(triples) => triples[start..].iter().take(CHUNK).all(|&(triple, _)| visit(triple)),
        }
    }
}

pub struct Engine<'a> {
    pub index: &'a mut Index,
    pub terms: &'a Terms<'a>,
    pub term_count: usize,
    pub program: Program,
    pub round: u32,
}

impl Engine<'_> {
    /// Runs to the fixpoint. Rules from number `fresh` on have not yet seen any triple.
    pub fn run(&mut self, mut delta: Delta, mut fresh: usize, progress: Progress) -> Result<(), String> {
        let limit = MAX_INFERRED + MAX_INFERRED_EACH * self.index.count();
        let mut options = Triggering::over(View::of(self.index));
        let mut overlay = Overlay::default();
        loop {
            self.round += 1;
            let room = limit - self.index.count();
            let mut found = self.infer(&overlay, &delta, fresh, options, room);
            self.check_equality(&overlay, &found)?;
            if found.len() + overlay.count() > room {
                return Err(format!(
                    "reasoning passed the limit of {limit} triples: look for a very long transitive chain"
                ));
            }
            drop(delta);
            found.shrink_to_fit();
            options.notice(&found);
            let reshaped = found.iter().any(shapes_rules);
            if reshaped || found.is_empty() || overlay.count() + found.len() > 1024 + self.index.count() / 64 {
                for added in [&std::mem::take(&mut overlay).iter().collect(), &found] {
                    if !added.is_empty() {
                        self.index.insert(added, self.term_count);
                    }
                }
                progress(self.index.count());
            } else {
                found.iter().for_each(|&marked| overlay.insert(marked));
            }
            if found.is_empty() {
                return Ok(());
            }
            fresh = self.program.rules.len();
            if reshaped {
                self.program.extend(&World::strict(View::of(self.index), self.terms));
            }
            delta = Delta::Only(found);
        }
    }

    fn check_equality(&self, overlay: &Overlay, found: &[Marked]) -> Result<(), String> {
        let view = View { index: self.index, overlay };
        let runs = found.chunk_by(|a, b| a.0[..2] == b.0[..2]).filter(|run| run[0].0[1] == SAME_AS);
        let mut others = runs.map(|run| (run[0].0[0], run.len() + view.all([run[0].0[0], SAME_AS, ANY]).len()));
        others.find(|&(_, count)| count >= MAX_SAME).map_or(Ok(()), |(thing, _)| {
            Err(format!(
                "the graph makes more than the limit of {MAX_SAME} things the same as {}: look for a placeholder value \
                 in a key or an inverse functional property, or a functional property with many values",
                self.terms.text(thing)
            ))
        })
    }

    fn infer(&self, overlay: &Overlay, delta: &Delta, fresh: usize, options: Triggering, room: usize) -> Vec<Marked> {
        let world = &World::strict(View { index: self.index, overlay }, self.terms);
        let (program, chunks) = (&self.program, delta.chunks(self.index));
        let work = if let Delta::Only(triples) = delta { triples.len() } else { self.index.count() };
        let mut harvests = in_parallel(
            chunks,
            || Harvest::new(self.round, work, room),
            |harvest, chunk| {
                delta.each(self.index, chunk, |triple| {
                    let keep = |rule: &Rule, bindings: &Bindings| harvest.keep(world, rule, bindings);
                    program.trigger(&program.inferring, world, triple, options, keep)
                });
            },
        );
        let untriggered = |rule: &&Rule| rule.body.is_empty() || matches!(delta, Delta::Only(_));
        for rule in program.rules[fresh..].iter().filter(untriggered).filter(|rule| rule.head.is_some()) {
            let keep = |bindings: &Bindings| harvests[0].keep(world, rule, bindings);
            world.apply(rule, every_atom(&rule.body), &UNBOUND, &|_, _| true, keep);
        }
        thread::scope(|scope| {
            for harvest in &mut harvests {
                if harvest.found.len() > CHUNK {
                    scope.spawn(|| tidy(&mut harvest.found));
                } else {
                    tidy(&mut harvest.found);
                }
            }
        });
        harvests.into_iter().map(|harvest| harvest.found).reduce(merge).unwrap_or_default()
    }
}

/// Merges two tidy lists in the first one's memory.
fn merge(mut into: Vec<Marked>, mut from: Vec<Marked>) -> Vec<Marked> {
    let mut unmoved = into.len();
    into.reserve_exact(from.len());
    into.extend_from_slice(&from);
    while let Some(next) = from.pop() {
        while unmoved > 0 && into[unmoved - 1] > next {
            into[unmoved + from.len()] = into[unmoved - 1];
            unmoved -= 1;
        }
        into[unmoved + from.len()] = next;
    }
    into.dedup_by_key(|(triple, _)| *triple);
    into
}

/// Adds all that follows from the index's triples. Returns the rules, and the number of rounds.
pub fn materialise(
    index: &mut Index,
    terms: &Terms,
    term_count: usize,
    progress: Progress,
) -> Result<(Program, u32), String> {
    let program = Program::of(View::of(index), terms);
    let mut engine = Engine { index, terms, term_count, program, round: 0 };
    engine.run(Delta::Everything, 0, progress)?;
    Ok((engine.program, engine.round))
}
