//! What the prelude and the messages say about how a level is shown.

use std::time::Duration;

use crate::base::Colour;
use crate::games::puzzlescript::syntax::file::ScriptFile;
use crate::games::puzzlescript::syntax::rewrites::message_start;
use crate::model::{Camera, Controls, Presentation};

/// The official player's values, for a game that sets none.
const BACKGROUND: Colour = Colour::rgba(0x000000ff);
const TEXT_COLOUR: Colour = Colour::rgba(0xffffffff);
const AGAIN_INTERVAL: Duration = Duration::from_millis(150);
/// The official player plays at most one turn for each frame that it draws.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(16);

pub fn presentation(file: &ScriptFile, level: usize) -> Presentation {
    let syntax = &file.syntax;
    let prelude = &syntax.prelude;
    let colour = |option| prelude.palette().colour(&prelude.get(option)?.value).filter(|colour| colour.alpha > 0);
    let interval = |option| Duration::try_from_secs_f64(prelude.get(option)?.value.parse().ok()?).ok();
    let flick = prelude.size("flickscreen").map(|(width, height)| Camera::Flick(width, height));
    let zoom = prelude.size("zoomscreen").map(|(width, height)| Camera::Zoom(width, height));
    // An interval of 0 stops the clock.
    let tick_interval = interval("realtime_interval").filter(|interval| !interval.is_zero());

    let start_of = |level: usize| syntax.maps[level].rows[0].start;
    let messages = |after: usize, before: usize| {
        let between = syntax.messages.iter().filter(|message| (after..before).contains(&message.range.start));
        between.map(|message| message.value.clone()).collect()
    };
    let is_last = level + 1 == syntax.maps.len();
    Presentation {
        background: Some(colour("background_color").unwrap_or(BACKGROUND)),
        text_colour: Some(colour("text_color").unwrap_or(TEXT_COLOUR)),
        camera: flick.or(zoom),
        controls: Controls {
            action: !prelude.has("noaction"),
            wait: prelude.has("realtime_interval"),
            undo: !prelude.has("noundo"),
            restart: !prelude.has("norestart"),
        },
        tick_interval: tick_interval.map(|interval| interval.max(SHORTEST_INTERVAL)),
        again_interval: interval("again_interval").unwrap_or(AGAIN_INTERVAL).max(SHORTEST_INTERVAL),
        messages_before: messages(level.checked_sub(1).map_or(0, start_of), start_of(level)),
        messages_after: if is_last { messages(start_of(level), usize::MAX) } else { Vec::new() },
    }
}

/// The text of the message that a rule shows.
pub fn rule_message(file: &ScriptFile, rule: usize) -> Option<&str> {
    let code = &file.source.text()[file.syntax.rules.get(rule)?.range];
    Some(code[message_start(code)?..].trim())
}
