//! CSV and TSV, whichever separator they use.

use rustc_hash::FxHashMap;

use super::grid::{self, Record};
use super::{Table, stem};
use crate::Input;

const SEPARATORS: [u8; 4] = [b'\t', b';', b',', b'|'];
const SAMPLE: usize = 200;

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes())
}

/// The separator that gives the most rows one width. Of equals, the one that gives the most columns, and then the rarer in prose.
fn separator(text: &str) -> u8 {
    let score = |&separator: &u8| {
        let mut rows = FxHashMap::<usize, usize>::default();
        for record in reader(text, separator).records().take(SAMPLE).flatten().filter(|record| record.len() > 1) {
            *rows.entry(record.len()).or_default() += 1;
        }
        rows.into_iter().map(|(width, count)| (count, width)).max()
    };
    let rows = text.lines().take(SAMPLE).filter(|line| !line.trim().is_empty()).count();
    let best = SEPARATORS.iter().rev().max_by_key(|separator| score(separator));
    // One column of names, a few of which have a comma in them.
    best.filter(|best| score(best).is_some_and(|(count, _)| count * 4 > rows)).map_or(b',', |best| *best)
}

fn line_breaks(text: &[u8]) -> u32 {
    let is_break = |at: usize| text[at] == b'\n' || text[at] == b'\r' && text.get(at + 1) != Some(&b'\n');
    (0..text.len()).filter(|&at| is_break(at)).count() as u32
}

/// The CSV reader takes a quote after a space for text, but people type `a, "b, c"`.
fn without_spaces_before_quotes(text: &str, separator: char) -> String {
    let (mut tidy, mut quoted) = (String::with_capacity(text.len()), false);
    for character in text.chars() {
        if character == '"' {
            let kept = tidy.trim_end_matches(' ');
            let opens = !quoted && (kept.is_empty() || kept.ends_with([separator, '\n', '\r']));
            if opens {
                tidy.truncate(kept.len());
            }
            quoted = opens || !quoted && tidy.ends_with('"');
        }
        tidy.push(character);
    }
    tidy
}

pub fn parse<'a>(input: &'a Input, text: &str, warnings: &mut Vec<String>) -> Result<Table<'a>, String> {
    let declared =
        text.trim_start_matches('"').strip_prefix("sep=").and_then(|rest| rest.bytes().next()).filter(u8::is_ascii);
    let text = if declared.is_some() { &text[text.find(['\r', '\n']).unwrap_or(text.len())..] } else { text };
    let separator = declared.unwrap_or_else(|| separator(text));
    let text = without_spaces_before_quotes(text.trim_end_matches('\u{1a}'), separator.into());
    let (mut reader, mut record) = (reader(&text, separator), csv::StringRecord::new());
    let (mut records, mut line, mut counted) = (Vec::new(), 1, 0);
    while reader.read_record(&mut record).map_err(|error| input.fault(line, error))? {
        let end = reader.position().byte() as usize;
        let from = record.position().map_or(counted, |position| position.byte() as usize);
        let raw = text[from..end].trim_start_matches(['\r', '\n']);
        line += line_breaks(&text.as_bytes()[counted..end - raw.len()]);
        counted = end - raw.len();
        if raw.trim_end().contains(['\r', '\n']) && raw.matches('"').count() % 2 == 1 {
            return Err(input.fault(line, "a quote is opened here and never closed"));
        }
        records.push(Record { line, fields: record.iter().map(grid::tidy).collect() });
    }
    let table = Table { semicolons: separator == b';', ..Table::new(input, stem(input)) };
    grid::fill(table, records, warnings)
}
