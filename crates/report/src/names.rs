//! A name as an anchor, a file's name or a link.

use std::fmt::Write;

/// Fit for an anchor. A name that had to change gets a hash, so that it stays unique.
pub(crate) fn slug(name: &str) -> String {
    let is_plain = |c: &char| c.is_ascii_lowercase() || c.is_ascii_digit() || *c == '-';
    let plain: String = name.chars().filter(is_plain).take(40).collect();
    if plain == name && !name.is_empty() { plain } else { hashed(&plain, name) }
}

/// Fit for a file's name on any disk, but another name may give the same.
pub(crate) fn readable(name: &str) -> String {
    let keep = |c: char| if c.is_alphanumeric() || c == '_' { c } else { '-' };
    let text: String = name.to_lowercase().chars().map(keep).take(40).collect();
    if text.is_empty() { slug(name) } else { text }
}

/// Makes a start unique to a name, with the name's FNV-1a hash.
pub(crate) fn hashed(start: &str, name: &str) -> String {
    let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{start}_{:08x}", name.bytes().fold(0x811c_9dc5, mix))
}

/// Takes names with the file names that they would like, and hashes any that is taken.
pub(crate) fn told_apart<'a>(wanted: impl Iterator<Item = (&'a str, String)>) -> Vec<String> {
    let mut given: Vec<String> = Vec::new();
    for (name, file) in wanted {
        given.push(if given.contains(&file) { hashed(&file, name) } else { file });
    }
    given
}

/// A relative path as a link's target.
pub(crate) fn url(path: &str) -> String {
    path.bytes().fold(String::new(), |mut url, byte| {
        if byte.is_ascii_alphanumeric() || b"-_./".contains(&byte) {
            url.push(byte.into());
        } else {
            let _ = write!(url, "%{byte:02X}");
        }
        url
    })
}

/// A path within a report. The report's own folder has no name.
pub(crate) fn within(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.into() } else { format!("{folder}/{name}") }
}
