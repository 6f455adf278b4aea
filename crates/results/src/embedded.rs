//! Reads the large parts of a run file where another crate's message holds them. With
//! `#[serde(deserialize_with)]`, their readers are compiled only here, which shortens a user's build.

use countout_study::Outline;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::Provenance;

/// Reads a study's outline.
pub fn outline<'de, D: Deserializer<'de>>(from: D) -> Result<Outline, D::Error> {
    read_outline(&Value::deserialize(from)?).map_err(Error::custom)
}

/// Reads a run's provenance.
pub fn provenance<'de, D: Deserializer<'de>>(from: D) -> Result<Provenance, D::Error> {
    read_provenance(&Value::deserialize(from)?).map_err(Error::custom)
}

#[inline(never)]
fn read_outline(json: &Value) -> serde_json::Result<Outline> {
    Outline::deserialize(json)
}

#[inline(never)]
fn read_provenance(json: &Value) -> serde_json::Result<Provenance> {
    Provenance::deserialize(json)
}
