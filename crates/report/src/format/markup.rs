//! HTML in which text stays text. A template crate would make a user's first build longer.

use crate::lists::list_of;

#[derive(Default)]
pub(crate) struct Markup(String);

/// A name, and its value. Without a value it is left out.
pub(crate) type Attribute<'a> = (&'static str, Option<&'a str>);

impl Markup {
    pub(crate) fn text(text: &str) -> Self {
        Self(escaped(text))
    }

    /// For countout's own markup, styles and scripts, and never for text from a run file.
    pub(crate) fn raw(html: &str) -> Self {
        Self(html.into())
    }

    pub(crate) fn push(&mut self, more: Self) {
        self.0.push_str(&more.0);
    }

    /// As the content of an element.
    pub(crate) fn within(self, name: &'static str, attributes: &[Attribute<'_>]) -> Self {
        let mut html = format!("<{name}");
        for (attribute, value) in attributes {
            if let Some(value) = value {
                html += &format!(" {attribute}=\"{}\"", escaped(value));
            }
        }
        Self(format!("{html}>{}</{name}>", self.0))
    }

    pub(crate) fn tagged(self, name: &'static str) -> Self {
        self.within(name, &[])
    }

    pub(crate) fn classed(self, name: &'static str, class: &str) -> Self {
        self.within(name, &[("class", Some(class))])
    }

    pub(crate) fn joined(parts: Vec<Self>, separator: &'static str) -> Self {
        Self(list_of(parts.into_iter().map(Self::into_string)).join(separator))
    }

    pub(crate) fn into_string(self) -> String {
        self.0
    }
}

impl std::ops::Add for Markup {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self(self.0 + &more.0)
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
