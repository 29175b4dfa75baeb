//! The command line, as users and their scripts see it.

mod failures;
mod render;
mod sandbox;
mod sheets;
mod solve;
mod watch;
