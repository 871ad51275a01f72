//! Literals by value. Where two cannot be compared with certainty, the answer is None, and no rule fires.

use std::cmp::Ordering;

use crate::vocab::{OWL, RDF, RDFS, XSD};

/// A literal's text, and what follows its closing quote.
pub fn split(term: &str) -> Option<(&str, &str)> {
    term.strip_prefix('"')?.rsplit_once('"')
}

pub fn datatype(term: &str) -> Option<&str> {
    Some(match split(term)?.1 {
        "" => "http://www.w3.org/2001/XMLSchema#string",
        suffix => suffix.strip_prefix("^^").unwrap_or("http://www.w3.org/1999/02/22-rdf-syntax-ns#langString"),
    })
}

/// Exactly `0.digits × 10^exponent`, with no zero at either end of the digits.
#[derive(PartialEq)]
struct Decimal {
    negative: bool,
    digits: String,
    exponent: i32,
}

impl Decimal {
    fn parse(text: &str) -> Option<Self> {
        let (mantissa, power) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let unsigned = mantissa.strip_prefix(['+', '-']).unwrap_or(mantissa);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let all = format!("{whole}{fraction}");
        if all.is_empty() || !all.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let significant = all.trim_start_matches('0');
        let exponent = significant.len() as i32 - fraction.len() as i32 + i32::from(power.parse::<i16>().ok()?);
        let zero = significant.is_empty();
        Some(Self {
            negative: !zero && text.starts_with('-'),
            digits: significant.trim_end_matches('0').to_owned(),
            exponent: if zero { 0 } else { exponent },
        })
    }

    /// The value if it is whole. One of more than 30 digits saturates.
    fn whole(&self) -> Option<i128> {
        let zeros = u32::try_from(self.exponent - self.digits.len() as i32).ok()?;
        let size = if self.exponent > 30 { i128::MAX } else { self.digits.parse().unwrap_or(0) * 10i128.pow(zeros) };
        Some(if self.negative { -size } else { size })
    }
}

fn integer_bounds(name: &str) -> Option<(i128, i128)> {
    let signed = |bits: u32| (-(1 << (bits - 1)), (1 << (bits - 1)) - 1);
    let unsigned = |bits: u32| (0, (1 << bits) - 1);
    Some(match name {
        "integer" => (i128::MIN, i128::MAX),
        "nonNegativeInteger" => (0, i128::MAX),
        "positiveInteger" => (1, i128::MAX),
        "nonPositiveInteger" => (i128::MIN, 0),
        "negativeInteger" => (i128::MIN, -1),
        "long" => signed(64),
        "int" => signed(32),
        "short" => signed(16),
        "byte" => signed(8),
        "unsignedLong" => unsigned(64),
        "unsignedInt" => unsigned(32),
        "unsignedShort" => unsigned(16),
        "unsignedByte" => unsigned(8),
        _ => return None,
    })
}

#[derive(PartialEq, Clone, Copy)]
enum Space<'a> {
    Exact,
    Float,
    Double,
    /// A datatype of the user's own, such as a unit.
    Unit(&'a str),
}

enum Value<'a> {
    Number(Space<'a>, Decimal, &'a str),
    Text(&'a str, &'a str),
    Truth(bool),
    /// A datatype, and a spelling that each of its values has only one of.
    Moment(&'a str, &'a str),
}

fn has_shape(text: &str, shape: &str) -> bool {
    text.len() == shape.len()
        && text
            .bytes()
            .zip(shape.bytes())
            .all(|(got, want)| if want == b'0' { got.is_ascii_digit() } else { got == want })
}

fn value(term: &str) -> Option<Value<'_>> {
    let (text, suffix) = split(term)?;
    let Some(datatype) = suffix.strip_prefix("^^") else { return Some(Value::Text(text, suffix)) };
    let number = |space| Decimal::parse(text).map(|exact| Value::Number(space, exact, text));
    let Some(name) = datatype.strip_prefix(XSD) else {
        return if crate::vocab::is_built_in(datatype) { None } else { number(Space::Unit(datatype)) };
    };
    let moment = |shape: &str| {
        let unique = has_shape(text.strip_suffix('Z').unwrap_or(text), shape) && !text.contains("24:00:00");
        unique.then_some(Value::Moment(name, text))
    };
    match name {
        "float" => number(Space::Float),
        "double" => number(Space::Double),
        "boolean" => matches!(text, "true" | "1" | "false" | "0").then(|| Value::Truth(matches!(text, "true" | "1"))),
        "date" => moment("0000-00-00"),
        "dateTime" => moment("0000-00-00T00:00:00"),
        "time" => moment("00:00:00"),
        "gYear" => moment("0000"),
        "gYearMonth" => moment("0000-00"),
        _ if name == "decimal" || integer_bounds(name).is_some() => number(Space::Exact),
        _ => None,
    }
}

/// How literals are compared.
#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    /// As OWL 2 has it: the integer 5, the double 5 and the text "5" are three values.
    Strict,
    /// For claims, whose datatypes were guessed from words: kinds of value are never told apart by datatype alone.
    Lenient,
}

/// Whether two literals are the same value.
pub fn same(left: &str, right: &str, reading: Reading) -> Option<bool> {
    if left == right {
        return Some(true);
    }
    let strict = reading == Reading::Strict;
    match (value(left)?, value(right)?) {
        (Value::Number(Space::Unit(a), x, _), Value::Number(Space::Unit(b), y, _)) => (a == b).then_some(x == y),
        (Value::Number(Space::Unit(_), ..), _) | (_, Value::Number(Space::Unit(_), ..)) => None,
        (Value::Number(Space::Exact, x, _), Value::Number(Space::Exact, y, _)) => Some(x == y),
        (Value::Number(a, ..), Value::Number(b, ..)) if strict && a != b => Some(false),
        (Value::Number(a, exact_x, x), Value::Number(b, exact_y, y)) => {
            let narrow = a == Space::Float || b == Space::Float;
            let round =
                |text: &str| text.parse::<f64>().ok().map(|wide| if narrow { f64::from(wide as f32) } else { wide });
            let (x, y) = (round(x)?, round(y)?);
            match strict {
                true => Some(x.total_cmp(&y) == Ordering::Equal),
                false if x != y => Some(false),
                false => (a == b || exact_x == exact_y).then_some(true),
            }
        }
        (Value::Text(..), Value::Text(..)) if strict => Some(false),
        (Value::Text(x, _), Value::Text(y, _)) if x == y => Some(true),
        (Value::Text(x, a), Value::Text(y, b)) => {
            let comparable = a == b || a.is_empty() || b.is_empty();
            (comparable && x.trim().to_lowercase() != y.trim().to_lowercase()).then_some(false)
        }
        (Value::Truth(x), Value::Truth(y)) => Some(x == y),
        (Value::Moment(a, x), Value::Moment(b, y)) => (a == b && x.len() == y.len()).then_some(false),
        _ => strict.then_some(false),
    }
}

/// Whether a literal's value belongs to a datatype.
pub fn within(term: &str, range: &str) -> Option<bool> {
    if range.strip_prefix(RDFS) == Some("Literal") {
        return Some(true);
    }
    let name = range.strip_prefix(XSD).or(range.strip_prefix(OWL)).or(range.strip_prefix(RDF))?;
    let found = value(term)?;
    if let Some((least, most)) = integer_bounds(name) {
        return match found {
            Value::Number(Space::Unit(_), ..) => None,
            Value::Number(Space::Exact, exact, _) => Some(exact.whole().is_some_and(|n| least <= n && n <= most)),
            _ => Some(false),
        };
    }
    Some(match (name, found) {
        (_, Value::Number(Space::Unit(_), ..)) => return None,
        ("decimal" | "real" | "rational", found) => matches!(found, Value::Number(Space::Exact, ..)),
        ("float", found) => matches!(found, Value::Number(Space::Float, ..)),
        ("double", found) => matches!(found, Value::Number(Space::Double, ..)),
        ("boolean", found) => matches!(found, Value::Truth(_)),
        ("string", found) => matches!(found, Value::Text(_, "")),
        ("PlainLiteral", found) => matches!(found, Value::Text(..)),
        (_, Value::Moment(kind, _)) if kind == name => true,
        _ => return None,
    })
}

/// Whether a literal is certainly a value of its own datatype. One that is not may make a graph inconsistent.
pub fn is_plainly_valid(term: &str) -> bool {
    match (split(term), datatype(term)) {
        (Some((_, suffix)), _) if !suffix.starts_with("^^") => true,
        (_, Some(own)) if own.strip_prefix(XSD) == Some("anyURI") || !crate::vocab::is_built_in(own) => true,
        (_, Some(own)) => within(term, own) == Some(true),
        _ => false,
    }
}

/// A cardinality, or a flag as 0 or 1.
pub fn count(term: &str) -> Option<i128> {
    match value(term)? {
        Value::Number(Space::Exact, exact, _) => exact.whole(),
        Value::Truth(truth) => Some(truth.into()),
        _ => None,
    }
}
