//! A stream of characters, read as it is needed, so that endless bad input fails at once.

use std::io::{self, Cursor, ErrorKind, Read};

const BUFFER: usize = 1 << 16;

pub(super) struct Text<'a> {
    source: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    position: usize,
    /// A terminal reports its end only once.
    ended: bool,
}

impl<'a> Text<'a> {
    /// Takes UTF-8, or UTF-16 with a mark.
    pub(super) fn new(source: &'a mut dyn Read) -> io::Result<Self> {
        let mut text =
            Self { source: Box::new(source), buffer: Vec::new(), position: 0, ended: false };
        let unit = match text.ahead(2)? {
            [0xff, 0xfe] => u16::from_le_bytes,
            [0xfe, 0xff] => u16::from_be_bytes,
            _ => return Ok(text),
        };
        let mut bytes = std::mem::take(&mut text.buffer);
        text.source.read_to_end(&mut bytes)?;
        let (pairs, odd_byte) = bytes.as_chunks();
        let units = pairs.iter().copied().map(unit).chain(odd_byte.first().map(|_| 0xfffd));
        let decoded = String::from_utf16_lossy(&units.collect::<Vec<u16>>());
        text.source = Box::new(Cursor::new(decoded));
        Ok(text)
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
        while self.buffered().len() < wanted && !self.ended {
            self.buffer.drain(..std::mem::take(&mut self.position));
            let kept = self.buffer.len();
            self.buffer.resize(BUFFER, 0);
            let read = self.source.read(&mut self.buffer[kept..]);
            self.buffer.truncate(kept + read.as_ref().map_or(0, |&bytes| bytes));
            match read {
                Ok(bytes) => self.ended = bytes == 0,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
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
