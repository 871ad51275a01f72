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
    /// Its own name, or its path below the folder that was named. Evidence cites this, and it is the same on every machine.
    pub name: String,
}

impl Input {
    pub fn new(path: PathBuf, root: &Path) -> Self {
        let below = path.strip_prefix(root).ok().or(path.file_name().map(Path::new)).unwrap_or(&path);
        Self { name: below.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"), path }
    }

    /// The folder that its name starts from.
    pub(crate) fn root(&self) -> &Path {
        self.path.ancestors().nth(self.name.split('/').count()).unwrap_or(&self.path)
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
    pub inputs: Vec<Input>,
    pub folders: Vec<PathBuf>,
}

impl Listing {
    pub fn paths(&self) -> Vec<PathBuf> {
        self.inputs.iter().map(|input| input.path.clone()).collect()
    }

    pub fn of(sources: &[PathBuf]) -> Result<Self, String> {
        let (mut inputs, mut folders) = (Vec::new(), Vec::new());
        for source in sources {
            let metadata = source.metadata().map_err(|error| format!("cannot read {}: {error}", source.display()))?;
            if metadata.is_dir() {
                walk(source, &mut inputs, &mut folders)?;
            } else if metadata.is_file() {
                inputs.push(Input::new(source.clone(), source.parent().unwrap_or(source)));
            } else {
                return Err(format!("{} is not a file or a folder: save the graph to a file", source.display()));
            }
        }
        inputs.sort_by(|a, b| (&a.path, &a.name).cmp(&(&b.path, &b.name)));
        inputs.dedup_by(|a, b| a.path == b.path);
        // Neither where the sources are nor the order in which they are named may change the digest.
        inputs.sort_by(|a, b| a.name.cmp(&b.name));
        inputs.chunk_by_mut(|a, b| a.name == b.name).filter(|same| same.len() > 1).for_each(tell_apart);
        Ok(Self { inputs, folders })
    }
}

/// Files of one name are named from the folder that they share.
fn tell_apart(inputs: &mut [Input]) {
    let first = inputs[0].path.clone();
    let shared = first.ancestors().find(|folder| inputs.iter().all(|input| input.path.starts_with(folder)));
    for input in inputs {
        *input = Input::new(input.path.clone(), shared.unwrap_or(Path::new("")));
    }
}

fn walk(folder: &Path, files: &mut Vec<Input>, folders: &mut Vec<PathBuf>) -> Result<(), String> {
    let before = files.len();
    let is_shown = |name: &str| !name.starts_with(['.', '~']) && name != "node_modules";
    let entries = WalkDir::new(folder).follow_links(true).into_iter();
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || is_shown(&entry.file_name().to_string_lossy())) {
        let entry = entry.map_err(|error| format!("cannot read {}: {error}", folder.display()))?;
        if entry.file_type().is_dir() {
            folders.push(entry.into_path());
        } else if entry.file_type().is_file() && syntax::is_graph_name(entry.path()) {
            files.push(Input::new(entry.into_path(), folder));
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
