//! Makes text from a run file safe as a line, a file name or a link.

use std::fmt::Write;

/// One line, without characters that XML forbids or a terminal acts on.
pub(crate) fn one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}

/// As `one_line`, but keeps line breaks and tabs.
pub(crate) fn printable(text: &str) -> String {
    let harmful = |c: char| {
        (c.is_control() && c != '\n' && c != '\t') || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    text.replace(harmful, "\u{fffd}")
}

/// Fit for a file name or an anchor. A name that had to change gets a hash, so that it stays unique.
pub(crate) fn slug(name: &str) -> String {
    let is_plain = |c: &char| c.is_ascii_lowercase() || c.is_ascii_digit() || *c == '-';
    let plain: String = name.chars().filter(is_plain).take(40).collect();
    if plain == name && !name.is_empty() {
        return plain;
    }
    let fnv1a = name
        .bytes()
        .fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    format!("{plain}_{fnv1a:08x}")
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

/// `a`, `a and b`, `a, b and c`.
pub(crate) fn listed(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}

/// The first of each, in order.
pub(crate) fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    items.into_iter().fold(Vec::new(), |mut kept, item| {
        if !kept.contains(&item) {
            kept.push(item);
        }
        kept
    })
}

pub(crate) fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// A judged program's language, as prose has it.
pub(crate) fn language_name(language: &str) -> &str {
    match language {
        "java" => "Java",
        "python" => "Python",
        "pypy" => "PyPy",
        "node" => "Node.js",
        "native" => "native code",
        other => other,
    }
}

/// `name: description`, or the name alone.
pub(crate) fn titled(name: &str, description: &str) -> String {
    if description.is_empty() { name.into() } else { format!("{name}: {description}") }
}

/// A path within a report. The report's own folder has no name.
pub(crate) fn within(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.into() } else { format!("{folder}/{name}") }
}
