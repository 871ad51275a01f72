//! Dates as people write them: `2024-03-05`, `5/3/2024`, `05.03.2024`, `5 March 2024`, `Mar 5, 2024`.

use super::DateOrder::{self, Dmy, Mdy};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

pub struct Date {
    /// None if it has only two digits, which leave the century open.
    pub year: Option<u32>,
    /// Day and month in the order written, if `order` is None. Otherwise the day is first.
    parts: [u32; 2],
    order: Option<DateOrder>,
    /// As XML Schema writes it, or empty.
    time: String,
}

fn place_in(names: &[&str], word: &str) -> Option<u32> {
    let word = word.to_lowercase();
    names.iter().position(|name| word.len() >= 3 && name.starts_with(&word)).map(|place| place as u32 + 1)
}

fn small(word: &str) -> Option<u32> {
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end)).unwrap_or(word);
    (digits.len() <= 2 && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| digits.parse().ok()).flatten()
}

fn year(word: &str) -> Option<Option<u32>> {
    let year = word.bytes().all(|byte| byte.is_ascii_digit()).then(|| word.parse().ok()).flatten()?;
    matches!(word.len(), 2 | 4).then_some((word.len() == 4).then_some(year))
}

/// `9:30 pm` gives `T21:30:00`. Midnight gives nothing, as spreadsheets add it to plain dates.
fn time(text: &str) -> Option<String> {
    let lower = text.to_lowercase();
    let (clock, rest) =
        lower.split_at(lower.find(|c: char| !c.is_ascii_digit() && c != ':' && c != '.').unwrap_or(lower.len()));
    let (clock, fraction) = clock.split_once('.').unwrap_or((clock, ""));
    let parts: Vec<u32> = clock.split(':').map(small).collect::<Option<_>>()?;
    let (hour, minute, second) = (*parts.first()?, *parts.get(1)?, *parts.get(2).unwrap_or(&0));
    let (hour, zone) = match rest.trim() {
        "am" => (hour % 12, ""),
        "pm" => (hour % 12 + 12, ""),
        "" => (hour, ""),
        "z" | "utc" | "+00:00" => (hour, "Z"),
        zone if zone.len() == 6
            && zone.starts_with(['+', '-'])
            && zone.split(['+', '-', ':']).skip(1).all(|part| small(part).is_some()) =>
        {
            (hour, zone)
        }
        _ => return None,
    };
    let fraction = format!(".{fraction}");
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    let is_midnight = hour + minute + second == 0 && fraction.is_empty();
    let spelt = if is_midnight { String::new() } else { format!("T{hour:02}:{minute:02}:{second:02}{fraction}{zone}") };
    (hour < 24 && minute < 60 && second < 60 && parts.len() <= 3).then_some(spelt)
}

pub fn parse(text: &str) -> Option<Date> {
    if !(6..=48).contains(&text.len()) {
        return None;
    }
    let (day, time) = match text.find(':').map(|colon| text[..colon].rfind([' ', 'T'])) {
        Some(start) => (&text[..start?], time(&text[start? + 1..])?),
        None => (text, String::new()),
    };
    let words = day.split([' ', '-', '/', '.', ',']).filter(|word| !word.is_empty() && *word != "of");
    let words: Vec<&str> = words.skip_while(|word| place_in(&WEEKDAYS, word).is_some()).collect();
    let &[a, b, c] = &words[..] else { return None };
    let (year, parts, order) = match (place_in(&MONTHS, a), place_in(&MONTHS, b)) {
        (Some(month), _) => (year(c)?, [small(b)?, month], Some(Dmy)),
        (_, month) if a.len() == 4 && small(a).is_none() => (year(a)?, [small(c)?, month.or(small(b))?], Some(Dmy)),
        (_, Some(month)) => (year(c)?, [small(a)?, month], Some(Dmy)),
        _ if day.contains(',') || !day.contains(['-', '/', '.']) => return None,
        // No country puts the month first between full stops.
        _ => (year(c)?, [small(a)?, small(b)?], day.contains('.').then_some(Dmy)),
    };
    let date = Date { year, parts, order, time };
    (date.day_and_month(Dmy).is_some() || date.day_and_month(Mdy).is_some()).then_some(date)
}

impl Date {
    fn day_and_month(&self, order: DateOrder) -> Option<[u32; 2]> {
        let [day, month] = if self.order.unwrap_or(order) == Dmy { self.parts } else { [self.parts[1], self.parts[0]] };
        let is_leap = self.year.is_none_or(|year| year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
        let days = [31, 28 + u32::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
        (1..=*days.get(month.checked_sub(1)? as usize)?).contains(&day).then_some([day, month])
    }

    /// The one order that it can be read in, if the other will not do.
    pub fn only_order(&self) -> Option<DateOrder> {
        match (self.day_and_month(Dmy), self.day_and_month(Mdy)) {
            (Some(_), None) => Some(Dmy),
            (None, Some(_)) => Some(Mdy),
            _ => None,
        }
    }

    pub fn is_ambiguous(&self) -> bool {
        self.only_order().is_none() && self.day_and_month(Dmy) != self.day_and_month(Mdy)
    }

    /// The spelling of XML Schema, and the datatype's name.
    pub fn canonical(&self, order: DateOrder) -> Option<(String, &'static str)> {
        let ([day, month], year) = (self.day_and_month(order)?, self.year?);
        Some((
            format!("{year:04}-{month:02}-{day:02}{}", self.time),
            if self.time.is_empty() { "date" } else { "dateTime" },
        ))
    }
}
