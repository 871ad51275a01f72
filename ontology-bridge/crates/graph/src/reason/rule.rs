use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::{ANY, Id, Triple, vocab};

pub const MAX_VARIABLES: usize = 16;
pub const MAX_ATOMS: usize = 64;
pub type Bindings = [Id; MAX_VARIABLES];
pub const UNBOUND: Bindings = [ANY; MAX_VARIABLES];

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Slot {
    Term(Id),
    Variable(u8),
}

impl Slot {
    #[inline]
    pub fn under(self, bindings: &Bindings) -> Id {
        match self {
            Self::Term(id) => id,
            Self::Variable(variable) => bindings[variable as usize],
        }
    }

    fn fixed(self, bindings: &Bindings) -> Self {
        match self.under(bindings) {
            ANY => self,
            id => Self::Term(id),
        }
    }
}

pub type Atom = [Slot; 3];

/// The atom as a pattern, with `ANY` for its unbound variables.
#[inline]
pub fn fill([subject, property, object]: &Atom, bindings: &Bindings) -> Triple {
    [subject.under(bindings), property.under(bindings), object.under(bindings)]
}

/// Binds the atom's variables to the triple's terms. False if they do not fit.
#[inline]
pub fn unify(atom: &Atom, triple: Triple, bindings: &mut Bindings) -> bool {
    atom.iter().zip(triple).all(|(slot, term)| match *slot {
        Slot::Variable(variable) if bindings[variable as usize] == ANY => {
            bindings[variable as usize] = term;
            true
        }
        _ => slot.under(bindings) == term,
    })
}

/// A condition on two terms. `World::passes` says what each means.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Test {
    Unlike,
    Zero,
    One,
    Datatype,
    Column,
    NotColumn,
    Mergeable,
    Equal,
    Unequal,
    Within,
    Outside,
    Apart,
    UniqueNames,
    Listed,
}

pub type Guard = (Test, Slot, Slot);

#[derive(Clone, Debug)]
pub struct Rule {
    /// As the OWL 2 RL tables name it, and the certificate checker too.
    pub name: &'static str,
    /// The schema triples that it was made from, in the order in which the checker reads them.
    pub axioms: Arc<[Triple]>,
    pub body: Vec<Atom>,
    pub guards: Vec<Guard>,
    /// None for a contradiction.
    pub head: Option<Atom>,
    /// For the marks of what it infers.
    pub flags: u32,
    /// What `Test::Listed` looks in.
    pub members: Option<Arc<FxHashSet<Id>>>,
}

impl Rule {
    /// Reads `x p y, y p z => x p z if unlike x z`. A single letter is a variable, numbered by its place in `letters`;
    /// any other word is a local name from the vocabulary.
    pub fn parse(name: &'static str, text: &str, letters: &mut Vec<u8>) -> Self {
        let (logic, guards) = text.split_once(" if ").unwrap_or((text, ""));
        let (body, head) = logic.split_once("=>").expect("a rule has an arrow");
        let guards = clauses(guards)
            .map(|words| (test(words[0]), slot(words[1], letters), slot(words[words.len() - 1], letters)));
        Self {
            name,
            axioms: Arc::new([]),
            guards: guards.collect(),
            body: atoms(body, letters),
            head: if head.trim() == "false" { None } else { atoms(head, letters).pop() },
            flags: 0,
            members: None,
        }
    }

    /// The rule with some of its variables settled by the schema.
    pub fn specialised(&self, bindings: &Bindings, axioms: Arc<[Triple]>) -> Self {
        let atom = |atom: &Atom| atom.map(|slot| slot.fixed(bindings));
        Self {
            axioms,
            body: self.body.iter().map(atom).collect(),
            guards: self.guards.iter().map(|&(test, a, b)| (test, a.fixed(bindings), b.fixed(bindings))).collect(),
            head: self.head.as_ref().map(atom),
            members: self.members.clone(),
            ..*self
        }
    }

    /// The triples that one use of the rule rests on.
    pub fn premises(&self, bindings: &Bindings) -> Vec<Triple> {
        self.axioms.iter().copied().chain(self.body.iter().map(|atom| fill(atom, bindings))).collect()
    }
}

fn clauses(text: &str) -> impl Iterator<Item = Vec<&str>> {
    text.split(',').map(|clause| clause.split_whitespace().collect::<Vec<_>>()).filter(|words| !words.is_empty())
}

pub fn atoms(text: &str, letters: &mut Vec<u8>) -> Vec<Atom> {
    clauses(text).map(|words| [0, 1, 2].map(|at| slot(words[at], letters))).collect()
}

fn slot(word: &str, letters: &mut Vec<u8>) -> Slot {
    let &[letter] = word.as_bytes() else {
        return Slot::Term(vocab::by_local_name(word).expect("a rule uses only known terms"));
    };
    let place = letters.iter().position(|&known| known == letter).unwrap_or_else(|| {
        letters.push(letter);
        letters.len() - 1
    });
    Slot::Variable(place as u8)
}

fn test(word: &str) -> Test {
    match word {
        "unlike" => Test::Unlike,
        "zero" => Test::Zero,
        "one" => Test::One,
        "datatype" => Test::Datatype,
        "column" => Test::Column,
        "not-column" => Test::NotColumn,
        "mergeable" => Test::Mergeable,
        "equal" => Test::Equal,
        "unequal" => Test::Unequal,
        "within" => Test::Within,
        "outside" => Test::Outside,
        "apart" => Test::Apart,
        "unique-names" => Test::UniqueNames,
        "listed" => Test::Listed,
        _ => unreachable!("a rule uses only known tests"),
    }
}
