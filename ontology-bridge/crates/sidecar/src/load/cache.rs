//! Reasoned graphs on disk, named by the digest of their sources' bytes. A cache that cannot be written is done without.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use graph::Graph;
use graph::store::{SectionReader, SectionWriter, merkle};
use graph_read::{Input, Listing, TableOptions};
use sha2::{Digest, Sha256};

use super::{About, Stamp};
use crate::Progress;

/// Beyond this, the files used longest ago are removed.
const MAX_BYTES: u64 = 4 << 30;
const MAX_FILES: usize = 256;
/// A smaller file is hashed each time. A larger one's hash is remembered under its stamp.
const ALWAYS_HASHED: u64 = 8 << 20;

pub struct Entry {
    folder: PathBuf,
    path: PathBuf,
}

fn hash_file(path: &Path) -> io::Result<merkle::Hash> {
    let (mut file, mut hasher, mut buffer) = (File::open(path)?, Sha256::new(), vec![0; 1 << 16]);
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(hasher.finalize().into()),
            length => hasher.update(&buffer[..length]),
        }
    }
}

/// Only its owner may read the cache, as it holds the graphs' contents.
fn write_whole(path: &Path, write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let partial = path.with_extension(format!("{}.partial", std::process::id()));
    let mut file = BufWriter::new(options.write(true).create_new(true).open(&partial)?);
    // The lock ends with the process, which tells a file being written from one that a crash left.
    let _ = file.get_ref().lock();
    let written = write(&mut file).and_then(|()| file.flush());
    drop(file);
    written.and_then(|()| fs::rename(&partial, path)).inspect_err(|_| drop(fs::remove_file(&partial)))
}

fn content_hash(folder: &Path, input: &Input) -> Result<merkle::Hash, String> {
    let stamp = Stamp::of(&input.path).filter(|stamp| stamp.size > ALWAYS_HASHED && stamp.is_settled());
    let memo = stamp.map(|stamp| Sha256::digest(format!("{:?} {stamp:?}", input.path)));
    let memo = memo.map(|name| folder.join(format!("{}.hash", merkle::hex(&name))));
    if let Some(hash) = memo.as_ref().and_then(|memo| fs::read(memo).ok()?.try_into().ok()) {
        return Ok(hash);
    }
    let hash = hash_file(&input.path).map_err(|error| input.fault(0, error))?;
    if let Some(memo) = memo.filter(|_| Stamp::of(&input.path) == stamp) {
        let _ = write_whole(&memo, |file| file.write_all(&hash));
    }
    Ok(hash)
}

impl Entry {
    pub fn of(folder: &Path, listing: &Listing, options: &TableOptions) -> Result<Self, String> {
        let mut key = Sha256::new_with_prefix(format!("{} {options:?}", env!("CACHE_FORMAT")));
        for input in &listing.inputs {
            key.update(format!("{:?}", input.name));
            key.update(content_hash(folder, input)?);
        }
        Ok(Self { folder: folder.to_owned(), path: folder.join(format!("{}.graph", merkle::hex(&key.finalize()))) })
    }

    pub fn map(&self) -> Option<(Graph, About)> {
        let file = File::open(&self.path).ok()?;
        let mut sections = SectionReader::open(&file).ok()?;
        let graph = Graph::map(&mut sections)?;
        let about = serde_json::from_slice(&sections.take::<u8>()?).ok()?;
        let _ = file.set_modified(SystemTime::now());
        Some((graph, about))
    }

    pub fn save(&self, graph: &Graph, about: &About, progress: Progress) {
        if graph.index.count() > 1_000_000 {
            progress("caching", 0, 0);
        }
        let _ = write_whole(&self.path, |file| {
            let mut sections = SectionWriter(file);
            graph.save(&mut sections)?;
            sections.put(&serde_json::to_vec(about)?)
        });
        self.evict();
    }

    fn evict(&self) {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let ours =
            |path: &Path| path.extension().is_some_and(|end| end == "graph" || end == "hash" || end == "partial");
        let mut files: Vec<_> = entries
            .filter(|entry| ours(&entry.path()) && entry.path() != self.path)
            .filter_map(|entry| entry.metadata().ok().map(|about| (about.modified().ok(), about.len(), entry.path())))
            .collect();
        files.sort_by(|a, b| b.cmp(a));
        let is_abandoned = |path: &Path| File::open(path).is_ok_and(|file| file.try_lock().is_ok());
        let mut total = 0;
        for (newer, (_, size, path)) in files.into_iter().enumerate() {
            total += size;
            let is_partial = path.extension().is_some_and(|end| end == "partial");
            if if is_partial { is_abandoned(&path) } else { total > MAX_BYTES || newer >= MAX_FILES } {
                let _ = fs::remove_file(path);
            }
        }
    }
}
