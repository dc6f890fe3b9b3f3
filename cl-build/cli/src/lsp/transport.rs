//! Messages in and out. The frames are read here, since the protocol crate's reader cannot go on after a bad one.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use lsp_server::{ErrorCode, Message, Notification};
use lsp_types::notification::Notification as Kind;
use serde_json::{Value, json};

/// A frame that holds no message.
pub struct Malformed {
    id: Value,
    code: ErrorCode,
    message: String,
}

pub type Incoming = Result<Message, Malformed>;

/// The messages on standard input, until it ends.
pub struct Inbox {
    receiver: Receiver<Incoming>,
    waiting: VecDeque<Incoming>,
}

impl Inbox {
    pub fn listen() -> Self {
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            let mut input = io::stdin().lock();
            while let Ok(Some(frame)) = read(&mut input)
                && sender.send(frame).is_ok()
            {}
        });
        Self { receiver, waiting: VecDeque::new() }
    }

    pub fn take(&mut self, patience: Duration) -> Result<Incoming, RecvTimeoutError> {
        self.waiting.pop_front().map_or_else(|| self.receiver.recv_timeout(patience), Ok)
    }

    /// Those that have come and are still to be taken.
    pub fn waiting(&mut self) -> &VecDeque<Incoming> {
        self.waiting.extend(self.receiver.try_iter());
        &self.waiting
    }
}

/// The next frame, or `None` at the end of the input.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<Incoming>> {
    let (mut length, mut line) = (None, Vec::new());
    loop {
        line.clear();
        if input.read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        // The body of a frame without a length is still in front of the next one's header.
        match String::from_utf8_lossy(&line).trim().to_ascii_lowercase().rsplit_once("content-length:") {
            Some((_, number)) => length = Some(number.trim().parse::<u64>().ok()),
            None if line.trim_ascii().is_empty() => break,
            None => {}
        }
    }
    let Some(length) = length.flatten() else {
        let message = "the header has no valid Content-Length".into();
        return Ok(Some(Err(Malformed { id: Value::Null, code: ErrorCode::ParseError, message })));
    };
    let mut body = Vec::new();
    Ok((input.take(length).read_to_end(&mut body)? as u64 == length).then(|| parse(&body)))
}

fn parse(body: &[u8]) -> Incoming {
    let malformed = |id, code, message| Malformed { id, code, message };
    let value: Value = serde_json::from_slice(body)
        .map_err(|error| malformed(Value::Null, ErrorCode::ParseError, error.to_string()))?;
    let (id, is_object) = (value.get("id").cloned(), value.is_object());
    match serde_json::from_value(value) {
        Ok(Message::Notification(_)) if id.is_some() => {}
        Ok(message) if is_object => return Ok(message),
        _ => {}
    }
    let id = id.filter(|id| id.is_number() || id.is_string()).unwrap_or_default();
    Err(malformed(id, ErrorCode::InvalidRequest, "this is no request, response or notification".into()))
}

/// If the editor has gone, the input ends too, and the server with it.
pub fn send(message: impl Into<Message>) {
    let mut frame = Vec::new();
    let _ = message.into().write(&mut frame);
    write(&frame);
}

pub fn notify<N: Kind>(params: N::Params) {
    send(Notification::new(N::METHOD.into(), params));
}

/// The protocol crate has no response without an id.
pub fn refuse(Malformed { id, code, message }: Malformed) {
    let body = json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code as i32, "message": message } }).to_string();
    write(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
}

fn write(frame: &[u8]) {
    let mut output = io::stdout().lock();
    let _ = output.write_all(frame).and_then(|()| output.flush());
}
