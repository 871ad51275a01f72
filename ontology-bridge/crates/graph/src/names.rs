//! Finds things by name, whatever the case, accents and punctuation. Only hashes of folded words are kept.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use crate::store::{Array, Dictionary, Index};
use crate::{Id, literal, vocab};

pub const MAX_NAME_WORDS: usize = 32;
const KIND_MASK: u32 = 7;

/// Where a name came from, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Label,
    Alias,
    Iri,
    /// A name without its qualifier or its article.
    Short,
    /// One word of a longer name.
    Word,
}

/// A word's hash, and its place in UTF-16 units.
#[derive(Clone, Copy)]
pub struct Word {
    hash: u64,
    pub start: usize,
    pub end: usize,
}

fn mix(hash: u64, value: u64) -> u64 {
    let product = u128::from(hash ^ value ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// Letters that have no decomposition, as people type them without the key.
fn plain_spelling(letter: char) -> Option<&'static str> {
    Some(match letter {
        'ß' => "ss",
        'æ' => "ae",
        'œ' => "oe",
        'ø' => "o",
        'ł' => "l",
        'đ' | 'ð' => "d",
        'þ' => "th",
        'ħ' => "h",
        'ı' => "i",
        'ς' => "σ",
        _ => return None,
    })
}

pub fn words(text: &str) -> Vec<Word> {
    let (mut words, mut open, mut offset) = (Vec::<Word>::new(), false, 0);
    for character in text.chars() {
        let (start, end) = (offset, offset + character.len_utf16());
        offset = end;
        let mut take = |letter: char| {
            let mark = !letter.is_ascii() && is_combining_mark(letter);
            if !mark && !letter.is_alphanumeric() {
                open = false;
            } else if !mark && !std::mem::replace(&mut open, true) {
                words.push(Word { hash: mix(0, letter.into()), start, end });
            } else if let Some(word) = words.last_mut().filter(|_| open) {
                word.hash = if mark { word.hash } else { mix(word.hash, letter.into()) };
                word.end = end;
            }
        };
        if character.is_ascii() {
            take(character.to_ascii_lowercase());
        } else {
            decompose_compatible(character, |part| {
                part.to_lowercase().for_each(|letter| match plain_spelling(letter) {
                    Some(spelling) => spelling.chars().for_each(&mut take),
                    None => take(letter),
                });
            });
        }
    }
    words
}

/// The hash of a name that has one more word. A name of no words hashes to 0.
pub fn followed_by(name: u64, word: &Word) -> u64 {
    mix(name.rotate_left(17), word.hash)
}

pub fn hash(words: &[Word]) -> u64 {
    words.iter().fold(0, followed_by)
}

/// The last part of an IRI, as text.
pub fn local_name(iri: &str) -> Cow<'_, str> {
    let trimmed = iri.trim_end_matches(['/', '#']);
    let start = trimmed.rfind(['/', '#']).or_else(|| trimmed.rfind(':')).map_or(0, |at| at + 1);
    let name = percent_decode_str(&trimmed[start..]).decode_utf8_lossy();
    if name.contains(['_', '+']) { name.replace(['_', '+'], " ").into() } else { name }
}

/// Parts words that capitals run together: `hasISBNCode` gives "has ISBN Code".
pub fn spaced(name: &str) -> String {
    let mut text = String::with_capacity(name.len() + 4);
    let (mut letters, mut before) = (name.chars().peekable(), ' ');
    while let Some(letter) = letters.next() {
        let ends_acronym = before.is_uppercase() && letters.peek().is_some_and(|next| next.is_lowercase());
        if letter.is_uppercase() && (before.is_lowercase() || before.is_numeric() || ends_acronym) {
            text.push(' ');
        }
        text.push(letter);
        before = letter;
    }
    text
}

/// Whether a property's values name its subject, judged by the property's own name.
fn naming_kind(iri: &str) -> Option<Kind> {
    let name: String = local_name(iri).to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect();
    let name = name.strip_prefix("has").unwrap_or(&name);
    const ALIASES: &str = "altlabel hiddenlabel alias alternatename alternativename altname othername localname \
        nativename shortname longname officialname commonname formalname legalname fullname nick nickname abbrev \
        abbreviation acronym synonym exactsynonym alsoknownas aka";
    let is_title = name == "title" && iri.starts_with("http://purl.org/dc/");
    match name {
        "label" | "preflabel" | "name" | "displayname" => Some(Kind::Label),
        _ if is_title => Some(Kind::Label),
        _ => ALIASES.split(' ').any(|alias| alias == name).then_some(Kind::Alias),
    }
}

/// The properties that give names.
pub struct Naming(FxHashMap<Id, Kind>);

impl Naming {
    pub fn of(dictionary: &Dictionary, index: &Index) -> Self {
        Self(index.properties().filter_map(|id| Some((id, naming_kind(dictionary.text(id))?))).collect())
    }

    pub fn has(&self, property: Id) -> bool {
        self.0.contains_key(&property)
    }

    /// A term's labels and aliases, best first: English or no language before any other.
    pub fn names<'a>(&self, dictionary: &'a Dictionary, index: &Index, term: Id) -> Vec<(Kind, &'a str)> {
        let named = index.outgoing(term).iter().filter_map(|&[property, object, _]| {
            let kind = *self.0.get(&property)?;
            let (text, suffix) = literal::split(dictionary.text(object))?;
            Some((kind, suffix.starts_with('@') && !suffix.starts_with("@en"), text))
        });
        let mut named: Vec<_> = named.collect();
        named.sort_by_key(|&(kind, foreign, _)| (foreign, kind));
        named.into_iter().map(|(kind, _, text)| (kind, text)).collect()
    }
}

pub fn is_class(index: &Index, term: Id) -> bool {
    index.subjects(vocab::TYPE, term).len() > 0
        || index.objects(term, vocab::TYPE).any(|class| matches!(class, vocab::CLASS | vocab::RDFS_CLASS))
        || index.objects(term, vocab::SUB_CLASS).next().is_some()
        || index.subjects(vocab::SUB_CLASS, term).len() > 0
}

pub fn is_property(index: &Index, term: Id) -> bool {
    let declares = |class| class == vocab::PROPERTY || (vocab::OBJECT_PROPERTY..=vocab::IRREFLEXIVE).contains(&class);
    index.uses(term) > 0 || index.objects(term, vocab::TYPE).any(declares)
}

/// Sorted `[high hash, low hash and kind, term]`.
#[derive(Clone, Default)]
pub struct Names(pub(crate) Array<[u32; 3]>);

fn entry(hash: u64, kind: Kind, term: Id) -> [u32; 3] {
    [(hash >> 32) as u32, hash as u32 & !KIND_MASK | kind as u32, term]
}

fn add_name(keys: &mut Vec<(u64, Kind)>, name: &str, kind: Kind) {
    let all = words(name);
    if all.is_empty() || all.len() > MAX_NAME_WORDS {
        return;
    }
    keys.push((hash(&all), kind));
    if all.len() > 1 {
        keys.extend(all.iter().map(|word| (followed_by(0, word), Kind::Word)));
        for (cut, _) in name.match_indices(" (").take(1).chain(name.match_indices(", ").take(1)) {
            keys.push((hash(&words(&name[..cut])), Kind::Short));
        }
        if name.get(..4).is_some_and(|article| article.eq_ignore_ascii_case("the ")) {
            keys.push((hash(&all[1..]), Kind::Short));
        }
    }
}

impl Names {
    pub fn build(dictionary: &Dictionary, index: &Index) -> Self {
        let naming = Naming::of(dictionary, index);
        let (mut entries, mut keys) = (Vec::new(), Vec::new());
        for term in vocab::TERMS.len() as Id..dictionary.count() as Id {
            let mentioned = !index.outgoing(term).is_empty() || !index.incoming(term).is_empty();
            if dictionary.is_literal(term) || !mentioned || is_class(index, term) || is_property(index, term) {
                continue;
            }
            let text = dictionary.text(term);
            let names = naming.names(dictionary, index, term);
            names.iter().for_each(|&(kind, name)| add_name(&mut keys, name, kind));
            if dictionary.is_iri(term) && !vocab::is_built_in(text) {
                let local = local_name(text);
                if names.iter().all(|(_, name)| *name != local) {
                    add_name(&mut keys, &local, Kind::Iri);
                    add_name(&mut keys, &spaced(&local), Kind::Iri);
                }
            }
            keys.sort_unstable();
            keys.dedup_by_key(|(hash, _)| *hash);
            entries.extend(keys.drain(..).map(|(hash, kind)| entry(hash, kind, term)));
        }
        entries.sort_unstable();
        Self(entries.into())
    }

    fn between(&self, hash: u64, first: Kind, last: Kind) -> &[[u32; 3]] {
        let (low, high) = (entry(hash, first, 0), entry(hash, last, Id::MAX));
        let rest = &self.0[self.0.partition_point(|entry| *entry < low)..];
        if rest.first().is_none_or(|entry| *entry > high) { &[] } else { &rest[..rest.partition_point(|e| *e <= high)] }
    }

    /// The things with a whole name, best first.
    pub fn bearers(&self, name: u64) -> impl ExactSizeIterator<Item = (Id, Kind)> {
        let kinds = [Kind::Label, Kind::Alias, Kind::Iri, Kind::Short];
        self.between(name, Kind::Label, Kind::Short).iter().map(move |e| (e[2], kinds[(e[1] & KIND_MASK) as usize]))
    }

    /// The things that have each of these words in some name.
    pub fn containing(&self, words: &[Word]) -> impl Iterator<Item = Id> {
        let rarest = words.iter().map(|word| self.between(followed_by(0, word), Kind::Label, Kind::Word));
        let has = |word: &Word, term: Id| {
            let kinds = [Kind::Word, Kind::Label, Kind::Alias, Kind::Iri, Kind::Short];
            kinds.iter().any(|&kind| self.0.binary_search(&entry(followed_by(0, word), kind, term)).is_ok())
        };
        let candidates = rarest.min_by_key(|entries| entries.len()).unwrap_or_default().iter().map(|entry| entry[2]);
        candidates.filter(move |&term| words.iter().all(|word| has(word, term)))
    }
}
