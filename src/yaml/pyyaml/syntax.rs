//! Finds the YAML that our parser reads and PyYAML refuses.

use std::collections::{BTreeMap, HashSet};

use granit_parser::{Event, ScalarStyle, StructureStyle, Tag};

use super::{ScalarTag, YAML_INCOMPATIBLE};
use crate::base::words::quoted;
use crate::base::{Finding, Source, TextEdit, TextRange};
use crate::yaml::edit;
use crate::yaml::events::{Located, for_each_event};
use crate::yaml::tree::{Style, Tree};

/// A warning, with a fix, for each such place. A file that has syntax errors gets none until they are mended.
pub fn refused_syntax(source: &Source, tree: &Tree) -> Vec<Finding> {
    if !tree.errors.is_empty() {
        return Vec::new();
    }
    let mut reader = Reader {
        source,
        findings: Vec::new(),
        in_brackets: Vec::new(),
        has_document: false,
        quoted: Vec::new(),
        blocks: Vec::new(),
        anchors: BTreeMap::new(),
    };
    // The text has parsed once, so the parser does not stop now.
    _ = for_each_event(source.text(), &tree.missing_spaces, |located| {
        reader.visit(located);
        Ok(())
    });
    reader.check_anchors();
    reader.check_tabs(&tree.comments);
    reader.check_characters();
    reader.findings
}

struct Reader<'a> {
    source: &'a Source,
    findings: Vec<Finding>,
    /// For each list or mapping that is open, whether it is written in brackets.
    in_brackets: Vec<bool>,
    has_document: bool,
    /// The quoted scalars, in order.
    quoted: Vec<TextRange>,
    /// The lines of block scalars, in order and without their indentation.
    blocks: Vec<TextRange>,
    /// For each anchor, the range of its name and then of each alias's name.
    anchors: BTreeMap<usize, Vec<TextRange>>,
}

impl Reader<'_> {
    fn visit(&mut self, Located { event, range, tag_range, indent }: Located<'_>) {
        if let Some((tag, range)) = event.tag().zip(tag_range) {
            self.check_tag(tag, range, &event);
        }
        match event {
            Event::DocumentStart { .. } => self.check_document_start(range),
            Event::SequenceStart { style, .. } | Event::MappingStart { style, .. } => {
                self.in_brackets.push(style == StructureStyle::Flow);
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => _ = self.in_brackets.pop(),
            Event::Anchor { anchor_id, .. } | Event::Alias { anchor_id, .. } => {
                self.anchors.entry(anchor_id).or_default().push(TextRange::new(range.start + 1, range.end));
            }
            Event::Scalar { style: ScalarStyle::Plain { implicit: true, .. }, .. } => {}
            Event::Scalar { style: ScalarStyle::Literal { .. } | ScalarStyle::Folded { .. }, .. } => {
                self.add_block(range, indent);
            }
            Event::Scalar { value, style, .. } => {
                let is_plain = matches!(style, ScalarStyle::Plain { .. });
                if !is_plain {
                    self.quoted.push(range);
                }
                if matches!(style, ScalarStyle::DoubleQuoted { .. }) {
                    self.check_escapes(&value, range);
                }
                if self.in_brackets.last() == Some(&true) {
                    self.check_scalar_in_brackets(&value, range, is_plain);
                }
            }
            _ => {}
        }
    }

    fn check_document_start(&mut self, start: TextRange) {
        let source = self.source;
        if std::mem::replace(&mut self.has_document, true) {
            let line = source.rest_of_line(start.start);
            let marker = TextRange::sized(line.start, source.text()[line].find(" #").map_or(line.len(), |at| at + 1));
            let message = "this starts a second document, and the game refuses a file that has two";
            return self.report(marker, message, "Remove it", [source.removal(marker)]);
        }
        for line in (0..=source.line_of(start.start)).map(|line| source.line_range(line)) {
            let text = &source.text()[line];
            if text.starts_with("...") {
                let marker = TextRange::sized(line.start, 3);
                self.report(
                    marker,
                    "the game refuses a `...` before the first key",
                    "Remove it",
                    [source.removal(marker)],
                );
            } else if text.starts_with('\u{feff}') && (line.start > 0 || source.encoding.has_bom()) {
                let mark = TextRange::sized(line.start, '\u{feff}'.len_utf8());
                let message = "this line starts with an invisible byte order mark, which the game reads as text";
                self.report(mark, message, "Remove it", [TextEdit::replace(mark, "")]);
            }
        }
    }

    fn check_tag(&mut self, tag: &Tag, range: TextRange, event: &Event<'_>) {
        let scalar_tag = ScalarTag::of(tag);
        let fits = match event {
            Event::Scalar { value, style, .. } => {
                let text = if matches!(style, ScalarStyle::Plain { implicit: true, .. }) { "" } else { value };
                let is_merge = tag.original().ends_with("merge") && text == "<<";
                is_merge || scalar_tag.is_some_and(|tag| tag.read(text).is_some())
            }
            Event::SequenceStart { .. } => scalar_tag == Some(ScalarTag::Bare) || tag.core_suffix() == Some("seq"),
            _ => scalar_tag == Some(ScalarTag::Bare) || tag.core_suffix() == Some("map"),
        };
        let after = &self.source.text()[range.end..];
        if !fits || after.starts_with([',', ']', '}']) {
            let message =
                format!("the game cannot read this value with the tag {}", quoted(&self.source.text()[range]));
            let with_spaces =
                TextRange::new(range.start, range.end + after.len() - after.trim_start_matches(' ').len());
            self.report(range, message, "Remove the tag", [TextEdit::replace(with_spaces, "")]);
        }
    }

    /// JSON writes an emoji as two `\u` escapes, which PyYAML does not join.
    fn check_escapes(&mut self, value: &str, range: TextRange) {
        let written = self.source.text()[range].replace(r"\\", "").to_ascii_lowercase();
        if [r"\ud8", r"\ud9", r"\uda", r"\udb"].iter().any(|first_half| written.contains(first_half)) {
            let message = "the game does not join two `\\u` escapes into one character";
            let rewritten = TextEdit::replace(range, edit::scalar(value, Style::DoubleQuoted));
            self.report(range, message, "Write the character itself", [rewritten]);
        }
    }

    fn check_scalar_in_brackets(&mut self, value: &str, range: TextRange, is_plain: bool) {
        let text = self.source.text();
        if is_plain && (value.contains('?') || value.starts_with(':')) {
            let message = "inside brackets, the game needs quotes around text that has a `?` or starts with `:`";
            let in_quotes = TextEdit::replace(range, edit::scalar(value, Style::DoubleQuoted));
            self.report(range, message, "Put it in quotes", [in_quotes]);
        }
        let after = text[range.end..].trim_start_matches([' ', '\t', '\r', '\n']);
        let gap = TextRange::new(range.end, text.len() - after.len());
        if after.starts_with(':') && text[gap].contains(['\r', '\n']) && !self.is_explicit_key(range) {
            let message = "the game needs the `:` on the same line as its key";
            self.report(range, message, "Move the `:` up", [TextEdit::replace(gap, "")]);
        }
    }

    /// Whether a key is introduced by `?`, perhaps with a tag or an anchor between the two.
    fn is_explicit_key(&self, key: TextRange) -> bool {
        let mut words = self.source.text()[..key.start].split_whitespace().rev();
        words.find(|word| !word.starts_with(['!', '&'])).is_some_and(|word| word.ends_with('?'))
    }

    fn add_block(&mut self, range: TextRange, indent: usize) {
        let source = self.source;
        for line in source.line_of(range.start)..=source.line_of(range.end) {
            let line = source.line_range(line);
            if indent > 0 && line.start < range.end && edit::indentation(source, line.start).len() >= indent {
                self.blocks.push(TextRange::new((line.start + indent).max(range.start).min(line.end), line.end));
            }
        }
    }

    fn check_anchors(&mut self) {
        let text = self.source.text();
        let anchors = std::mem::take(&mut self.anchors);
        let names: HashSet<_> = anchors.values().map(|ranges| &text[ranges[0]]).collect();
        let mut seen = HashSet::new();
        let is_allowed = |character: char| character.is_ascii_alphanumeric() || "-_".contains(character);
        for (id, ranges) in &anchors {
            let name = &text[ranges[0]];
            let message = if !name.chars().all(is_allowed) {
                "the game allows only the letters a to z, digits, `-` and `_` in the name of an anchor".to_owned()
            } else if !seen.insert(name) {
                format!("there is an anchor {} already, and the game refuses a second", quoted(name))
            } else {
                continue;
            };
            let mut unused = name.replace(|character| !is_allowed(character), "_");
            while names.contains(unused.as_str()) {
                unused += &format!("_{id}");
            }
            let edits = ranges.iter().map(|&range| TextEdit::replace(range, &unused));
            self.report(ranges[0], message, format!("Rename it to {}", quoted(&unused)), edits);
        }
    }

    /// PyYAML takes a tab only as part of a comment, of quoted text or of a block. One finding stands for all others.
    fn check_tabs(&mut self, comments: &[TextRange]) {
        let is_text = |offset| [comments, &self.quoted, &self.blocks].iter().any(|ranges| is_in(ranges, offset));
        let offsets = self.source.text().match_indices('\t').map(|(offset, _)| offset);
        let tabs = Vec::from_iter(offsets.filter(|&offset| !is_text(offset)).map(|offset| TextRange::sized(offset, 1)));
        let Some((&first, others)) = tabs.split_first() else { return };
        let finding = Finding::new(&YAML_INCOMPATIBLE, first, "the game refuses a tab here; it takes only spaces");
        let spaces = tabs.iter().map(|&tab| TextEdit::replace(tab, " "));
        self.findings.push(finding.related(others.iter().copied(), "also here").fix("Replace with spaces", spaces));
    }

    /// Reports the invisible characters that PyYAML refuses, or takes for the end of a line.
    fn check_characters(&mut self) {
        let suspects = ['\u{85}', '\u{2028}', '\u{2029}', '\u{fffe}', '\u{ffff}'];
        for (offset, character) in self.source.text().char_indices().filter(|(_, found)| suspects.contains(found)) {
            let problem = match character {
                '\u{2028}' | '\u{2029}' if is_in(&self.quoted, offset) => continue,
                '\u{fffe}' | '\u{ffff}' => "refuses",
                _ => "ends the line at",
            };
            let range = TextRange::sized(offset, character.len_utf8());
            let message = format!("the game {problem} this invisible character, U+{:04X}", u32::from(character));
            self.report(range, message, "Replace it with a space", [TextEdit::replace(range, " ")]);
        }
    }

    fn report(
        &mut self,
        range: TextRange,
        message: impl Into<String>,
        fix: impl Into<String>,
        edits: impl IntoIterator<Item = TextEdit>,
    ) {
        self.findings.push(Finding::new(&YAML_INCOMPATIBLE, range, message).fix(fix, edits));
    }
}

/// Whether an offset lies in one of some ranges, which are in order and do not overlap.
fn is_in(ranges: &[TextRange], offset: usize) -> bool {
    ranges.get(ranges.partition_point(|range| range.end <= offset)).is_some_and(|range| range.contains(offset))
}
