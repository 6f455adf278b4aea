//! An input that is given as bytes, and the name that it goes by.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// A file is read only by a process that needs it, and then once.
pub(super) struct Fixed {
    pub(super) set: String,
    path: PathBuf,
    content: OnceCell<io::Result<Vec<u8>>>,
    checksum: OnceCell<u32>,
}

impl Fixed {
    pub(super) fn of_file(set: &str, path: &Path) -> Self {
        let (content, checksum) = Default::default();
        Self { set: set.into(), path: path.into(), content, checksum }
    }

    pub(super) fn of_bytes(set: &str, bytes: Vec<u8>) -> Self {
        Self { content: Ok(bytes).into(), ..Self::of_file(set, Path::new("")) }
    }

    /// `None` if it was given as bytes.
    pub(super) fn path(&self) -> Option<&Path> {
        if self.path == Path::new("") { None } else { Some(&self.path) }
    }

    /// Empty if it cannot be read.
    pub(super) fn bytes(&self) -> &[u8] {
        self.content().as_deref().unwrap_or_default()
    }

    pub(super) fn checksum(&self) -> u32 {
        *self.checksum.get_or_init(|| crc32fast::hash(self.bytes()))
    }

    pub(super) fn mistake(&self, name: &str) -> Option<String> {
        match self.content() {
            Err(error) => Some(format!("cannot read {}: {error}", self.path.display())),
            Ok(bytes) if bytes.is_empty() => Some(format!("the input {name} is empty")),
            Ok(_) => None,
        }
    }

    fn content(&self) -> &io::Result<Vec<u8>> {
        self.content.get_or_init(|| {
            // A device or a pipe might never end.
            if self.path.exists() && !self.path.is_file() {
                return Err(io::Error::other("it is no file"));
            }
            fs::read(&self.path)
        })
    }
}

/// A file's name, after as many of its folders as tell it from the others: `a:mod.rs`.
pub(super) fn name_among(path: &Path, all: &[PathBuf]) -> String {
    let shared = |other: &PathBuf| {
        path.iter()
            .rev()
            .zip(other.iter().rev())
            .take_while(|(ours, theirs)| ours == theirs)
            .count()
    };
    let others = all.iter().filter(|other| *other != path);
    let needed = others.map(shared).max().unwrap_or(0) + 1;
    let mut parts =
        Vec::from_iter(path.iter().rev().take(needed).map(|part| part.to_string_lossy()));
    parts.reverse();
    parts.join(":").replace(['/', '\\'], "")
}

#[test]
fn files_of_one_name_are_told_apart_by_their_folders() {
    let all = ["x/a/mod.rs", "x/b/mod.rs", "y/b/mod.rs", "x/lib.rs"].map(PathBuf::from);
    let names = all.each_ref().map(|path| name_among(path, &all));
    assert_eq!(names, ["a:mod.rs", "x:b:mod.rs", "y:b:mod.rs", "lib.rs"]);
}
