//! Every data value is a point: a family, a position on that family's line, and a rank among its nested types.

use std::hash::{Hash, Hasher};

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::{OWL, RDF, Range, XSD, calendar, text};

/// Longer numerals are left uninterpreted, as arithmetic on them is quadratic.
const MAX_DIGITS: usize = 1000;

/// The value spaces, which are pairwise disjoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// Ranks: integer, decimal, rational, real.
    Number,
    /// The position counts representable values from zero.
    Float,
    Double,
    Boolean,
    /// The position is the length. For ranks, see [`text::rank`].
    Text,
    Uri,
    Hex,
    Base64,
    Xml,
    /// The position is in seconds. Ranks: with a time zone, without.
    Instant,
    Date,
    Year,
    /// An unknown datatype or an invalid literal: some value, but we cannot say which.
    Opaque,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Value {
    pub family: Family,
    pub position: BigRational,
    pub rank: u8,
    /// Tells apart the values at one point.
    pub identity: String,
}

/// Literals are equal when their values are.
#[derive(Clone, Debug)]
pub struct Literal {
    pub spelling: String,
    pub value: Value,
}

impl PartialEq for Literal {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl Eq for Literal {}

impl Hash for Literal {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.value.position.numer(), self.value.position.denom(), &self.value.identity).hash(state);
    }
}

pub fn whole(number: impl Into<BigInt>) -> BigRational {
    BigRational::from_integer(number.into())
}

pub const FLOAT_INFINITY: i64 = 0x7f80_0000;
pub const DOUBLE_INFINITY: i64 = 0x7ff0_0000_0000_0000;

impl Value {
    pub fn at(family: Family, position: BigRational, rank: u8) -> Self {
        Self { family, position, rank, identity: String::new() }
    }

    pub fn number(position: BigRational) -> Self {
        let mut rest = position.denom().clone();
        for factor in [2u8, 5] {
            while !rest.is_one() && (&rest % factor).is_zero() {
                rest /= factor;
            }
        }
        let rank = if position.is_integer() { 0 } else { 1 + u8::from(!rest.is_one()) };
        Self::at(Family::Number, position, rank)
    }

    fn sized(family: Family, length: usize, rank: u8, identity: String) -> Self {
        Self { family, position: whole(length), rank, identity }
    }
}

impl Literal {
    pub fn parse(spelling: &str) -> Self {
        let (lexical, suffix) = split(spelling);
        let value = match suffix.strip_prefix('@') {
            Some(language) => Some(plain(lexical, language)),
            None if suffix.is_empty() => Some(plain(lexical, "")),
            None => suffix.strip_prefix("^^").and_then(|datatype| typed(lexical, datatype)),
        };
        let opaque = || Value::sized(Family::Opaque, 0, 0, spelling.into());
        Self { spelling: spelling.into(), value: value.unwrap_or_else(opaque) }
    }

    pub fn lexical(&self) -> &str {
        split(&self.spelling).0
    }

    /// The literal for a point that holds exactly one value.
    pub fn of(value: Value) -> Self {
        let ordinal = || i64::try_from(value.position.numer()).unwrap_or_default();
        let magnitude = || if ordinal() < 0 { !ordinal() } else { ordinal() };
        let signed =
            |digits: String| format!("{}{}", if ordinal() < 0 { "-" } else { "" }, digits.replace("inf", "INF"));
        let (lexical, namespace, name) = match value.family {
            Family::Number if value.rank == 0 => (value.position.to_string(), XSD, "integer"),
            Family::Number => (value.position.to_string(), OWL, "rational"),
            Family::Float => (signed(format!("{:e}", f32::from_bits(magnitude() as u32))), XSD, "float"),
            Family::Double => (signed(format!("{:e}", f64::from_bits(magnitude() as u64))), XSD, "double"),
            Family::Boolean => (ordinal().to_string(), XSD, "boolean"),
            Family::Uri => (String::new(), XSD, "anyURI"),
            Family::Hex => (String::new(), XSD, "hexBinary"),
            Family::Base64 => (String::new(), XSD, "base64Binary"),
            _ => (String::new(), XSD, "string"),
        };
        Self::parse(&format!("\"{lexical}\"^^{namespace}{name}"))
    }
}

fn split(spelling: &str) -> (&str, &str) {
    spelling[1..].rsplit_once('"').unwrap_or_default()
}

fn plain(lexical: &str, language: &str) -> Value {
    let rank = if language.is_empty() { text::rank(lexical) } else { text::TAGGED };
    Value::sized(Family::Text, lexical.chars().count(), rank, format!("{lexical}@{}", language.to_ascii_lowercase()))
}

fn typed(lexical: &str, datatype: &str) -> Option<Value> {
    let range = Range::of(datatype);
    let trimmed = lexical.trim_matches([' ', '\t', '\n', '\r']);
    let value = match range.family {
        Family::Number if trimmed.len() > MAX_DIGITS => return None,
        Family::Number if range.ranks.1 == 0 => Value::number(whole(integer(trimmed)?)),
        Family::Number if range.ranks.1 == 1 => Value::number(decimal(trimmed)?),
        Family::Number if range.ranks.1 == 2 => {
            let (above, below) = trimmed.split_once('/')?;
            let below = integer(below).filter(|below| *below > BigInt::ZERO)?;
            Value::number(BigRational::new(integer(above)?, below))
        }
        Family::Float | Family::Double => Value::at(range.family, whole(floating(trimmed, range.family)?), 0),
        Family::Boolean => {
            let truth = ["false", "true", "0", "1"].iter().position(|word| *word == trimmed)? % 2;
            Value::at(Family::Boolean, whole(truth), 0)
        }
        Family::Text if datatype.strip_prefix(RDF) == Some("PlainLiteral") => {
            lexical.rsplit_once('@').map(|(lexical, language)| plain(lexical, language))?
        }
        Family::Text => plain(lexical, ""),
        Family::Uri => Value::sized(Family::Uri, trimmed.chars().count(), 0, trimmed.into()),
        Family::Hex => Value::sized(Family::Hex, text::hex_length(trimmed)?, 0, trimmed.to_ascii_lowercase()),
        Family::Base64 => {
            let digits = trimmed.replace([' ', '\t', '\n', '\r'], "");
            Value::sized(Family::Base64, text::base64_length(&digits)?, 0, digits)
        }
        Family::Xml => Value::sized(Family::Xml, 1, 0, text::canonical_xml(lexical)?),
        Family::Instant | Family::Date | Family::Year => calendar::parse(trimmed, range.family)?,
        Family::Number | Family::Opaque => return None,
    };
    range.spans(&value).then_some(value)
}

fn integer(numeral: &str) -> Option<BigInt> {
    let digits = numeral.strip_prefix(['+', '-']).unwrap_or(numeral);
    digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| numeral.parse().ok())?
}

pub fn decimal(numeral: &str) -> Option<BigRational> {
    let (units, fraction) = numeral.split_once('.').unwrap_or((numeral, ""));
    if fraction.starts_with(['+', '-']) {
        return None;
    }
    Some(BigRational::new(integer(&format!("{units}{fraction}"))?, BigInt::from(10).pow(fraction.len() as u32)))
}

/// Positive zero is 0 and negative zero is -1. NaN comes just after infinity.
fn floating(numeral: &str, family: Family) -> Option<i64> {
    let infinity = if family == Family::Float { FLOAT_INFINITY } else { DOUBLE_INFINITY };
    let unsigned = numeral.strip_prefix(['+', '-']).unwrap_or(numeral);
    let magnitude = match unsigned {
        _ if numeral == "NaN" => infinity + 1,
        "INF" => infinity,
        _ if !unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.') => return None,
        _ if family == Family::Float => unsigned.parse::<f32>().ok()?.to_bits().into(),
        _ => unsigned.parse::<f64>().ok()?.to_bits() as i64,
    };
    Some(if numeral.starts_with('-') { !magnitude } else { magnitude })
}
