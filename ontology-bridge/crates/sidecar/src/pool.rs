//! Worker threads. There is one for each core while requests are quick, and more whenever all of those are stuck.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

/// The complete reasoner and the SPARQL parser recurse. Untouched stack costs nothing.
pub const STACK: usize = 256 << 20;
const PATIENCE: Duration = Duration::from_millis(5);
const MAX_WORKERS: usize = 256;

#[derive(Default)]
struct State {
    queue: VecDeque<String>,
    workers: usize,
    idle: usize,
    taken: u64,
    watching: bool,
}

pub struct Pool {
    state: Mutex<State>,
    work: Condvar,
    backlog: Condvar,
    serve: fn(&str),
    cores: usize,
}

impl Pool {
    pub fn start(serve: fn(&str)) -> Arc<Self> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let pool =
            Arc::new(Self { state: Mutex::default(), work: Condvar::new(), backlog: Condvar::new(), serve, cores });
        let watched = pool.clone();
        thread::spawn(move || watched.watch());
        pool
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics while it holds the queue")
    }

    pub fn submit(self: &Arc<Self>, request: String) {
        let mut state = self.lock();
        state.queue.push_back(request);
        if state.queue.len() <= state.idle {
            drop(state);
            self.work.notify_one();
        } else if state.workers < self.cores {
            self.hire(&mut state);
        } else if !std::mem::replace(&mut state.watching, true) {
            self.backlog.notify_one();
        }
    }

    fn hire(self: &Arc<Self>, state: &mut State) {
        let pool = self.clone();
        if state.workers < MAX_WORKERS && thread::Builder::new().stack_size(STACK).spawn(move || pool.work()).is_ok() {
            state.workers += 1;
        }
    }

    fn work(&self) {
        let mut state = self.lock();
        loop {
            if let Some(request) = state.queue.pop_front() {
                state.taken += 1;
                drop(state);
                (self.serve)(&request);
                state = self.lock();
            } else if state.workers > self.cores {
                state.workers -= 1;
                return;
            } else {
                state.idle += 1;
                state = self.work.wait(state).expect("nothing panics while it holds the queue");
                state.idle -= 1;
            }
        }
    }

    /// Adds a worker whenever requests wait and none has been taken for a while.
    fn watch(self: Arc<Self>) {
        loop {
            let taken = self.backlog.wait_while(self.lock(), |state| !state.watching).map(|state| state.taken).ok();
            thread::sleep(PATIENCE);
            let mut state = self.lock();
            state.watching = !state.queue.is_empty();
            if state.watching && Some(state.taken) == taken {
                self.hire(&mut state);
            }
        }
    }
}
