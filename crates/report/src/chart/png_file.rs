//! The simplest kind of PNG: 8-bit RGB with no filter. The `png` crate would add a decoder and two
//! more compressors to a user's first build.

use anyhow::{Result, ensure};
use miniz_oxide::DataFormat;
use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output};

const USUAL_LEVEL: u8 = 6;

pub(super) struct PngFile {
    bytes: Vec<u8>,
    compressor: CompressorOxide,
    compressed: Vec<u8>,
    row_bytes: usize,
}

impl PngFile {
    pub(super) fn new(width: u32, height: u32, comment: &str) -> Self {
        const EIGHT_BIT_RGB: [u8; 5] = [8, 2, 0, 0, 0];
        let mut bytes = b"\x89PNG\r\n\x1a\n".to_vec();
        let header = [&width.to_be_bytes()[..], &height.to_be_bytes(), &EIGHT_BIT_RGB].concat();
        add_chunk(&mut bytes, b"IHDR", &header);
        add_chunk(&mut bytes, b"tEXt", format!("Comment\0{comment}").as_bytes());
        let mut compressor = CompressorOxide::default();
        compressor.set_format_and_level(DataFormat::Zlib, USUAL_LEVEL);
        Self { bytes, compressor, compressed: Vec::new(), row_bytes: 3 * width as usize }
    }

    pub(super) fn add_rows(&mut self, pixels: &[u8]) -> Result<()> {
        const NO_FILTER: u8 = 0;
        for row in pixels.chunks(self.row_bytes) {
            self.compress(&[NO_FILTER], TDEFLFlush::None)?;
            self.compress(row, TDEFLFlush::None)?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<Vec<u8>> {
        self.compress(&[], TDEFLFlush::Finish)?;
        add_chunk(&mut self.bytes, b"IDAT", &self.compressed);
        add_chunk(&mut self.bytes, b"IEND", &[]);
        Ok(self.bytes)
    }

    fn compress(&mut self, data: &[u8], flush: TDEFLFlush) -> Result<()> {
        let (_, taken) = compress_to_output(&mut self.compressor, data, flush, |output| {
            self.compressed.extend_from_slice(output);
            true
        });
        ensure!(taken == data.len(), "cannot compress a chart");
        Ok(())
    }
}

fn add_chunk(file: &mut Vec<u8>, kind: &[u8; 4], data: &[u8]) {
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(kind);
    checksum.update(data);
    file.extend((data.len() as u32).to_be_bytes());
    file.extend(kind);
    file.extend(data);
    file.extend(checksum.finalize().to_be_bytes());
}
