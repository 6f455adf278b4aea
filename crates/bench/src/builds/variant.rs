//! What `--variant NAME=FLAGS` asks for.

const LONGEST_NAME: usize = 20;
const CARGOS_VALUED: [&str; 5] = ["--config", "-F", "--features", "--profile", "--target"];
const CARGOS_BARE: [&str; 2] = ["--all-features", "--no-default-features"];

/// Its flags come after the usual build's own.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct VariantRequest {
    pub(crate) name: String,
    /// All of the flag's value.
    pub(crate) as_typed: String,
    pub(super) toolchain: Option<String>,
    pub(super) cargo_flags: Vec<String>,
    pub(super) rustc_flags: Vec<String>,
}

impl VariantRequest {
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let (name, flags) = text.split_once('=').unwrap_or_default();
        let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
        if !name.starts_with(|c: char| c.is_ascii_alphanumeric())
            || !is_plain
            || name.len() > LONGEST_NAME
        {
            return Err(format!(
                "write a name of up to {LONGEST_NAME} letters and digits, =, and its flags, such as native=-Ctarget-cpu=native"
            ));
        }
        let mut variant = Self { name: name.into(), as_typed: text.into(), ..Self::default() };
        let words = shlex::split(flags).filter(|words| !words.is_empty());
        let mut words = words
            .ok_or("give it a rustc flag, a Cargo flag or a +toolchain, and close every quote")?
            .into_iter();
        while let Some(word) = words.next() {
            let flag = word.split('=').next().unwrap_or_default();
            if let Some(toolchain) = word.strip_prefix('+') {
                variant.toolchain = Some(toolchain.into());
            } else if CARGOS_VALUED.contains(&&*word) {
                let value = words
                    .next()
                    .ok_or(format!("{word} needs a value; put the whole variant in quotes"))?;
                variant.cargo_flags.extend([word, value]);
            } else if CARGOS_VALUED.contains(&flag)
                || CARGOS_BARE.contains(&flag)
                || word.starts_with("-F")
            {
                variant.cargo_flags.push(word);
            } else {
                variant.rustc_flags.push(word);
            }
        }
        Ok(variant)
    }
}

#[test]
fn a_variants_words_go_to_rustup_cargo_or_rustc() {
    let variant =
        VariantRequest::parse("all=+nightly -C target-cpu=native --features 'a b' --profile=lto")
            .unwrap();
    assert_eq!(
        (variant.toolchain.unwrap(), variant.rustc_flags.join(" ")),
        ("nightly".into(), "-C target-cpu=native".into())
    );
    assert_eq!(variant.cargo_flags, ["--features", "a b", "--profile=lto"]);
    for text in
        ["-Ctarget-cpu=native", "native", "a/b=-O", "..=-O", "fast=", "fast=--features", "fast='"]
    {
        assert!(VariantRequest::parse(text).is_err(), "{text}");
    }
}
