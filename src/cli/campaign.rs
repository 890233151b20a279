//! `levelsmith list` and `levelsmith axes`.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::Status;
use super::paths::shown;
use super::selection::{Location, Selection};
use super::terminal::{say, table};
use crate::base::Refusal;
use crate::ide::{self, LevelRef};
use crate::model::Profile;

#[derive(clap::Args)]
pub struct Arguments {
    /// Folders of levels, and for `axes` also PuzzleScript games
    paths: Vec<PathBuf>,
    #[command(flatten)]
    location: Location,
    /// Print one JSON array
    #[arg(long)]
    json: bool,
}

struct Row {
    /// The key of the level's campaign, which rows are grouped by.
    campaign: Option<(&'static str, PathBuf)>,
    order: Option<i64>,
    id: String,
    file: String,
    /// Whether its file is a whole game, whose levels' ids say nothing without it.
    is_in_game: bool,
    profile: Profile,
}

pub fn list(arguments: &Arguments) -> Result<Status, Refusal> {
    let rows = rows(Selection::load(&arguments.paths, &arguments.location), false)?;
    let record = |Row { id, order, file, profile, .. }: &Row| {
        json!({
            "level": id,
            "order": order,
            "name": profile.name,
            "difficulty": profile.difficulty,
            "file": file,
        })
    };
    print(&rows, record, arguments.json);
    Ok(Status::Fine)
}

pub fn axes(arguments: &Arguments) -> Result<Status, Refusal> {
    let mut selection = Selection::load(&arguments.paths, &arguments.location);
    selection.solve();
    selection.measure_challenge(|levels| 0..levels);
    let record = |row: &Row| {
        let mut record = json!({"level": row.id, "order": row.order});
        row.profile.axes.iter().for_each(|(axis, value)| record[axis] = value.clone());
        if row.is_in_game {
            record["file"] = row.file.as_str().into();
        }
        record
    };
    print(&rows(selection, true)?, record, arguments.json);
    Ok(Status::Fine)
}

/// A row for each level, sorted by campaign and then by order. Levels without an order come after the others.
///
/// `with_games` makes the levels of a file that is a whole game a campaign too.
fn rows(mut selection: Selection, with_games: bool) -> Result<Vec<Row>, Refusal> {
    let mut rows = Vec::new();
    for analysis in selection.loaded()? {
        let path = &analysis.source().path;
        let row = |index, campaign, order, is_in_game| {
            let level = LevelRef { analysis: &analysis, index };
            Row {
                campaign,
                order,
                id: level.id().to_owned(),
                file: shown(path),
                is_in_game,
                profile: ide::profile(level),
            }
        };
        if let Some(position) = analysis.document.campaign_position() {
            let campaign = selection.workspace.campaign_entry(path).map(|entry| entry.campaign.clone());
            rows.push(row(0, campaign, position.order, false));
        } else if let Some(game) = analysis.game().filter(|_| with_games) {
            let levels = (0..analysis.document.level_count()).zip(1..);
            rows.extend(levels.map(|(index, order)| row(index, Some((game.name(), path.clone())), Some(order), true)));
        }
    }
    rows.sort_by_cached_key(|row| (row.campaign.clone(), row.order.is_none(), row.order, row.id.clone()));
    if rows.is_empty() { Err("there is no campaign here".into()) } else { Ok(rows) }
}

fn print(rows: &[Row], record: impl Fn(&Row) -> Value, as_json: bool) {
    if as_json {
        return say(Value::Array(rows.iter().map(record).collect()));
    }
    let cell = |value: &Value| match value {
        Value::Null => "-".to_owned(),
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => format!("{:.4}", number.as_f64().unwrap_or_default()),
        other => other.to_string(),
    };
    let is_same_table = |a: &Row, b: &Row| a.campaign == b.campaign && a.profile.axes.keys().eq(b.profile.axes.keys());
    for (index, campaign) in rows.chunk_by(is_same_table).enumerate() {
        if index > 0 {
            say("");
        }
        let records: Vec<_> = campaign.iter().filter_map(|row| record(row).as_object().cloned()).collect();
        let heading = records[0]
            .keys()
            .map(|key| if campaign[0].profile.axes.contains_key(key) { key.clone() } else { key.to_uppercase() });
        table(heading.collect(), records.iter().map(|record| record.values().map(cell).collect()));
    }
}
