//! Parses on one core while another numbers and hashes the triples.

use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

use graph::Builder;
use graph_read::{Listing, Sink, TableOptions};

use super::{About, stamped};
use crate::Progress;

const BATCH: usize = 1024;

/// Triples as one text, with each term's end and the line.
#[derive(Default)]
struct Batch {
    text: String,
    triples: Vec<([usize; 3], u32)>,
}

struct Batcher<'a> {
    batch: Batch,
    batches: SyncSender<Batch>,
    count: u32,
    files: Vec<(String, u32)>,
    listing: &'a Listing,
    sizes: Vec<u64>,
    /// The bytes of the files before this one.
    done: u64,
    progress: Progress<'a>,
}

impl Batcher<'_> {
    fn flush(&mut self) -> Result<(), String> {
        let next = Batch { text: String::with_capacity(self.batch.text.len()), triples: Vec::with_capacity(BATCH) };
        self.batches.send(std::mem::replace(&mut self.batch, next)).map_err(|error| error.to_string())
    }
}

impl Sink for Batcher<'_> {
    fn file(&mut self, name: &str) {
        if let Some(place) = self.listing.inputs.iter().position(|input| input.name == name) {
            self.done = self.sizes[..place].iter().sum();
        }
        self.files.push((name.to_owned(), self.count));
    }

    fn triple(&mut self, triple: [&str; 3], line: u32) -> Result<(), String> {
        let text = &mut self.batch.text;
        let ends = triple.map(|term| {
            text.push_str(term);
            text.len()
        });
        self.batch.triples.push((ends, line));
        self.count += 1;
        if self.batch.triples.len() == BATCH { self.flush() } else { Ok(()) }
    }

    fn progress(&mut self, bytes: u64) {
        if self.count > 50_000 {
            let total = self.sizes.iter().sum();
            (self.progress)("reading", (self.done + bytes).min(total), total);
        }
    }
}

pub fn parse(
    listing: &Listing,
    options: &TableOptions,
    mut builder: Builder,
    progress: Progress,
) -> Result<(Builder, About), String> {
    let (batches, received) = sync_channel::<Batch>(16);
    let sizes = listing.inputs.iter().map(|input| input.path.metadata().map_or(0, |about| about.len())).collect();
    let mut batcher =
        Batcher { batch: Batch::default(), batches, count: 0, files: Vec::new(), listing, sizes, done: 0, progress };
    thread::scope(|scope| {
        let built = scope.spawn(move || {
            for Batch { text, triples } in received {
                let mut start = 0;
                for ([subject, property, object], line) in triples {
                    builder.add([&text[start..subject], &text[subject..property], &text[property..object]], line)?;
                    start = object;
                }
            }
            Ok::<_, String>(builder)
        });
        let report =
            graph_read::read(listing, options, &mut batcher).and_then(|report| batcher.flush().map(|()| report));
        let files = std::mem::take(&mut batcher.files);
        drop(batcher);
        let builder = built.join().expect("numbering terms failed")?;
        let report = report?;
        let about = About {
            files,
            warnings: report.warnings,
            consulted: stamped(report.consulted),
            imported: report.imported,
            inputs: listing.paths(),
        };
        Ok((builder, about))
    })
}
