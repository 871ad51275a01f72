//! The parser and the evaluator recurse on brackets, and on chains of operators or patterns.

const MAX_NESTING: i32 = 200;
const MAX_OPERATORS: usize = 5000;

pub fn check(query: &str) -> Result<(), String> {
    let (bytes, mut at, mut depth, mut operators) = (query.as_bytes(), 0, 0, 0);
    while let Some(&byte) = bytes.get(at) {
        at += 1;
        let until = |ends: &[u8]| bytes[at..].iter().position(|next| ends.contains(next)).map(|length| at + length);
        match byte {
            b'(' | b'{' | b'[' => depth += 1,
            b')' | b'}' | b']' => depth -= 1,
            b'!' | b'+' | b'*' | b'/' | b'|' | b'&' | b'^' | b'-' | b';' | b',' | b'.' => operators += 1,
            b'#' => at = until(b"\n").unwrap_or(bytes.len()),
            b'<' => at = until(b"<> \n").filter(|&end| bytes[end] == b'>').unwrap_or(at),
            b'"' | b'\'' => at = until(&[byte, b'\n']).map_or(at, |end| end + 1),
            _ => {}
        }
        operators += usize::from(byte == b'{');
        if depth > MAX_NESTING {
            return Err(format!("the query's brackets are nested deeper than the limit of {MAX_NESTING}"));
        }
        if operators > MAX_OPERATORS {
            return Err(format!("the query has more than the limit of {MAX_OPERATORS} operators and patterns"));
        }
    }
    Ok(())
}
