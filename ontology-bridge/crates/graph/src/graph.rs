use std::io::{self, Write};
use std::sync::OnceLock;
use std::thread;

use crate::names::Names;
use crate::reason::{self, Conflicts, Program, Progress, Proof};
use crate::store::{Dictionary, Index, SectionReader, SectionWriter, Terms, View};
use crate::{Stated, Triple};

/// Source statements and all that follows from them. It never changes: an edit makes a new one.
pub struct Graph {
    pub stated: Stated,
    pub index: Index,
    pub conflicts: Conflicts,
    pub names: Names,
    /// How many of the index's triples are not stated.
    pub inferred: usize,
    pub(crate) rounds: u32,
    /// It was brought up to date from an earlier graph, not reasoned over afresh.
    pub incremental: bool,
    program: OnceLock<Program>,
}

impl Graph {
    /// Indexes the statements and infers nothing, for the complete reasoner alone.
    pub fn unreasoned(stated: Stated) -> Self {
        let index = Index::of(&stated.statements, stated.dictionary.count());
        let (conflicts, names, program) = Default::default();
        Self { stated, index, conflicts, names, inferred: 0, rounds: 0, incremental: false, program }
    }

    /// Materialises. If the statements' dictionary goes on from an earlier graph's, only the difference is worked out.
    pub fn reasoned(stated: Stated, earlier: Option<&Graph>, progress: Progress) -> Result<Self, String> {
        let Self { stated, mut index, .. } = Self::unreasoned(stated);
        let terms = Terms::new(&stated.dictionary);
        let distinct = index.count();
        let updated = earlier.and_then(|earlier| reason::update(earlier, &stated, &index, progress)).transpose()?;
        let incremental = updated.is_some();
        let (index, program, rounds) = match updated {
            Some(updated) => updated,
            None => {
                let (program, rounds) = reason::materialise(&mut index, &terms, stated.dictionary.count(), progress)?;
                (index, program, rounds)
            }
        };
        let (names, conflicts) = thread::scope(|scope| {
            let names = scope.spawn(|| Names::build(&stated.dictionary, &index));
            let conflicts = Conflicts::find(&program, &index, &terms);
            (names.join().expect("indexing names failed"), conflicts)
        });
        let inferred = index.count() - distinct;
        Ok(Self { stated, index, conflicts, names, inferred, rounds, incremental, program: program.into() })
    }

    pub fn dictionary(&self) -> &Dictionary {
        &self.stated.dictionary
    }

    pub(crate) fn program(&self) -> &Program {
        self.program.get_or_init(|| Program::of(View::of(&self.index), &Terms::new(self.dictionary())))
    }

    /// The number of the first statement that says this.
    pub fn statement(&self, triple: Triple) -> Option<u32> {
        self.index.mark(triple)?.statement()
    }

    /// A conflict that the proof rests on.
    pub fn conflict_under(&self, proof: &Proof) -> Option<usize> {
        proof.triples.iter().filter_map(|&triple| self.conflicts.of(triple)).min()
    }

    pub fn save(&self, out: &mut SectionWriter<impl Write>) -> io::Result<()> {
        self.stated.dictionary.save(out)?;
        out.put(&self.stated.statements)?;
        out.put(&self.stated.tree)?;
        self.index.save(out)?;
        self.conflicts.save(out)?;
        out.put(&self.names.0)?;
        out.put(&[self.inferred])?;
        out.put(&[self.rounds])
    }

    /// Reads nothing until it is asked for.
    pub fn map(from: &mut SectionReader) -> Option<Self> {
        Some(Self {
            stated: Stated { dictionary: Dictionary::map(from)?, statements: from.take()?, tree: from.take()? },
            index: Index::map(from)?,
            conflicts: Conflicts::map(from)?,
            names: Names(from.take()?),
            inferred: *from.take()?.first()?,
            rounds: *from.take()?.first()?,
            incremental: false,
            program: OnceLock::new(),
        })
    }
}
