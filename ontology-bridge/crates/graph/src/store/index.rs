use std::io::{self, Write};
use std::ops::Range;
use std::sync::OnceLock;
use std::thread;

use super::runs::Runs;
use super::{Array, Mark, Marked, SectionReader, SectionWriter};
use crate::{ANY, Id, Statement, Triple};

/// Each property's distinct objects, from which its triples are reached.
#[derive(Clone, Default)]
struct Properties {
    /// Sorted `[property, start, end, uses]`.
    spans: Array<[u32; 4]>,
    objects: Array<Id>,
}

/// Triples by subject and by object, in 20 bytes each, and by property.
#[derive(Clone, Default)]
pub struct Index {
    /// `[property, object, mark]`.
    forward: Runs<3>,
    /// `[property, subject]`.
    backward: Runs<2>,
    properties: OnceLock<Properties>,
}

/// Runs two jobs, on two cores if they are large enough to repay a thread.
fn both<A: Send, B>(size: usize, first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B) -> (A, B) {
    if size < 1 << 14 {
        return (first(), second());
    }
    thread::scope(|scope| {
        let first = scope.spawn(first);
        let second = second();
        (first.join().expect("indexing failed"), second)
    })
}

impl Index {
    pub fn of(statements: &[Statement], terms: usize) -> Self {
        let (forward, backward) = both(
            statements.len(),
            || Runs::build(terms, || statements.iter().zip(0..).map(|(&[s, p, o, _], number)| (s, [p, o, number]))),
            || Runs::build(terms, || statements.iter().map(|&[s, p, o, _]| (o, [p, s]))),
        );
        Self { forward, backward, properties: OnceLock::new() }
    }

    pub fn count(&self) -> usize {
        self.forward.entries.len()
    }

    #[inline]
    pub fn mark(&self, [subject, property, object]: Triple) -> Option<Mark> {
        let run = self.forward.of(subject);
        let place = run.binary_search_by_key(&[property, object], |entry| [entry[0], entry[1]]).ok()?;
        Some(Mark(run[place][2]))
    }

    /// `[property, object, mark]` for each of a subject's triples, sorted.
    pub fn outgoing(&self, subject: Id) -> &[[u32; 3]] {
        self.forward.of(subject)
    }

    /// `[property, subject]` for each of an object's triples, sorted.
    pub fn incoming(&self, object: Id) -> &[[u32; 2]] {
        self.backward.of(object)
    }

    pub fn objects(&self, subject: Id, property: Id) -> impl Iterator<Item = Id> {
        self.forward
            .starting_at(subject, property)
            .iter()
            .take_while(move |entry| entry[0] == property)
            .map(|entry| entry[1])
    }

    pub fn subjects(&self, property: Id, object: Id) -> impl ExactSizeIterator<Item = Id> {
        let run = self.backward.starting_at(object, property);
        run[..run.partition_point(|entry| entry[0] == property)].iter().map(|entry| entry[1])
    }

    /// Every triple whose subject is in the range, in order.
    pub fn scan(&self, subjects: Range<Id>) -> impl Iterator<Item = Marked> {
        subjects.flat_map(|s| self.forward.of(s).iter().map(move |&[p, o, mark]| ([s, p, o], Mark(mark))))
    }

    pub fn all_subjects(&self) -> Range<Id> {
        0..self.forward.keys() as Id
    }

    /// Visits the triples that fit a pattern. Returns false as soon as `visit` does.
    #[inline]
    pub fn each(&self, [s, p, o]: Triple, mut visit: impl FnMut(Triple) -> bool) -> bool {
        match (s != ANY, p != ANY, o != ANY) {
            (true, true, true) => self.mark([s, p, o]).is_none() || visit([s, p, o]),
            (true, true, false) => self.objects(s, p).all(|o| visit([s, p, o])),
            (true, false, _) => self.outgoing(s).iter().all(|&[p, to, _]| (o != ANY && to != o) || visit([s, p, to])),
            (false, true, true) => self.subjects(p, o).all(|s| visit([s, p, o])),
            (false, false, true) => self.incoming(o).iter().all(|&[p, s]| visit([s, p, o])),
            (false, true, false) => self.objects_of(p).iter().all(|&o| self.subjects(p, o).all(|s| visit([s, p, o]))),
            (false, false, false) => self.scan(self.all_subjects()).all(|(triple, _)| visit(triple)),
        }
    }

    fn by_property(&self) -> &Properties {
        self.properties.get_or_init(|| {
            let mut found = rustc_hash::FxHashMap::<Id, (Vec<Id>, u32)>::default();
            for object in 0..self.backward.keys() as Id {
                for run in self.incoming(object).chunk_by(|a, b| a[0] == b[0]) {
                    let (objects, uses) = found.entry(run[0][0]).or_default();
                    objects.push(object);
                    *uses += run.len() as u32;
                }
            }
            let (mut spans, mut objects) = (Vec::new(), Vec::new());
            for (property, (own, uses)) in found {
                spans.push([property, objects.len() as u32, (objects.len() + own.len()) as u32, uses]);
                objects.extend(own);
            }
            spans.sort_unstable();
            Properties { spans: spans.into(), objects: objects.into() }
        })
    }

    fn span(&self, property: Id) -> [u32; 4] {
        let spans = &self.by_property().spans;
        spans.binary_search_by_key(&property, |span| span[0]).map_or([0; 4], |place| spans[place])
    }

    /// The distinct objects of a property.
    pub fn objects_of(&self, property: Id) -> &[Id] {
        let [_, start, end, _] = self.span(property);
        &self.by_property().objects[start as usize..end as usize]
    }

    pub fn uses(&self, property: Id) -> usize {
        self.span(property)[3] as usize
    }

    pub fn properties(&self) -> impl Iterator<Item = Id> {
        self.by_property().spans.iter().map(|span| span[0])
    }

    /// Adds sorted triples, none of which is here yet.
    pub fn insert(&mut self, added: &[Marked], terms: usize) {
        self.properties.take();
        both(
            self.count() + added.len(),
            || self.forward.insert(terms, added.iter().map(|&([s, p, o], mark)| (s, [p, o, mark.0]))),
            || {
                let mut reversed: Vec<Triple> = added.iter().map(|&([s, p, o], _)| [o, p, s]).collect();
                reversed.sort_unstable_by_key(|&[o, p, s]| (u64::from(o) << 32 | u64::from(p), s));
                self.backward.insert(terms, reversed.iter().map(|&[o, p, s]| (o, [p, s])));
            },
        );
    }

    /// Drops triples, and gives those that stay their new marks.
    pub fn revise(&mut self, dropped: impl Fn(Triple) -> bool + Sync, remark: impl Fn(Marked) -> Mark + Sync) {
        self.properties.take();
        both(
            self.count(),
            || self.backward.retain(|o, &mut [p, s]| !dropped([s, p, o])),
            || {
                self.forward.retain(|s, [p, o, mark]| {
                    *mark = remark(([s, *p, *o], Mark(*mark))).0;
                    !dropped([s, *p, *o])
                })
            },
        );
    }

    pub(crate) fn save(&self, out: &mut SectionWriter<impl Write>) -> io::Result<()> {
        out.put(&self.forward.starts)?;
        out.put(&self.forward.entries)?;
        out.put(&self.backward.starts)?;
        out.put(&self.backward.entries)?;
        out.put(&self.by_property().spans)?;
        out.put(&self.by_property().objects)
    }

    pub(crate) fn map(from: &mut SectionReader) -> Option<Self> {
        Some(Self {
            forward: Runs { starts: from.take()?, entries: from.take()? },
            backward: Runs { starts: from.take()?, entries: from.take()? },
            properties: Properties { spans: from.take()?, objects: from.take()? }.into(),
        })
    }
}
