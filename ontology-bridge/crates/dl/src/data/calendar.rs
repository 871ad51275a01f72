//! Instants, dates and years as seconds on the time line.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::value::{Family, Value, decimal, whole};

/// A local time may be this far from the same reading in UTC.
pub const ZONE_SPREAD: i64 = 14 * 3600;

static MOMENT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r"^(-?\d{4,5})(?:-(\d\d)-(\d\d)(?:T(\d\d):([0-5]\d):([0-5]\d(?:\.\d{1,30})?))?)?(Z|[+-]\d\d:[0-5]\d)?$";
    Regex::new(pattern).expect("a fixed pattern")
});

pub fn parse(lexical: &str, family: Family) -> Option<Value> {
    let parts = MOMENT.captures(lexical)?;
    if parts.get(2).is_some() == (family == Family::Year) || parts.get(4).is_some() != (family == Family::Instant) {
        return None;
    }
    let field = |index, absent: i64| parts.get(index).and_then(|part| part.as_str().parse().ok()).unwrap_or(absent);
    let (year, month, day) = (field(1, 0), field(2, 1), field(3, 1));
    let first = days(year, month);
    let length = days(year + month / 12, month % 12 + 1) - first;
    let clock = whole(field(4, 0) * 3600 + field(5, 0) * 60) + decimal(parts.get(6).map_or("0", |part| part.as_str()))?;
    let zone = match parts.get(7).map(|part| part.as_str()) {
        None => None,
        Some("Z") => Some(0),
        Some(zone) => {
            let seconds = zone[1..3].parse::<i64>().ok()? * 3600 + zone[4..].parse::<i64>().ok()? * 60;
            Some(if zone.starts_with('-') { -seconds } else { seconds })
        }
    };
    let valid = (1..=12).contains(&month) && (1..=length).contains(&day) && clock <= whole(86400);
    (valid && zone.unwrap_or(0).abs() <= ZONE_SPREAD).then(|| Value {
        family,
        position: whole((first + day - 1) * 86400 - zone.unwrap_or(0)) + clock,
        rank: u8::from(zone.is_none()),
        identity: zone.map(|zone| zone.to_string()).unwrap_or_default(),
    })
}

/// Days to the first of a month, counted from a March so that a leap day ends its year.
fn days(year: i64, month: i64) -> i64 {
    let year = year - i64::from(month < 3);
    let leaps = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    year * 365 + leaps + (153 * ((month + 9) % 12) + 2) / 5
}
