//! The command line, as users and their scripts see it.

mod export;
mod failures;
mod render;
mod sandbox;
mod sheets;
mod solve;
mod watch;
