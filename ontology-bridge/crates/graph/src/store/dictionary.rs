use std::hash::BuildHasher;
use std::io::{self, Write};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Array, SectionReader, SectionWriter};
use crate::{ANY, Id, vocab};

/// Numbers terms in order of first appearance. A term's text is as `vm/knowledge/terms.ts` has it.
#[derive(Clone)]
pub struct Dictionary {
    bytes: Array<u8>,
    starts: Array<u32>,
    /// Open addressing over `[hash, id]`.
    table: Array<[u32; 2]>,
    /// A bit for each term. Rules ask this so often that reading the text would be most of their cache misses.
    literals: Array<u64>,
}

fn hash_of(text: &str) -> u32 {
    let hash = FxBuildHasher.hash_one(text.as_bytes());
    (hash ^ (hash >> 32)) as u32
}

impl Default for Dictionary {
    fn default() -> Self {
        let mut dictionary = Self {
            bytes: Array::default(),
            starts: vec![0].into(),
            table: vec![[0, ANY]; 256].into(),
            literals: Array::default(),
        };
        for (space, local) in vocab::TERMS {
            dictionary.intern(&format!("{space}{local}"));
        }
        dictionary
    }
}

impl Dictionary {
    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    fn bytes_of(&self, id: Id) -> &[u8] {
        &self.bytes[self.starts[id as usize] as usize..self.starts[id as usize + 1] as usize]
    }

    pub fn text(&self, id: Id) -> &str {
        std::str::from_utf8(self.bytes_of(id)).expect("the graph cache is damaged")
    }

    #[inline]
    pub fn is_literal(&self, id: Id) -> bool {
        self.literals[id as usize / 64] >> (id % 64) & 1 == 1
    }

    pub fn is_iri(&self, id: Id) -> bool {
        !self.is_literal(id) && !self.bytes_of(id).starts_with(b"_:")
    }

    /// The term's id, or else the free slot where it belongs.
    fn find(&self, text: &str, hash: u32) -> Result<Id, usize> {
        let mask = self.table.len() - 1;
        let mut slot = hash as usize & mask;
        loop {
            match self.table[slot] {
                [_, ANY] => return Err(slot),
                [stored, id] if stored == hash && self.bytes_of(id) == text.as_bytes() => return Ok(id),
                _ => slot = (slot + 1) & mask,
            }
        }
    }

    pub fn id(&self, text: &str) -> Option<Id> {
        self.find(text, hash_of(text)).ok()
    }

    /// None once the distinct terms' text passes 4 GB.
    pub fn intern(&mut self, text: &str) -> Option<Id> {
        let hash = hash_of(text);
        let slot = match self.find(text, hash) {
            Ok(id) => return Some(id),
            Err(slot) => slot,
        };
        let id = self.count();
        let end = u32::try_from(self.bytes.len() + text.len()).ok()?;
        self.bytes.to_mut().extend_from_slice(text.as_bytes());
        self.starts.to_mut().push(end);
        let literals = self.literals.to_mut();
        literals.resize(id / 64 + 1, 0);
        literals[id / 64] |= u64::from(text.starts_with('"')) << (id % 64);
        self.table.to_mut()[slot] = [hash, id as Id];
        if id * 4 > self.table.len() * 3 {
            self.grow();
        }
        Some(id as Id)
    }

    fn grow(&mut self) {
        let mut table = vec![[0, ANY]; self.table.len() * 2];
        let mask = table.len() - 1;
        for &entry in self.table.iter().filter(|entry| entry[1] != ANY) {
            let mut slot = entry[0] as usize & mask;
            while table[slot][1] != ANY {
                slot = (slot + 1) & mask;
            }
            table[slot] = entry;
        }
        self.table = table.into();
    }

    pub(crate) fn save(&self, out: &mut SectionWriter<impl Write>) -> io::Result<()> {
        out.put(&self.bytes)?;
        out.put(&self.starts)?;
        out.put(&self.table)?;
        out.put(&self.literals)
    }

    pub(crate) fn map(from: &mut SectionReader) -> Option<Self> {
        Some(Self { bytes: from.take()?, starts: from.take()?, table: from.take()?, literals: from.take()? })
    }
}

/// A dictionary, and the terms that one question brings with it.
pub struct Terms<'a> {
    dictionary: &'a Dictionary,
    extra: Vec<String>,
    extra_ids: FxHashMap<String, Id>,
}

impl<'a> Terms<'a> {
    pub fn new(dictionary: &'a Dictionary) -> Self {
        Self { dictionary, extra: Vec::new(), extra_ids: FxHashMap::default() }
    }

    pub fn intern(&mut self, text: &str) -> Id {
        self.dictionary.id(text).unwrap_or_else(|| {
            *self.extra_ids.entry(text.to_owned()).or_insert_with(|| {
                self.extra.push(text.to_owned());
                (self.dictionary.count() + self.extra.len() - 1) as Id
            })
        })
    }

    #[inline]
    fn extra(&self, id: Id) -> Option<&str> {
        (id as usize).checked_sub(self.dictionary.count()).map(|index| self.extra[index].as_str())
    }

    pub fn text(&self, id: Id) -> &str {
        self.extra(id).unwrap_or_else(|| self.dictionary.text(id))
    }

    #[inline]
    pub fn is_literal(&self, id: Id) -> bool {
        self.extra(id).map_or_else(|| self.dictionary.is_literal(id), |text| text.starts_with('"'))
    }

    pub fn is_iri(&self, id: Id) -> bool {
        !self.is_literal(id) && !self.text(id).starts_with("_:")
    }
}
