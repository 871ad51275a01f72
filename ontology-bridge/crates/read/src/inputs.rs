use std::fmt::Display;
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use walkdir::WalkDir;

use crate::syntax;

pub const MAX_FILES: usize = 10_000;
const NOT_IN_PATH: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'#')
    .add(b'?')
    .add(b'%')
    .add(b'[')
    .add(b']')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}')
    .add(b'\\');

#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    pub path: PathBuf,
    /// Its path below the folder that all inputs share. Evidence cites this, so it is the same on every machine.
    pub name: String,
}

impl Input {
    pub fn new(path: PathBuf, root: &Path) -> Self {
        let below = path.strip_prefix(root).ok().or(path.file_name().map(Path::new)).unwrap_or(&path);
        Self { name: below.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"), path }
    }

    /// What relative IRIs are resolved against.
    pub(crate) fn base(&self) -> String {
        format!("file:///{}", utf8_percent_encode(self.name.trim_end_matches(".gz"), NOT_IN_PATH))
    }

    pub fn fault(&self, line: u32, message: impl Display) -> String {
        match line {
            0 => format!("{}: {message}", self.path.display()),
            _ => format!("{}:{line}: {message}", self.path.display()),
        }
    }
}

/// The files that a list of files and folders stands for.
#[derive(Clone, Default, PartialEq)]
pub struct Listing {
    pub root: PathBuf,
    pub inputs: Vec<Input>,
    pub folders: Vec<PathBuf>,
}

impl Listing {
    pub fn of(sources: &[PathBuf]) -> Result<Self, String> {
        let (mut files, mut folders) = (Vec::new(), Vec::new());
        for source in sources {
            let metadata = source.metadata().map_err(|error| format!("cannot read {}: {error}", source.display()))?;
            if metadata.is_dir() {
                walk(source, &mut files, &mut folders)?;
            } else if metadata.is_file() {
                files.push(source.clone());
            } else {
                return Err(format!("{} is not a file or a folder: save the graph to a file", source.display()));
            }
        }
        // The order in which sources are named must not change the digest.
        files.sort();
        files.dedup();
        let parent = files.first().and_then(|first| first.parent()).unwrap_or(Path::new(""));
        let root = parent.ancestors().find(|folder| files.iter().all(|file| file.starts_with(folder)));
        let root = root.unwrap_or(Path::new("")).to_owned();
        Ok(Self { inputs: files.into_iter().map(|path| Input::new(path, &root)).collect(), root, folders })
    }
}

fn walk(folder: &Path, files: &mut Vec<PathBuf>, folders: &mut Vec<PathBuf>) -> Result<(), String> {
    let before = files.len();
    let is_shown = |name: &str| !name.starts_with(['.', '~']) && name != "node_modules";
    let entries = WalkDir::new(folder).follow_links(true).into_iter();
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || is_shown(&entry.file_name().to_string_lossy())) {
        let entry = entry.map_err(|error| format!("cannot read {}: {error}", folder.display()))?;
        if entry.file_type().is_dir() {
            folders.push(entry.into_path());
        } else if entry.file_type().is_file() && syntax::is_graph_name(entry.path()) {
            files.push(entry.into_path());
        }
        if files.len() > MAX_FILES || folders.len() > MAX_FILES {
            return Err(format!("{} has more than the limit of {MAX_FILES} files or folders", folder.display()));
        }
    }
    if files.len() == before {
        return Err(format!("{} has no graph or table in it", folder.display()));
    }
    Ok(())
}
