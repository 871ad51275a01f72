//! A file's bytes, unpacked if need be, within limits.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::rc::Rc;

use flate2::bufread::MultiGzDecoder;

use crate::Input;

/// For syntaxes that are read whole: XML, JSON and tables.
const MAX_WHOLE: u64 = 2 << 30;
/// A gzip file may unpack to this much, or to `MAX_RATIO` times what has been read of it.
const FREE_GROWTH: u64 = 64 << 20;
const MAX_RATIO: u64 = 200;
const BUFFER: usize = 1 << 16;

struct Counted {
    file: File,
    count: Rc<Cell<u64>>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read(buffer).inspect(|&length| self.count.set(self.count.get() + length as u64))
    }
}

struct Unpacked {
    decoder: MultiGzDecoder<BufReader<Counted>>,
    packed: Rc<Cell<u64>>,
    unpacked: u64,
}

impl Read for Unpacked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length =
            self.decoder.read(buffer).map_err(|error| io::Error::other(format!("broken gzip data: {error}")))?;
        self.unpacked += length as u64;
        if self.unpacked > FREE_GROWTH.max(self.packed.get() * MAX_RATIO) {
            return Err(io::Error::other(format!("it unpacks to more than the limit of {MAX_RATIO} times its size")));
        }
        Ok(length)
    }
}

pub struct Bytes {
    pub reader: Box<dyn BufRead>,
    /// How much of the file on disk has been read.
    pub consumed: Rc<Cell<u64>>,
}

pub fn open(input: &Input) -> Result<Bytes, String> {
    let fault = |error: io::Error| input.fault(0, error);
    let consumed = Rc::new(Cell::new(0));
    let file = Counted { file: File::open(&input.path).map_err(fault)?, count: consumed.clone() };
    let mut file = BufReader::with_capacity(BUFFER, file);
    let reader: Box<dyn BufRead> = if file.fill_buf().map_err(fault)?.starts_with(&[0x1f, 0x8b]) {
        let unpacked = Unpacked { decoder: MultiGzDecoder::new(file), packed: consumed.clone(), unpacked: 0 };
        Box::new(BufReader::with_capacity(BUFFER, unpacked))
    } else {
        Box::new(file)
    };
    Ok(Bytes { reader, consumed })
}

fn up_to(input: &Input, limit: u64) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    open(input)?.reader.take(limit).read_to_end(&mut bytes).map_err(|error| input.fault(0, error))?;
    Ok(bytes)
}

pub fn head(input: &Input) -> Result<String, String> {
    Ok(encoding_rs::UTF_8.decode(&up_to(input, BUFFER as u64)?).0.into_owned())
}

pub fn text(input: &Input) -> Result<String, String> {
    let too_large = || input.fault(0, "it is larger than this syntax's limit of 2 GB: convert it to N-Triples");
    if input.path.metadata().is_ok_and(|metadata| metadata.len() > MAX_WHOLE) {
        return Err(too_large());
    }
    let bytes = up_to(input, MAX_WHOLE + 1)?;
    if bytes.len() as u64 > MAX_WHOLE {
        return Err(too_large());
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (text, _, true) => {
            let line = line_at(&text, text.find('\u{fffd}').unwrap_or(0));
            Err(input.fault(line, "this is not UTF-8 text: save the file as UTF-8"))
        }
    }
}

pub fn line_at(text: &str, offset: usize) -> u32 {
    1 + text.as_bytes()[..offset].iter().filter(|&&byte| byte == b'\n').count() as u32
}
