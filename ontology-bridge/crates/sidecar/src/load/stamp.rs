use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

/// The coarsest clock that a file system in use has.
const TICK: Duration = Duration::from_secs(2);

/// What changes when a file does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    pub size: u64,
    modified: Duration,
    /// The inode and its change time, which tools that restore modification times cannot set.
    identity: (u64, i64, i64),
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        #[cfg(unix)]
        let identity = {
            use std::os::unix::fs::MetadataExt;
            (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
        };
        #[cfg(not(unix))]
        let identity = (0, 0, 0);
        let modified = metadata.modified().ok()?.duration_since(UNIX_EPOCH).unwrap_or_default();
        Some(Self { size: metadata.len(), modified, identity })
    }

    /// A file written within the clock's last tick could be written again with no change to its stamp.
    pub fn is_settled(&self) -> bool {
        let tick = if self.modified.subsec_nanos() == 0 { TICK } else { TICK / 100 };
        UNIX_EPOCH + self.modified + tick < SystemTime::now()
    }
}
