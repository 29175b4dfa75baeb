//! Timing that holds up on a busy machine.

use std::time::{Duration, Instant};

/// The quickest time of each job, in seconds. The jobs take turns, at least five times and for
/// at least a second, so that a noisy moment falls on all alike; a turn lasts long enough for its
/// job to warm the caches.
pub(crate) fn quickest<const N: usize>(mut jobs: [&mut dyn FnMut(); N]) -> [f64; N] {
    const TURN: Duration = Duration::from_millis(20);
    let (mut best, started) = ([Duration::MAX; N], Instant::now());
    for round in 1.. {
        for (job, best) in jobs.iter_mut().zip(&mut best) {
            let turn = Instant::now();
            while turn.elapsed() < TURN {
                let start = Instant::now();
                job();
                *best = start.elapsed().min(*best);
            }
        }
        if round >= 5 && started.elapsed() > Duration::from_secs(1) {
            break;
        }
    }
    best.map(|time| time.as_secs_f64())
}
