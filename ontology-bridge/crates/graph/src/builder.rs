use crate::store::merkle::{self, Hash};
use crate::store::{Array, Dictionary};
use crate::{Id, Triple};

/// Subject, property, object and line. Line 0 means that the syntax gives none.
pub type Statement = [u32; 4];

pub const MAX_STATEMENTS: usize = 1 << 30;

/// What the sources say, in the order in which they say it.
#[derive(Clone)]
pub struct Stated {
    pub dictionary: Dictionary,
    pub statements: Array<Statement>,
    pub(crate) tree: Array<Hash>,
}

impl Stated {
    pub fn digest(&self) -> Hash {
        self.tree[self.tree.len() - 1]
    }

    pub fn triple(&self, statement: u32) -> Triple {
        let [subject, property, object, _] = self.statements[statement as usize];
        [subject, property, object]
    }

    pub fn texts(&self, triple: Triple) -> [&str; 3] {
        triple.map(|id| self.dictionary.text(id))
    }

    /// What ties a statement to the digest.
    pub fn path(&self, statement: u32) -> Vec<Hash> {
        let mut buffer = Vec::new();
        merkle::path(&self.tree, self.statements.len(), statement as usize, |number| {
            merkle::leaf(self.texts(self.triple(number as u32)), &mut buffer)
        })
    }
}

/// Numbers and hashes statements as they are read.
#[derive(Default)]
pub struct Builder {
    dictionary: Dictionary,
    statements: Vec<Statement>,
    groups: Vec<Hash>,
    leaves: Vec<Hash>,
    buffer: Vec<u8>,
}

impl Builder {
    /// Goes on from an earlier graph's dictionary, so that the two graphs can be compared by id.
    pub fn after(dictionary: Dictionary) -> Self {
        Self { dictionary, ..Self::default() }
    }

    pub fn count(&self) -> usize {
        self.statements.len()
    }

    pub fn add(&mut self, triple: [&str; 3], line: u32) -> Result<(), &'static str> {
        if self.statements.len() == MAX_STATEMENTS {
            return Err("the graph has more than the limit of 1,073,741,824 statements");
        }
        let mut id = |at: usize| -> Result<Id, &'static str> {
            self.dictionary.intern(triple[at]).ok_or("the graph's distinct terms pass the limit of 4 GB")
        };
        let statement = [id(0)?, id(1)?, id(2)?, line];
        self.statements.push(statement);
        self.leaves.push(merkle::leaf(triple, &mut self.buffer));
        if self.leaves.len() == merkle::GROUP {
            self.close_group();
        }
        Ok(())
    }

    fn close_group(&mut self) {
        self.groups.push(merkle::fold(&mut self.leaves, 0, |_| {}));
        self.leaves.clear();
    }

    pub fn finish(mut self) -> Stated {
        if !self.leaves.is_empty() {
            self.close_group();
        }
        Stated {
            dictionary: self.dictionary,
            statements: self.statements.into(),
            tree: merkle::complete(self.groups).into(),
        }
    }
}
