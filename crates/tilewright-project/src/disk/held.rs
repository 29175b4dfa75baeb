//! Windows will not replace a file while an editor, an indexer or a virus scanner has it open.

use std::{io, thread, time::Duration};

/// Doubled after each try, which makes about 1.3 seconds in all.
const FIRST_WAIT: Duration = Duration::from_millis(10);
const RETRIES: u32 = 7;

/// Runs `attempt` until the file is let go, or it is clear that it will not be.
pub(super) fn patiently<T>(attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    // Access denied, a sharing violation, a lock violation, and a file mapped into memory.
    let is_held = |error: &io::Error| matches!(error.raw_os_error(), Some(5 | 32 | 33 | 1224));
    retry(attempt, |error| cfg!(windows) && is_held(error), thread::sleep)
}

fn retry<T>(
    mut attempt: impl FnMut() -> io::Result<T>,
    is_held: impl Fn(&io::Error) -> bool,
    mut wait: impl FnMut(Duration),
) -> io::Result<T> {
    for tries in 0..=RETRIES {
        match attempt() {
            Err(error) if is_held(&error) && tries == RETRIES => break,
            Err(error) if is_held(&error) => wait(FIRST_WAIT * (1 << tries)),
            outcome => return outcome,
        }
    }
    Err(io::Error::new(io::ErrorKind::ResourceBusy, "another program is holding it open"))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The outcome and the time waited, for a file that is held for so many attempts.
    fn held_for(mut attempts: u32, code: i32) -> (io::Result<()>, Duration) {
        let mut waited = Duration::ZERO;
        let attempt = || match attempts.checked_sub(1) {
            Some(left) => Err(io::Error::from_raw_os_error(code)).inspect_err(|_| attempts = left),
            None => Ok(()),
        };
        (retry(attempt, |error| error.raw_os_error() == Some(32), |time| waited += time), waited)
    }

    #[test]
    fn a_held_file_is_tried_again_briefly_and_then_the_cause_is_named() {
        let (outcome, waited) = held_for(2, 32);
        assert_eq!((outcome.is_ok(), waited.as_millis()), (true, 30));
        let (outcome, waited) = held_for(u32::MAX, 32);
        assert_eq!(outcome.unwrap_err().to_string(), "another program is holding it open");
        assert_eq!(waited.as_millis(), 1270);
        let (outcome, waited) = held_for(1, 2);
        assert_eq!((outcome.unwrap_err().raw_os_error(), waited), (Some(2), Duration::ZERO));
    }
}
