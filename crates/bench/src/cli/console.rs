//! The standard streams and Ctrl-C. Unlike `println!`, nothing here panics on a closed pipe.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};

/// Writes results to standard output. A reader that has had enough is no error.
pub fn output(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the output"),
    }
}

pub fn output_lines(lines: impl IntoIterator<Item = String>) -> Result<()> {
    output(|out| lines.into_iter().try_for_each(|line| writeln!(out, "{line}")))
}

/// Writes a line to standard error.
pub fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// From now on, Ctrl-C and requests to terminate set the returned flag.
pub fn catch_interrupts() -> &'static AtomicBool {
    static STOP: AtomicBool = AtomicBool::new(false);
    countout_system::os::catch_interrupts(&STOP);
    &STOP
}
