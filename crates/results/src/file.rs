//! Reading and writing `run.json`.

use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use crate::{Judged, Run, migrate, validate};

/// The name of a run file within its folder.
pub const RUN_FILE: &str = "run.json";

/// Raise this for any change that an older reader would misread, add a migration, and keep a
/// fixture of the old format in `tests/fixtures`.
const FORMAT: u64 = 4;

/// What a `run.json` holds.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum RunFile {
    /// Written by `countout bench`.
    Bench(Box<Run>),
    /// Written by `countout judge`.
    Judged(Box<Judged>),
}

/// Read on its own first, so that a newer file is told apart from a damaged one.
#[derive(Deserialize)]
struct Header {
    format: u64,
    #[serde(default)]
    kind: serde_json::Value,
}

#[derive(Serialize)]
struct Versioned<'a> {
    format: u64,
    #[serde(flatten)]
    content: &'a RunFile,
}

impl RunFile {
    /// Reads and checks a run file. Errors name the path.
    pub fn load(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path).map_err(anyhow::Error::from);
        bytes
            .and_then(|bytes| Self::parse(&bytes))
            .with_context(|| format!("cannot use {}", path.display()))
    }

    /// Reads and checks a run file's bytes.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        const DAMAGED: &str =
            "it is damaged or no run file (restore it, or move it away and measure again)";
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let header: Header = serde_json::from_slice(bytes).context(DAMAGED)?;
        if header.format > FORMAT {
            bail!(
                "it has format {}, and this countout reads up to {FORMAT}; use a newer countout",
                header.format
            );
        }
        Self::parse_content(&header, bytes).context(DAMAGED)
    }

    fn parse_content(header: &Header, bytes: &[u8]) -> Result<Self> {
        let mut file = match (header.format, header.kind.as_str()) {
            (1..=FORMAT, Some("bench")) => {
                Self::Bench(validate::run(serde_json::from_slice(bytes)?)?)
            }
            (1..=FORMAT, Some("judged")) => {
                Self::Judged(validate::judged(serde_json::from_slice(bytes)?)?)
            }
            _ => bail!("format {} has no kind {}", header.format, header.kind),
        };
        match &mut file {
            Self::Bench(run) if header.format < 3 => migrate::run(run),
            Self::Judged(judged) if header.format < 3 => migrate::judged(judged),
            _ => {}
        }
        Ok(file)
    }

    /// The file's bytes.
    pub fn to_json(&self) -> Result<Vec<u8>> {
        let mut bytes = serde_json::to_vec(&Versioned { format: FORMAT, content: self })?;
        bytes.push(b'\n');
        Ok(bytes)
    }
}
