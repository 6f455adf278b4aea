//! Reading and writing `run.json`.

use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Judged, Provenance, Run, migrate, validate};

/// The name of a run file within its folder.
pub const RUN_FILE: &str = "run.json";

/// Raise this for any change that an older reader would misread, add a migration, and keep a
/// fixture of the old format in `tests/fixtures`.
const FORMAT: u64 = 4;

/// What a `run.json` holds.
#[derive(Debug, Clone, PartialEq)]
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
    kind: Value,
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    format: u64,
    kind: &'a str,
    #[serde(flatten)]
    content: &'a T,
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
        let text = str::from_utf8(bytes).context(DAMAGED)?;
        let mut file: Value = text.trim_start_matches('\u{feff}').parse().context(DAMAGED)?;
        let Header { format, kind } = Header::deserialize(&file).context(DAMAGED)?;
        if format > FORMAT {
            bail!(
                "it has format {format}, and this countout reads up to {FORMAT}; use a newer countout"
            );
        }
        if format < FORMAT {
            migrate::to_format_4(&mut file, format);
        }
        Self::of_kind(format, &kind, &file).context(DAMAGED)
    }

    fn of_kind(format: u64, kind: &Value, file: &Value) -> Result<Self> {
        match (format, kind.as_str()) {
            (1.., Some("bench")) => validate::run(Deserialize::deserialize(file)?).map(Self::Bench),
            (1.., Some("judged")) => {
                validate::judged(Deserialize::deserialize(file)?).map(Self::Judged)
            }
            _ => bail!("format {format} has no kind {kind}"),
        }
    }

    /// Where its run comes from.
    pub fn provenance(&self) -> &Provenance {
        match self {
            Self::Bench(run) => &run.provenance,
            Self::Judged(judged) => &judged.provenance,
        }
    }
}

impl Judged {
    /// The bytes of its run file. Inlined, so that a user's bench, which never calls it, need not compile it.
    #[inline]
    pub fn to_json(&self) -> Result<Vec<u8>> {
        to_json("judged", self)
    }
}

impl Run {
    /// The bytes of its run file.
    pub fn to_json(&self) -> Result<Vec<u8>> {
        to_json("bench", self)
    }
}

fn to_json(kind: &str, content: &impl Serialize) -> Result<Vec<u8>> {
    let mut bytes = serde_json::to_vec(&Versioned { format: FORMAT, kind, content })?;
    bytes.push(b'\n');
    Ok(bytes)
}
