//! A stream of characters, read as it is needed, so that endless bad input fails at once.

use std::io::{self, ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

const BUFFER: usize = 1 << 16;

pub(super) struct Text<'a> {
    source: DecodeReaderBytes<UntilEnd<'a>, Vec<u8>>,
    buffer: Vec<u8>,
    position: usize,
}

/// A terminal reports its end only once, and would then wait for more.
struct UntilEnd<'a>(Option<&'a mut dyn Read>);

impl Read for UntilEnd<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.0.as_mut().map_or(Ok(0), |source| source.read(buffer))?;
        self.0.take_if(|_| bytes == 0 && !buffer.is_empty());
        Ok(bytes)
    }
}

impl<'a> Text<'a> {
    /// Takes UTF-8, or UTF-16 with a BOM.
    pub(super) fn new(source: &'a mut dyn Read) -> Self {
        let source = DecodeReaderBytesBuilder::new().build(UntilEnd(Some(source)));
        Self { source, buffer: Vec::new(), position: 0 }
    }

    /// The bytes already read and not yet consumed.
    #[inline(always)]
    pub(super) fn buffered(&self) -> &[u8] {
        &self.buffer[self.position..]
    }

    #[inline(always)]
    pub(super) fn consume(&mut self, bytes: usize) {
        self.position += bytes;
    }

    /// The next `wanted` bytes, or fewer at the end.
    pub(super) fn ahead(&mut self, wanted: usize) -> io::Result<&[u8]> {
        while self.buffered().len() < wanted {
            self.buffer.drain(..std::mem::take(&mut self.position));
            let kept = self.buffer.len();
            self.buffer.resize(BUFFER, 0);
            let read = self.source.read(&mut self.buffer[kept..]);
            self.buffer.truncate(kept + read.as_ref().map_or(0, |&bytes| bytes));
            match read {
                Ok(0) => break,
                Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
                _ => {}
            }
        }
        Ok(&self.buffered()[..wanted.min(self.buffered().len())])
    }

    /// The next character and its length in bytes. A byte that is not UTF-8 comes as U+FFFD.
    pub(super) fn peek(&mut self) -> io::Result<Option<(char, usize)>> {
        match self.ahead(1)? {
            [] => return Ok(None),
            &[byte] if byte.is_ascii() => return Ok(Some((byte.into(), 1))),
            _ => {}
        }
        let first =
            self.ahead(4)?.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
        Ok(Some(first.map_or((char::REPLACEMENT_CHARACTER, 1), |c| (c, c.len_utf8()))))
    }
}
