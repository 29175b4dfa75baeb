//! Numbered jobs done on several threads and taken in order, with little work in flight.

use std::{sync::mpsc::sync_channel, thread};

/// Runs `work(state, job)` for each job in `0..jobs`, and hands the results to `take` in order.
/// Each thread has a state of its own. `threads` is 0 for one on each core.
pub(super) fn in_order<S: Default, R: Send, E>(
    jobs: usize,
    threads: usize,
    work: impl Fn(&mut S, usize) -> R + Sync,
    mut take: impl FnMut(usize, R) -> Result<(), E>,
) -> Result<(), E> {
    let threads = match threads {
        _ if cfg!(not(feature = "threads")) => 1,
        0 => thread::available_parallelism().map_or(1, usize::from),
        threads => threads,
    };
    let threads = threads.clamp(1, 256).min(jobs);
    thread::scope(|scope| {
        let spawn = |first: usize| {
            let (send, results) = sync_channel(2);
            let work = &work;
            let worker = move || {
                let mut state = S::default();
                (first..jobs).step_by(threads).try_for_each(|job| send.send(work(&mut state, job)))
            };
            thread::Builder::new().spawn_scoped(scope, worker).ok().map(|_| results)
        };
        let workers: Vec<_> =
            (0..threads).map(|first| (threads > 1).then(|| spawn(first)).flatten()).collect();

        // This thread does the share of any worker that could not be started.
        let mut state = S::default();
        (0..jobs).try_for_each(|job| {
            let done = workers[job % threads].as_ref().and_then(|results| results.recv().ok());
            take(job, done.unwrap_or_else(|| work(&mut state, job)))
        })
    })
}
