//! Reads what another process says in JSON.

use serde::de::DeserializeOwned;
use serde_json::Value;

/// By way of a [`Value`], whose parser is compiled once. `serde_json::from_str` would be compiled
/// anew for every type, which lengthens a user's build.
pub fn from_json<T: DeserializeOwned>(text: &str) -> serde_json::Result<T> {
    T::deserialize(&text.parse::<Value>()?)
}
