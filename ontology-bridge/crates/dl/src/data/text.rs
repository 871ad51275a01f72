//! Strings, binary data and XML fragments.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

/// Each of these types includes those before it. A string's rank is the first that it belongs to.
pub const TYPES: [&str; 7] = ["language", "NCName", "Name", "NMTOKEN", "token", "normalizedString", "string"];
pub const MAX_MATCHED_LENGTH: usize = 200;
pub const TAGGED: u8 = 7;
pub const RANK_OF_EMPTY: u8 = 4;

pub fn rank(text: &str) -> u8 {
    let subtag = |(index, part): (usize, &str)| {
        let allowed = |byte: u8| byte.is_ascii_alphabetic() || index > 0 && byte.is_ascii_digit();
        (1..=8).contains(&part.len()) && part.bytes().all(allowed)
    };
    if text.split('-').enumerate().all(subtag) {
        0
    } else if !text.is_empty() && text.chars().all(continues_name) {
        if text.starts_with(starts_name) { 1 + u8::from(text.contains(':')) } else { 3 }
    } else if text.contains(['\t', '\n', '\r']) {
        6
    } else {
        RANK_OF_EMPTY + u8::from(text.starts_with(' ') || text.ends_with(' ') || text.contains("  "))
    }
}

/// XML 1.0, production 4.
fn starts_name(letter: char) -> bool {
    matches!(letter as u32, 0x3a | 0x41..=0x5a | 0x5f | 0x61..=0x7a | 0xc0..=0xd6 | 0xd8..=0xf6 | 0xf8..=0x2ff
        | 0x370..=0x37d | 0x37f..=0x1fff | 0x200c | 0x200d | 0x2070..=0x218f | 0x2c00..=0x2fef | 0x3001..=0xd7ff
        | 0xf900..=0xfdcf | 0xfdf0..=0xfffd | 0x10000..=0xeffff)
}

fn continues_name(letter: char) -> bool {
    starts_name(letter) || matches!(letter as u32, 0x2d | 0x2e | 0x30..=0x39 | 0xb7 | 0x300..=0x36f | 0x203f | 0x2040)
}

pub fn hex_length(digits: &str) -> Option<usize> {
    (digits.len().is_multiple_of(2) && digits.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(digits.len() / 2)
}

fn fixed(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a fixed pattern")
}

pub fn base64_length(digits: &str) -> Option<usize> {
    static VALID: LazyLock<Regex> = LazyLock::new(|| fixed(r"^[A-Za-z0-9+/]*(?:[AEIMQUYcgkosw048]=|[AQgw]==)?$"));
    (digits.len().is_multiple_of(4) && VALID.is_match(digits)).then(|| digits.trim_end_matches('=').len() * 3 / 4)
}

/// Sorts attributes and spells out empty elements. Fragments with references or comments are not interpreted.
pub fn canonical_xml(fragment: &str) -> Option<String> {
    static TAG: LazyLock<Regex> =
        LazyLock::new(|| fixed(r#"<(/?[^\s/>]+)((?:\s+[^\s=]+\s*=\s*(?:"[^"]*"|'[^']*'))*)\s*(/?)>"#));
    static ATTRIBUTE: LazyLock<Regex> = LazyLock::new(|| fixed(r#"([^\s=]+)\s*=\s*("[^"]*"|'[^']*')"#));
    if ["&", "<!", "<?"].iter().any(|markup| fragment.contains(markup)) {
        return None;
    }
    let rewrite = |tag: &Captures| {
        let spell = |pair: Captures| format!(" {}=\"{}\"", &pair[1], &pair[2][1..pair[2].len() - 1]);
        let mut attributes: Vec<_> = ATTRIBUTE.captures_iter(&tag[2]).map(spell).collect();
        attributes.sort();
        let close = if tag[3].is_empty() { String::new() } else { format!("</{}>", &tag[1]) };
        format!("<{}{}>{close}", &tag[1], attributes.concat())
    };
    Some(TAG.replace_all(fragment, rewrite).into_owned())
}

/// Only patterns that mean the same in XML Schema and in common engines, when matched against printable ASCII,
/// and that the checker's backtracking engine matches quickly.
pub fn portable_pattern(pattern: &str) -> Option<Regex> {
    static PORTABLE: LazyLock<Regex> =
        LazyLock::new(|| fixed(r"^(?:[^\\\[\]^$]|\\[dDsS.?*+(){}\[\]|\\]|\[\^?(?:[^\\\[\]&~]|\\[ds.\-\[\]\\])+\])*$"));
    let plain = pattern.is_ascii() && !pattern.contains("(?") && !pattern.contains("--");
    let count = |marks: &[char]| pattern.matches(marks).count();
    let tame = ![")*", ")+", "){"].iter().any(|repeat| pattern.contains(repeat))
        && count(&['*', '+', ',']) <= 3
        && count(&['?', '|']) <= 8;
    (plain && tame && PORTABLE.is_match(pattern)).then(|| Regex::new(&format!("^(?:{pattern})$")).ok())?
}
