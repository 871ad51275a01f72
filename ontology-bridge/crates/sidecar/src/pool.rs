//! Worker threads, which take turns to read a request and then serve it themselves, so that none is handed over.
//! There is one for each core while requests are quick, and more whenever all of those are stuck.

use std::io;
use std::sync::{Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

/// The complete reasoner and the SPARQL parser recurse. Untouched stack costs nothing.
pub const STACK: usize = 128 << 20;
const PATIENCE: Duration = Duration::from_millis(5);

struct State {
    workers: usize,
    busy: usize,
    taken: u64,
    /// The first thread is awake, to see whether all stay busy.
    watching: bool,
}

static STATE: Mutex<State> = Mutex::new(State { workers: 0, busy: 0, taken: 0, watching: false });
static ALL_BUSY: Condvar = Condvar::new();

fn state() -> MutexGuard<'static, State> {
    STATE.lock().expect("nothing panics while it holds the counts")
}

fn work(serve: fn(&str), usual: usize) {
    loop {
        let mut request = String::new();
        if !matches!(io::stdin().read_line(&mut request), Ok(1..)) {
            std::process::exit(0);
        }
        let mut counts = state();
        counts.busy += 1;
        counts.taken += 1;
        if counts.busy == counts.workers && !std::mem::replace(&mut counts.watching, true) {
            ALL_BUSY.notify_one();
        }
        drop(counts);
        serve(&request);
        let mut counts = state();
        counts.busy -= 1;
        if counts.workers - counts.busy > usual {
            counts.workers -= 1;
            return;
        }
    }
}

/// Serves each line of standard input, and ends the process when there are no more.
pub fn run(serve: fn(&str)) -> ! {
    let usual = thread::available_parallelism().map_or(2, usize::from).clamp(2, 8);
    let hire = |counts: &mut State| {
        thread::Builder::new().stack_size(STACK).spawn(move || work(serve, usual)).expect("a thread can be started");
        counts.workers += 1;
    };
    (0..usual).for_each(|_| hire(&mut state()));
    loop {
        let taken = ALL_BUSY.wait_while(state(), |counts| !counts.watching).map(|counts| counts.taken).ok();
        thread::sleep(PATIENCE);
        let mut counts = state();
        counts.watching = counts.busy == counts.workers;
        if counts.watching && Some(counts.taken) == taken {
            hire(&mut counts);
        }
    }
}
