//! A datatype, with at most one facet: a stretch of one family's line and a band of ranks.

use num_rational::BigRational;
use num_traits::Zero;
use regex_lite::Regex;

use super::calendar::ZONE_SPREAD;
use super::value::{DOUBLE_INFINITY, FLOAT_INFINITY, Family, Literal, Value, whole};
use super::{OWL, RDF, XSD, text};

#[derive(Clone, Debug)]
pub struct Bound {
    pub position: BigRational,
    above: bool,
    strict: bool,
    /// The rank of a time. Times of the other rank must clear the bound by any possible zone.
    zone_rank: Option<u8>,
}

#[derive(Clone, Debug)]
pub enum Test {
    Pattern(Regex),
    Language(String),
    /// The datatype is unknown. Literals that end with this suffix belong to it.
    Suffix(String),
    Undecidable,
}

#[derive(Clone, Debug)]
pub struct Range {
    pub family: Family,
    pub ranks: (u8, u8),
    pub bounds: Vec<Bound>,
    pub test: Option<Test>,
}

fn closed(position: BigRational, above: bool) -> Bound {
    Bound { position, above, strict: false, zone_rank: None }
}

fn integer_limits(name: &str) -> Option<(Option<i128>, Option<i128>)> {
    let signed = |bits: u32| (Some(-(1 << (bits - 1))), Some((1 << (bits - 1)) - 1));
    let unsigned = |bits: u32| (Some(0), Some((1 << bits) - 1));
    Some(match name {
        "integer" => (None, None),
        "nonNegativeInteger" => (Some(0), None),
        "positiveInteger" => (Some(1), None),
        "nonPositiveInteger" => (None, Some(0)),
        "negativeInteger" => (None, Some(-1)),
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

impl Range {
    pub fn of(datatype: &str) -> Self {
        let band = |family, lowest, highest| Self { family, ranks: (lowest, highest), bounds: Vec::new(), test: None };
        let stretch = |family, (low, high): (Option<i128>, Option<i128>)| {
            let ends = [low.map(|low| closed(whole(low), true)), high.map(|high| closed(whole(high), false))];
            Self { bounds: ends.into_iter().flatten().collect(), ..band(family, 0, 0) }
        };
        let floating = |family, infinity: i64| stretch(family, (Some((!infinity).into()), Some((infinity + 1).into())));
        let (namespace, name) = datatype.split_at(datatype.rfind('#').map_or(0, |at| at + 1));
        match (namespace, name) {
            (XSD, name) if let Some(limits) = integer_limits(name) => stretch(Family::Number, limits),
            (XSD, name) if let Some(rank) = text::TYPES.iter().position(|known| *known == name) => {
                band(Family::Text, 0, rank as u8)
            }
            (XSD, "decimal") => band(Family::Number, 0, 1),
            (OWL, "rational") => band(Family::Number, 0, 2),
            (OWL, "real") => band(Family::Number, 0, 3),
            (XSD, "float") => floating(Family::Float, FLOAT_INFINITY),
            (XSD, "double") => floating(Family::Double, DOUBLE_INFINITY),
            (XSD, "boolean") => stretch(Family::Boolean, (Some(0), Some(1))),
            (RDF, "PlainLiteral") => band(Family::Text, 0, text::TAGGED),
            (RDF, "langString") => band(Family::Text, text::TAGGED, text::TAGGED),
            (RDF, "XMLLiteral") => band(Family::Xml, 0, 0),
            (XSD, "anyURI") => band(Family::Uri, 0, 0),
            (XSD, "hexBinary") => band(Family::Hex, 0, 0),
            (XSD, "base64Binary") => band(Family::Base64, 0, 0),
            (XSD, "dateTime") => band(Family::Instant, 0, 1),
            (XSD, "dateTimeStamp") => band(Family::Instant, 0, 0),
            (XSD, "date") => band(Family::Date, 0, 1),
            (XSD, "gYear") => band(Family::Year, 0, 1),
            _ => Self { test: Some(Test::Suffix(format!("\"^^{datatype}"))), ..band(Family::Opaque, 0, 0) },
        }
    }

    /// None if the facet or its value does not suit the datatype.
    pub fn restricted(mut self, facet: &str, limit: &Literal) -> Option<Self> {
        use Family::*;
        let value = &limit.value;
        let name = facet.strip_prefix(XSD).or(facet.strip_prefix(RDF))?;
        match (name, self.family) {
            ("length" | "minLength" | "maxLength", Text | Uri | Hex | Base64)
                if value.family == Number && value.rank == 0 =>
            {
                let sides = [(true, "maxLength"), (false, "minLength")];
                let kept = sides.into_iter().filter(|(_, other)| name != *other);
                self.bounds.extend(kept.map(|(above, _)| closed(value.position.clone(), above)));
            }
            ("pattern", Text | Uri) if value.family == Text => {
                self.test = Some(text::portable_pattern(limit.lexical()).map_or(Test::Undecidable, Test::Pattern));
            }
            ("langRange", Text) if value.family == Text => {
                self.ranks.0 = text::TAGGED;
                self.test = Some(Test::Language(limit.lexical().to_ascii_lowercase()));
            }
            (
                "minInclusive" | "minExclusive" | "maxInclusive" | "maxExclusive",
                Number | Float | Double | Instant | Date | Year,
            ) if value.family == self.family => {
                let (above, strict) = (name.starts_with("min"), name.ends_with("Exclusive"));
                let zone_rank = matches!(self.family, Instant | Date | Year).then_some(value.rank);
                let mut position = value.position.clone();
                if matches!(self.family, Float | Double) {
                    // NaN, the last position, is comparable with nothing. The two zeros compare equal.
                    self.bounds[1].strict = true;
                    if position == self.bounds[1].position {
                        return None;
                    }
                    if position.is_zero() || position == whole(-1) {
                        position = whole(if above == strict { 0 } else { -1 });
                    }
                }
                self.bounds.push(Bound { position, above, strict, zone_rank });
            }
            _ => return None,
        }
        Some(self)
    }

    /// Whether a point lies in the range, leaving its test aside.
    pub fn spans(&self, value: &Value) -> bool {
        let clears = |bound: &Bound| {
            let (low, high) =
                if bound.above { (&bound.position, &value.position) } else { (&value.position, &bound.position) };
            match bound.zone_rank {
                Some(rank) if rank != value.rank => high - low > whole(ZONE_SPREAD),
                _ => low < high || !bound.strict && low == high,
            }
        };
        value.family == self.family
            && (self.ranks.0..=self.ranks.1).contains(&value.rank)
            && self.bounds.iter().all(clears)
    }

    /// None when it cannot be decided.
    pub fn contains(&self, value: &Value) -> Option<bool> {
        if let Some(Test::Suffix(suffix)) = &self.test {
            return (value.family == Family::Opaque && value.identity.ends_with(suffix)).then_some(true);
        }
        if value.family == Family::Opaque {
            return None;
        }
        let (text, language) = match value.identity.rsplit_once('@') {
            Some(parts) if value.family == Family::Text => parts,
            _ => (value.identity.as_str(), ""),
        };
        match &self.test {
            _ if !self.spans(value) => Some(false),
            None => Some(true),
            Some(Test::Pattern(pattern)) => {
                let printable = text.bytes().all(|byte| (32..127).contains(&byte));
                (printable && text.len() <= text::MAX_MATCHED_LENGTH).then(|| pattern.is_match(text))
            }
            Some(Test::Language(wanted)) => Some(
                wanted == "*"
                    || language.strip_prefix(wanted).is_some_and(|rest| rest.is_empty() || rest.starts_with('-')),
            ),
            Some(_) => None,
        }
    }
}
