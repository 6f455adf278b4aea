//! The simplest kind of PNG: 8-bit RGB with no filter. The `png` crate would add a decoder and two
//! more compressors to a user's first build.

use std::io::{self, Write};

use flate2::write::ZlibEncoder;
use flate2::{Compression, Crc};

pub(super) struct PngFile {
    bytes: Vec<u8>,
    rows: ZlibEncoder<Vec<u8>>,
    row_bytes: usize,
}

impl PngFile {
    pub(super) fn new(width: u32, height: u32, comment: &str) -> Self {
        const EIGHT_BIT_RGB: [u8; 5] = [8, 2, 0, 0, 0];
        let mut bytes = b"\x89PNG\r\n\x1a\n".to_vec();
        let header = [&width.to_be_bytes()[..], &height.to_be_bytes(), &EIGHT_BIT_RGB].concat();
        add_chunk(&mut bytes, b"IHDR", &header);
        add_chunk(&mut bytes, b"tEXt", format!("Comment\0{comment}").as_bytes());
        Self {
            bytes,
            rows: ZlibEncoder::new(Vec::new(), Compression::default()),
            row_bytes: 3 * width as usize,
        }
    }

    pub(super) fn add_rows(&mut self, pixels: &[u8]) -> io::Result<()> {
        const NO_FILTER: u8 = 0;
        for row in pixels.chunks(self.row_bytes) {
            self.rows.write_all(&[NO_FILTER])?;
            self.rows.write_all(row)?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> io::Result<Vec<u8>> {
        add_chunk(&mut self.bytes, b"IDAT", &self.rows.finish()?);
        add_chunk(&mut self.bytes, b"IEND", &[]);
        Ok(self.bytes)
    }
}

fn add_chunk(file: &mut Vec<u8>, kind: &[u8; 4], data: &[u8]) {
    let mut checksum = Crc::new();
    checksum.update(kind);
    checksum.update(data);
    file.extend((data.len() as u32).to_be_bytes());
    file.extend(kind);
    file.extend(data);
    file.extend(checksum.sum().to_be_bytes());
}
