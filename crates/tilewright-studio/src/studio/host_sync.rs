//! Tells the host of each change once: the title, the files to watch, the work and the session.

use std::path::PathBuf;

use eframe::egui::Context;

use super::session::Session;
use crate::{
    host::{HAS_DISK, Host, NAME},
    model::Document,
};

/// Maps with more cells than this are slow enough to keep that it would be felt between strokes.
const QUICK_TO_KEEP: u64 = 1 << 18;
/// They wait for a pause of this many seconds,
const PAUSE: f64 = 1.5;
/// but for no longer than this.
const LONGEST_WAIT: f64 = 20.0;

/// The session waits this long, so that a pan is written once.
const SESSION_PAUSE: f64 = 0.25;

#[derive(Default)]
pub(super) struct HostSync {
    title: String,
    watched: Vec<PathBuf>,
    /// The revision and whether it is unsaved.
    state: Option<(u64, bool)>,
    /// When the first and the last of the changes that have not been kept were made.
    unkept: Option<(f64, f64)>,
    session: Session,
    /// When the session changed, if it has not been kept since.
    session_changed: Option<f64>,
}

impl HostSync {
    pub(super) fn update(&mut self, context: &Context, host: &mut Host, document: &Document) {
        let (now, is_modified) = (context.input(|input| input.time), document.is_modified());
        let title = format!("{}{} – {NAME}", if is_modified { "• " } else { "" }, document.title());
        if title != self.title {
            self.title.clone_from(&title);
            host.show_title(title, is_modified);
        }
        let state = Some((document.revision(), is_modified));
        if std::mem::replace(&mut self.state, state) != state {
            self.unkept = Some((self.unkept.map_or(now, |(first, _)| first), now));
            let watched: Vec<_> = document.watched().into_iter().map(|(_, path)| path).collect();
            if watched != self.watched {
                host.watch(&watched);
                self.watched = watched;
            }
        }
        let Some((first, last)) = self.unkept else { return };
        let is_slow = is_modified && document.contents().bounds().area() > QUICK_TO_KEEP;
        let wait = (last + PAUSE).min(first + LONGEST_WAIT) - now;
        if is_slow && wait > 0.0 {
            context.request_repaint_after_secs(wait as f32);
        } else {
            self.keep_now(host, document);
        }
    }

    pub(super) fn update_session(&mut self, context: &Context, host: &Host, session: Session) {
        let now = context.input(|input| input.time);
        if session != self.session {
            (self.session, self.session_changed) = (session, Some(now));
        }
        match self.session_changed.map(|then| then + SESSION_PAUSE - now) {
            // A page may be reloaded with no warning, and what it writes costs nothing.
            Some(wait) if wait > 0.0 && HAS_DISK => context.request_repaint_after_secs(wait as f32),
            _ => self.keep_session_now(host),
        }
    }

    pub(super) fn keep_session_now(&mut self, host: &Host) {
        if self.session_changed.take().is_some() {
            host.keep_session(serde_json::to_string(&self.session).unwrap_or_default());
        }
    }

    pub(super) fn keep_now(&mut self, host: &mut Host, document: &Document) {
        if self.unkept.take().is_some() {
            let has_a_home =
                HAS_DISK && !document.is_modified() || document.is_untouched_built_in();
            host.keep((!has_a_home).then(|| document.snapshot()));
        }
    }
}
