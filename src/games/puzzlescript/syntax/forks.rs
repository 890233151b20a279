//! The words that show a game to be written for PuzzleScript Plus or PuzzleScript Next.

use super::lines::Word;
use super::{FORK_SYNTAX, Parser};
use crate::base::Finding;
use crate::base::words::quoted;

pub const SECTIONS: &str = "tags mappings";
pub const OPTIONS: &str = "animate_interval author_color case_sensitive continue_is_level_select custom_font font_size \
    keyhint_color level_select level_select_lock level_select_solve_symbol level_select_unlocked_ahead \
    level_select_unlocked_rollover local_radius message_text_align mouse_drag mouse_left mouse_rdrag mouse_right mouse_rup \
    mouse_up nokeyboard runtime_metadata_twiddling sitelock_hostname_whitelist sitelock_origin_whitelist skip_title_screen \
    smoothscreen sprite_size status_line text_controls text_message_continue title_color tween_easing tween_length tween_snap";
pub const SPRITE_WORDS: &str = "copy flip rot shift translate";
pub const RULE_WORDS: &str = "global gosub goto lclick link nosave once quit rclick status subroutine";
pub const LEVEL_COMMANDS: &str = "goto input level link section title";

impl Parser {
    /// Records a finding if `word` is in `list`, which holds words of a fork. Only the first such finding is kept.
    pub(super) fn note_fork(&mut self, word: Word<'_>, list: &str, noun: &str) {
        if self.fork.is_none() && list.split(' ').any(|known| known.eq_ignore_ascii_case(word.value)) {
            let message = format!(
                "the {noun} {} belongs to PuzzleScript Plus or Next; levelsmith reads only the original PuzzleScript",
                quoted(word.value)
            );
            self.fork = Some(Finding::new(&FORK_SYNTAX, word.range, message));
        }
    }
}
