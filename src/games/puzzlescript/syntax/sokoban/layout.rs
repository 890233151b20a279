//! Works out which board the text between two boards belongs to. Collections differ in that.

use std::ops::Range;

use super::notes::TextLine;
use super::sections::Section;

/// Where a collection puts what it says about a level.
#[derive(Clone, Copy)]
enum Layout {
    /// A title may stand alone before a board, and all else follows it. This is the rule of the `.sok` format.
    Usual,
    /// A paragraph of keys stands before each board. That of the first board has at most so many lines.
    KeysBefore(usize),
    /// Even the titles follow their boards.
    AllAfter,
}

/// Takes from the end of each section's text what is about the next board. The result has that for each section.
pub fn take_leads<'a>(sections: &mut [Section<'a>]) -> Vec<Vec<TextLine<'a>>> {
    let layout = layout(sections);
    let mut leads = vec![Vec::new()];
    for index in 0..sections.len() - 1 {
        let text = &mut sections[index].text;
        let start = last_paragraph(text).map_or(text.len(), |paragraph| match layout {
            Layout::Usual => usual_lead(text, paragraph, index == 0, index == 0 || !leads[index].is_empty()),
            Layout::KeysBefore(lines) if index == 0 && paragraph.start == 0 => paragraph.end.saturating_sub(lines),
            Layout::KeysBefore(_) => paragraph.start,
            Layout::AllAfter => text.len(),
        });
        leads.push(text.split_off(start));
    }
    leads
}

fn layout(sections: &[Section<'_>]) -> Layout {
    let [header, between @ .., last] = sections else { return Layout::Usual };
    let Some(first_gap) = between.first().and_then(|gap| last_paragraph(&gap.text)) else { return Layout::Usual };
    let has_key = |lines: &[TextLine<'_>], key: &str| lines.iter().any(|line| line.value_of(key).is_some());
    // Keys that cling to the board above them, and not to the one below, are about the one above.
    let leads_with = |Section { text, rows, .. }: &Section<'_>, key: &str| {
        let may_lead = |lines: &Range<usize>| rows.is_empty() || lines.start > 0 || lines.end == text.len();
        last_paragraph(text).filter(may_lead).is_some_and(|lines| has_key(&text[lines], key))
    };
    let mut keys = between[0].text[first_gap.clone()].iter().take(16).filter_map(|line| line.key());
    if keys.any(|key| !has_key(&last.text, key) && between.iter().chain([header]).all(|gap| leads_with(gap, key))) {
        return Layout::KeysBefore(first_gap.len());
    }
    if do_titles_follow(header, between, last) { Layout::AllAfter } else { Layout::Usual }
}

/// Whether each board, the last too, is followed by one paragraph that starts with its title.
fn do_titles_follow(header: &Section<'_>, between: &[Section<'_>], last: &Section<'_>) -> bool {
    let only_paragraph = |Section { text, .. }: &Section<'_>| {
        last_paragraph(text)
            .filter(|lines| text[..lines.start].iter().all(is_blank) && text[lines.start].may_be_title())
    };
    // What a title has in common with the others of its collection, such as "Level " in "Level 12".
    let pattern = |Section { text, .. }: &Section<'_>| {
        last_paragraph(text).map(|lines| text[lines.start].text.replace(|it: char| it.is_ascii_digit(), ""))
    };
    let Some(paragraphs) = between.iter().chain([last]).map(only_paragraph).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let cling_above = paragraphs.iter().all(|lines| lines.start == 0)
        && between.iter().all(|gap| gap.text.last().is_some_and(is_blank));
    cling_above || (pattern(last) == pattern(&between[0]) && pattern(header) != pattern(last))
}

/// Where the lead starts, given the last paragraph before a board.
fn usual_lead(text: &[TextLine<'_>], lines: Range<usize>, is_header: bool, is_earlier_titled: bool) -> usize {
    let (start, last) = (lines.start, lines.end - 1);
    // A ruled line above or below a title does not count.
    let words = Vec::from_iter(text[lines].iter().filter(|line| line.text.contains(char::is_alphanumeric)));
    let is_heading = (1..=2).contains(&words.len()) && words.iter().all(|line| line.may_be_title());
    let opens_with_title = words.first().is_some_and(|line| line.may_be_title());
    let has_bare_moves = words.iter().any(|line| line.has_moves() && line.key().is_none());
    let (touches_earlier, touches_board) = (start == 0 && !is_header, last + 1 == text.len());
    match (touches_earlier, touches_board) {
        (false, _) if is_heading => start,
        (false, true) if !has_bare_moves && (!is_header || start > 0 && opens_with_title) => start,
        (true, _) if is_heading && words.len() == 1 && is_earlier_titled => start,
        (_, true) if text[last].may_be_title() && is_earlier_titled => last,
        _ => text.len(),
    }
}

fn is_blank(line: &TextLine<'_>) -> bool {
    line.text.is_empty() && !line.is_free
}

fn last_paragraph(text: &[TextLine<'_>]) -> Option<Range<usize>> {
    let last = text.iter().rposition(|line| !is_blank(line))?;
    Some(text[..last].iter().rposition(is_blank).map_or(0, |blank| blank + 1)..last + 1)
}
