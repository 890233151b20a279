//! Hazards, and how each kind must be placed.

use super::kinds::HazardKind;
use crate::base::{Finding, Pos, Spanned, TextRange};
use crate::yaml::schema::LowerBound;
use crate::yaml::{Record, SCHEMA, Value};

pub struct Hazard {
    pub kind: Option<HazardKind>,
    pub station: Option<Spanned<String>>,
    pub cell: Option<Point>,
    pub path: Vec<Point>,
}

/// Coordinates as written, which may be off the grid on any side.
pub struct Point {
    pub value: (i64, i64),
    pub range: TextRange,
    /// Where x and y are written.
    pub parts: [TextRange; 2],
}

impl Point {
    pub fn read(pair: &Value<'_>) -> Option<Self> {
        let [x, y] = pair.items() else { return None };
        Some(Self { range: pair.range(), ..Self::of(x, y)? })
    }

    fn of(x: &Value<'_>, y: &Value<'_>) -> Option<Self> {
        Some(Self {
            value: (x.integer()?, y.integer()?),
            range: x.range().cover(y.range()),
            parts: [x.range(), y.range()],
        })
    }

    /// The point as a cell. A negative coordinate gives a cell that no grid contains.
    pub fn pos(&self) -> Pos {
        let (x, y) = self.value;
        Pos::new(x.try_into().unwrap_or(usize::MAX), y.try_into().unwrap_or(usize::MAX))
    }
}

impl std::fmt::Display for Point {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "({},{})", self.value.0, self.value.1)
    }
}

impl Hazard {
    pub fn read(record: &Record<'_>, errors: &mut Vec<Finding>) -> Self {
        let kind = record.choice("type", HazardKind::ALL);
        if let Some(kind) = kind {
            check_placement(kind, record, errors);
        }
        let cell = record.get("x").zip(record.get("y")).and_then(|(x, y)| Point::of(x, y));
        let path = record.items("path").iter().filter_map(Point::read).collect();
        Self { kind, station: record.get("station").and_then(Value::name), cell, path }
    }

    pub fn points(&self) -> impl Iterator<Item = &Point> {
        self.cell.iter().chain(&self.path)
    }
}

fn check_placement(kind: HazardKind, record: &Record<'_>, errors: &mut Vec<Finding>) {
    let has = |key| record.given(key).is_some();
    let mut report = |key: &str, message: String| {
        errors.extend(record.entry(key).map(|entry| {
            let range = if matches!(key, "type" | "intensity") { entry.value.range } else { entry.key.range };
            Finding::new(&SCHEMA, range, message)
        }));
    };
    let name = kind.name();
    let forbidden: &[&str] = match kind {
        HazardKind::Fire | HazardKind::Spill => &["path", "period_s"],
        HazardKind::MovingObstacle => &["station", "x", "y"],
        HazardKind::Rush => &["station", "x", "y", "path", "period_s"],
    };
    for &key in forbidden.iter().filter(|&&key| has(key)) {
        report(key, format!("a `{name}` takes no `{key}`; remove it"));
    }
    match kind {
        HazardKind::Fire | HazardKind::Spill => match (has("station"), has("x"), has("y")) {
            (true, false, false) | (false, true, true) => {}
            (false, false, false) => report("type", format!("a `{name}` needs a place: a `station`, or `x` and `y`")),
            (true, ..) => report("station", format!("a `{name}` takes a `station` or `x` and `y`, not both")),
            (false, true, false) => report("x", "`x` needs a `y`".to_owned()),
            (false, false, true) => report("y", "`y` needs an `x`".to_owned()),
        },
        HazardKind::MovingObstacle => {
            for key in ["path", "period_s"].into_iter().filter(|key| !has(key)) {
                report("type", format!("a `{name}` needs `{key}`"));
            }
        }
        HazardKind::Rush
            if record.number("intensity").is_some_and(|intensity| !LowerBound::AboveZero.admits(intensity)) =>
        {
            report("intensity", "the `intensity` of a `rush` must be above 0".to_owned());
        }
        HazardKind::Rush => {}
    }
}
