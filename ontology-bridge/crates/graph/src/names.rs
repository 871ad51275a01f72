//! Finds things by name, whatever the case, accents and punctuation. Only hashes of folded words are kept.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use crate::store::{Array, Dictionary, Index};
use crate::words::{Name, Word, words};
use crate::{Id, literal, signature, vocab};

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
pub struct Naming(Vec<(Id, Kind)>);

impl Naming {
    pub fn of(dictionary: &Dictionary, index: &Index) -> Self {
        Self(index.properties().filter_map(|id| Some((id, naming_kind(dictionary.text(id))?))).collect())
    }

    pub fn has(&self, property: Id) -> bool {
        self.0.iter().any(|&(own, _)| own == property)
    }

    /// A term's labels and aliases, best first: English or no language before any other.
    pub fn names<'a>(&self, dictionary: &'a Dictionary, index: &Index, term: Id) -> Vec<(Kind, &'a str)> {
        let objects =
            self.0.iter().flat_map(|&(property, kind)| index.objects(term, property).map(move |object| (kind, object)));
        let named = objects.filter_map(|(kind, object)| {
            let (text, suffix) = literal::split(dictionary.text(object))?;
            Some((kind, suffix.starts_with('@') && !suffix.starts_with("@en"), text))
        });
        let mut named: Vec<_> = named.collect();
        named.sort_by_key(|&(kind, foreign, _)| (foreign, kind));
        named.into_iter().map(|(kind, _, text)| (kind, text)).collect()
    }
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
    keys.extend(Name::of(&all).hashes().map(|hash| (hash, kind)));
    if all.len() > 1 {
        keys.extend(all.iter().map(|word| (word.hash(), Kind::Word)));
        for (cut, _) in name.match_indices(" (").take(1).chain(name.match_indices(", ").take(1)) {
            keys.extend(Name::of(&words(&name[..cut])).hashes().map(|hash| (hash, Kind::Short)));
        }
        if name.get(..4).is_some_and(|article| article.eq_ignore_ascii_case("the ")) {
            keys.extend(Name::of(&all[1..]).hashes().map(|hash| (hash, Kind::Short)));
        }
    }
}

impl Names {
    pub fn build(dictionary: &Dictionary, index: &Index) -> Self {
        let naming = Naming::of(dictionary, index);
        let schema =
            [signature::classes(index), signature::properties(index), signature::ontologies(dictionary, index)];
        let (mut entries, mut keys) = (Vec::new(), Vec::new());
        for term in vocab::TERMS.len() as Id..dictionary.count() as Id {
            let mentioned = !index.outgoing(term).is_empty() || !index.incoming(term).is_empty();
            if dictionary.is_literal(term)
                || !mentioned
                || schema.iter().any(|terms| terms.binary_search(&term).is_ok())
            {
                continue;
            }
            let text = dictionary.text(term);
            let names = naming.names(dictionary, index, term);
            names.iter().for_each(|&(kind, name)| add_name(&mut keys, name, kind));
            if dictionary.is_iri(term) && !vocab::is_built_in(text) {
                let local = local_name(text);
                // Next to a real name, a short local name is a code, and codes such as IS and AT are also common words.
                let is_code = !names.is_empty() && local.len() <= 2;
                if !is_code && names.iter().all(|(_, name)| *name != local) {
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

    /// Up to a number of the things with a whole name, best first.
    pub fn bearers(&self, name: Name, limit: usize) -> Vec<(Id, Kind)> {
        let kinds = [Kind::Label, Kind::Alias, Kind::Iri, Kind::Short];
        let entries = name.hashes().flat_map(|hash| self.between(hash, Kind::Label, Kind::Short).iter().take(limit));
        let mut found: Vec<_> = entries.map(|entry| (entry[2], kinds[(entry[1] & KIND_MASK) as usize])).collect();
        found.sort_unstable();
        found.dedup_by_key(|(term, _)| *term);
        found.sort_by_key(|&(_, kind)| kind);
        found.truncate(limit);
        found
    }

    /// The things that have each of these words in some name.
    pub fn containing(&self, words: &[Word]) -> impl Iterator<Item = Id> {
        let rarest = words.iter().map(|word| self.between(word.hash(), Kind::Label, Kind::Word));
        let has = |word: &Word, term: Id| {
            let kinds = [Kind::Word, Kind::Label, Kind::Alias, Kind::Iri, Kind::Short];
            kinds.iter().any(|&kind| self.0.binary_search(&entry(word.hash(), kind, term)).is_ok())
        };
        let candidates = rarest.min_by_key(|entries| entries.len()).unwrap_or_default().iter().map(|entry| entry[2]);
        candidates.filter(move |&term| words.iter().all(|word| has(word, term)))
    }
}
