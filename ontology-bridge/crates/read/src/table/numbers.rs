//! Numbers as people write them: `1,234.50`, `1.234,50 €`, `(12)`, `15%`, `1.2E+05`.

use super::DecimalMark::{self, Comma, Point};

const SYMBOLS: &str = "$€£¥₹₩₽₺₪¢%‰°";
/// Units that may be written against a number, or as the last word of a header.
pub const UNITS: &str =
    "kg g mg lb lbs oz km cm mm ml cl kb mb gb tb kwh kw mph kmh sqm sqft eur usd gbp chf jpy cad aud inr";
const ATTACHED: &str = "m l h s min t w v ft";
const GROUPING: [char; 5] = [' ', '\'', '’', '.', ','];

pub struct Number<'a> {
    negative: bool,
    digits: &'a str,
    exponent: i32,
    pub unit: &'a str,
}

pub fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|unit| unit.eq_ignore_ascii_case(word))
}

fn is_symbol(text: &str) -> bool {
    text.chars().count() <= 3 && text.chars().any(|letter| SYMBOLS.contains(letter))
}

pub fn parse(text: &str) -> Option<Number<'_>> {
    let bracketed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let text = bracketed.unwrap_or(text);
    let first = text.find(|c: char| c.is_ascii_digit())?;
    let start = if text[..first].ends_with(['.', ',']) { first - 1 } else { first };
    let run =
        text[start..].find(|c: char| !c.is_ascii_digit() && !GROUPING.contains(&c)).map_or(text.len(), |at| start + at);
    let digits = text[start..run].trim_end();
    let (before, mut after) = (&text[..start], &text[start + digits.len()..]);
    let mut exponent = 0;
    if let Some(power) = after.strip_prefix(['e', 'E']).and_then(|power| power.parse::<i8>().ok()) {
        (exponent, after) = (power.into(), "");
    }
    let minus = ['-', '−', '–'];
    let negative = bracketed.is_some() || before.contains(minus) || after == "-";
    let prefix = before.trim_matches(|c: char| c == ' ' || c == '+' || minus.contains(&c));
    let suffix = if after == "-" { "" } else { after.trim_start() };
    let is_word =
        after.starts_with(' ') && suffix.len() <= 12 && suffix.chars().all(|c| c.is_alphabetic() || "/²³".contains(c));
    let fits = match (prefix, suffix) {
        ("", "") => true,
        (_, "") => is_symbol(prefix) || prefix.len() == 3 && is_listed(UNITS, prefix) && before.contains(' '),
        ("", _) => is_symbol(suffix) || is_word || is_listed(UNITS, suffix) || is_listed(ATTACHED, suffix),
        _ => false,
    };
    let number = Number { negative, digits, exponent, unit: if prefix.is_empty() { suffix } else { prefix } };
    let is_phone = before.contains('+') && digits.contains(' ');
    (fits && !is_phone && (number.parts(Point).is_some() || number.parts(Comma).is_some())).then_some(number)
}

impl Number<'_> {
    /// The digits before and after the mark, if the number is well formed with that mark.
    fn parts(&self, mark: DecimalMark) -> Option<(String, &str)> {
        let (whole, fraction) =
            self.digits.split_once(if mark == Point { '.' } else { ',' }).unwrap_or((self.digits, ""));
        let groups: Vec<&str> = whole.split(GROUPING).collect();
        let grouped = match &groups[..] {
            // A code such as 007 would lose its zeros.
            [only] => !only.starts_with('0') || only.len() == 1,
            [first, middle @ .., last] => {
                let leads = (1..=3).contains(&first.len()) && !first.starts_with('0');
                let in_lakhs = whole.contains(',') && middle.iter().all(|group| group.len() == 2);
                leads && last.len() == 3 && (in_lakhs || middle.iter().all(|group| group.len() == 3))
            }
            [] => false,
        };
        (grouped && fraction.bytes().all(|byte| byte.is_ascii_digit())).then(|| (groups.concat(), fraction))
    }

    /// The one mark that it can be read with, if the other will not do.
    pub fn only_mark(&self) -> Option<DecimalMark> {
        match (self.parts(Point).is_some(), self.parts(Comma).is_some()) {
            (true, false) => Some(Point),
            (false, true) => Some(Comma),
            _ => None,
        }
    }

    /// It has one value with a decimal point and another with a decimal comma, as 1.234 has.
    pub fn is_ambiguous(&self) -> bool {
        self.digits.contains(['.', ',']) && self.only_mark().is_none()
    }

    /// The canonical spelling of XML Schema, with no point in a whole number.
    pub fn canonical(&self, mark: DecimalMark) -> Option<String> {
        let (whole, fraction) = self.parts(mark)?;
        let padding = "0".repeat(self.exponent.unsigned_abs() as usize);
        let all = format!("{padding}{whole}{fraction}{padding}");
        let (whole, fraction) = all.split_at((padding.len() + whole.len()).checked_add_signed(self.exponent as isize)?);
        let (whole, fraction) = (whole.trim_start_matches('0'), fraction.trim_end_matches('0'));
        let sign = if self.negative && !(whole.is_empty() && fraction.is_empty()) { "-" } else { "" };
        let point = if fraction.is_empty() { "" } else { "." };
        Some(format!("{sign}{}{point}{fraction}", if whole.is_empty() { "0" } else { whole }))
    }
}
