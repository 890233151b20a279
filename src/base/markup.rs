//! Rich text in which a designer's own words can never become formatting.

use super::words::printable;

/// Paragraphs, kept both as Markdown and as plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Markup {
    pub markdown: String,
    pub plain: String,
}

impl Markup {
    /// Starts with a bold title and a plain note beside it.
    pub fn titled(title: &str, note: &str) -> Self {
        let separator = if note.is_empty() { "" } else { " · " };
        Self::default().push(
            &format!("**{}**{separator}{}", escape(title), escape(note)),
            &format!("{}{separator}{}", printable(title), printable(note)),
        )
    }

    /// Adds a paragraph of our own Markdown, which is not escaped.
    pub fn prose(self, markdown: &'static str) -> Self {
        self.push(markdown, &markdown.replace('`', ""))
    }

    /// Adds a paragraph that is escaped, so that it appears just as it is written.
    pub fn text(self, text: impl AsRef<str>) -> Self {
        self.push(&escape(text.as_ref()), &printable(text.as_ref()))
    }

    /// Adds a block of lines in a fixed-width font.
    pub fn picture(self, lines: impl IntoIterator<Item = String>) -> Self {
        let lines: Vec<_> = lines.into_iter().map(|line| printable(&line)).collect();
        let picture = lines.join("\n");
        let longest_run = picture.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest_run.max(2) + 1);
        self.push(&format!("{fence}text\n{picture}\n{fence}"), &picture)
    }

    fn push(mut self, markdown: &str, plain: &str) -> Self {
        for (whole, part) in [(&mut self.markdown, markdown), (&mut self.plain, plain)] {
            if !whole.is_empty() && !part.is_empty() {
                whole.push_str("\n\n");
            }
            whole.push_str(part);
        }
        self
    }
}

/// Escapes text for Markdown. It escapes no more than it must, since some editors show the backslashes.
fn escape(text: &str) -> String {
    let characters: Vec<_> = printable(text).chars().collect();
    let in_word = |index: usize| characters.get(index).is_some_and(|c| c.is_alphanumeric());
    let mut escaped = String::new();
    for (index, &character) in characters.iter().enumerate() {
        let special = match character {
            '_' => !(in_word(index.wrapping_sub(1)) && in_word(index + 1)),
            '#' | '-' | '+' | '=' => index == 0,
            _ => "\\`*[]<>~|&$".contains(character),
        };
        if special {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_designers_text_stays_text() {
        let markup = Markup::titled("**x**", "<script>").text("# _a_ serve_0 [b](c)").picture(["```".to_owned()]);
        assert_eq!(
            markup.markdown,
            "**\\*\\*x\\*\\*** · \\<script\\>\n\n\\# \\_a\\_ serve_0 \\[b\\](c)\n\n````text\n```\n````"
        );
        assert_eq!(markup.plain, "**x** · <script>\n\n# _a_ serve_0 [b](c)\n\n```");
    }
}
