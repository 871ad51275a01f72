//! Stamps the executable with a hash of the code that fills the graph cache, so that no build maps another's files.

use std::hash::{DefaultHasher, Hasher};
use std::path::Path;

fn absorb(path: &Path, hasher: &mut DefaultHasher) {
    let Ok(entries) = path.read_dir() else {
        return hasher.write(&std::fs::read(path).expect("the sources can be read"));
    };
    let mut paths: Vec<_> = entries.map(|entry| entry.expect("the sources can be listed").path()).collect();
    paths.sort();
    paths.iter().for_each(|path| absorb(path, hasher));
}

fn main() {
    let mut hasher = DefaultHasher::new();
    for path in ["../graph/src", "../read/src", "../dl-syntax/src", "src/load", "../../Cargo.lock"] {
        println!("cargo::rerun-if-changed={path}");
        absorb(Path::new(path), &mut hasher);
    }
    println!("cargo::rustc-env=CACHE_FORMAT={:016x}", hasher.finish());
}
