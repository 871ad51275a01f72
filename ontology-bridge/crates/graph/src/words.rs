//! Text as hashes of words, with case, accents and punctuation folded away.

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

const PRIME: u64 = (1 << 61) - 1;
const BASE: u64 = 0x0123_4567_89ab_cdef;

fn times_plus(left: u64, right: u64, addend: u64) -> u64 {
    let sum = u128::from(left) * u128::from(right) + u128::from(addend);
    let folded = (sum as u64 & PRIME) + (sum >> 61) as u64;
    if folded >= PRIME { folded - PRIME } else { folded }
}

/// Spreads a polynomial's value over all 64 bits.
fn finish(value: u64) -> u64 {
    let product = u128::from(value) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// A word as a polynomial in its letters, so that words can be run together without their text.
#[derive(Clone, Copy)]
pub struct Word {
    value: u64,
    power: u64,
    /// Only a full stop or a hyphen parts it from the word before, as in "A.F.C." and "e-book".
    attached: bool,
    /// Its place, in UTF-16 units.
    pub start: usize,
    pub end: usize,
}

impl Word {
    pub fn hash(&self) -> u64 {
        finish(self.value)
    }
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

#[derive(Default)]
struct Splitter {
    words: Vec<Word>,
    /// The last two characters, the later one first.
    before: [char; 2],
}

impl Splitter {
    fn take(&mut self, letter: char, start: usize, end: usize) {
        let [last, earlier] = self.before;
        let is_mark = !letter.is_ascii() && is_combining_mark(letter);
        if !is_mark {
            self.before = [letter, last];
        }
        if !is_mark && letter.is_alphanumeric() && !last.is_alphanumeric() {
            // 1.5 is not 15.
            let attached = matches!(last, '.' | '-')
                && earlier.is_alphanumeric()
                && !(earlier.is_numeric() && letter.is_numeric());
            self.words.push(Word { value: letter.into(), power: BASE, attached, start, end });
        } else if let Some(word) =
            self.words.last_mut().filter(|_| last.is_alphanumeric() && (is_mark || letter.is_alphanumeric()))
        {
            word.end = end;
            if !is_mark {
                (word.value, word.power) =
                    (times_plus(word.value, BASE, letter.into()), times_plus(word.power, BASE, 0));
            }
        }
    }
}

pub fn words(text: &str) -> Vec<Word> {
    let (mut splitter, mut offset) = (Splitter::default(), 0);
    for character in text.chars() {
        let start = offset;
        offset += character.len_utf16();
        let mut take = |letter| splitter.take(letter, start, offset);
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
    splitter.words
}

/// A run of words, read in two ways: "e-book" as "e book", and as "ebook".
#[derive(Clone, Copy, Default)]
pub struct Name {
    apart: u64,
    joined: u64,
}

impl Name {
    pub fn of(words: &[Word]) -> Self {
        words.iter().fold(Self::default(), Self::followed_by)
    }

    pub fn followed_by(self, word: &Word) -> Self {
        let append = |name: u64, spaced: bool| {
            times_plus(
                if spaced && name != 0 { times_plus(name, BASE, ' '.into()) } else { name },
                word.power,
                word.value,
            )
        };
        Self { apart: append(self.apart, true), joined: append(self.joined, !word.attached) }
    }

    pub fn hashes(self) -> impl Iterator<Item = u64> {
        [self.apart].into_iter().chain((self.joined != self.apart).then_some(self.joined)).map(finish)
    }
}
