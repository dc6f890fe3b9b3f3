//! The language server reads any bytes to their end, and no body of a frame costs it the next message.

#![no_main]
#![allow(dead_code, reason = "the command's module is included whole")]

#[path = "../../cli/src/lsp/transport.rs"]
mod transport;

use lsp_server::Message;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    messages(data);
    let framed = |body: &[u8]| [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat();
    let read = messages(&[framed(data), framed(br#"{"jsonrpc": "2.0", "method": "next"}"#)].concat());
    assert!(matches!(&read[..], [_, Ok(Message::Notification(next))] if next.method == "next"));
});

fn messages(mut input: &[u8]) -> Vec<transport::Incoming> {
    std::iter::from_fn(|| transport::read(&mut input).unwrap()).collect()
}
