//! Drops a file on an X window as a file manager would, by the XDND protocol.

use std::{
    path::Path,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use x11rb::{
    CURRENT_TIME,
    connection::Connection,
    protocol::{
        Event,
        xproto::{
            ClientMessageEvent, ConnectionExt, EventMask, PropMode, SELECTION_NOTIFY_EVENT,
            SelectionNotifyEvent, WindowClass,
        },
    },
    wrapper::ConnectionExt as _,
};

const VERSION: u32 = 5;

pub(super) fn drop_file(display: &str, target: u32, file: &Path) -> Result<()> {
    let (x, screen) = x11rb::connect(Some(display))?;
    let atom =
        |name: &str| -> Result<u32> { Ok(x.intern_atom(false, name.as_bytes())?.reply()?.atom) };
    let (source, root) = (x.generate_id()?, x.setup().roots[screen].root);
    x.create_window(
        0,
        source,
        root,
        0,
        0,
        1,
        1,
        0,
        WindowClass::INPUT_ONLY,
        0,
        &Default::default(),
    )?;
    x.set_selection_owner(source, atom("XdndSelection")?, CURRENT_TIME)?;
    let tell = |message: &str, data: [u32; 5]| -> Result<()> {
        let message = ClientMessageEvent::new(32, target, atom(message)?, data);
        Ok(x.send_event(false, target, EventMask::NO_EVENT, message)?.check()?)
    };
    tell("XdndEnter", [source, VERSION << 24, atom("text/uri-list")?, 0, 0])?;
    tell("XdndPosition", [source, 0, 600 << 16 | 400, CURRENT_TIME, atom("XdndActionCopy")?])?;

    let start = Instant::now();
    loop {
        match x.poll_for_event()? {
            Some(Event::SelectionRequest(asked)) => {
                let list = format!("file://{}\r\n", file.display());
                x.change_property8(
                    PropMode::REPLACE,
                    target,
                    asked.property,
                    asked.target,
                    list.as_bytes(),
                )?;
                let answer = SelectionNotifyEvent {
                    response_type: SELECTION_NOTIFY_EVENT,
                    sequence: 0,
                    time: asked.time,
                    requestor: asked.requestor,
                    selection: asked.selection,
                    target: asked.target,
                    property: asked.property,
                };
                x.send_event(false, target, EventMask::NO_EVENT, answer)?;
                tell("XdndDrop", [source, 0, CURRENT_TIME, 0, 0])?;
            }
            Some(Event::ClientMessage(message)) if message.type_ == atom("XdndFinished")? => {
                return Ok(());
            }
            _ => {
                ensure!(
                    start.elapsed() < Duration::from_secs(60),
                    "the window did not take the drop"
                );
                thread::sleep(Duration::from_millis(20));
            }
        }
    }
}
