//! Notices chosen events in play: a rule fires, or an object moves or changes. It is off unless a game asks for it.

use super::Ending;
use super::bitboard_engine::BitboardEngine;
use super::bits::Bits;
use super::boards::Bitboards;
use super::plan::{MovingLayer, Plan, Plane, Rule};
use crate::base::{Object, Pos};
use crate::model::Event;

/// The events that a game looks out for, and what it does about them.
#[derive(Debug, Hash)]
pub struct Watch {
    /// In ascending order.
    events: Vec<Event>,
    pub response: Response,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Response {
    /// Play goes on as usual.
    Record,
    /// An input in which one of them happens loses.
    Forbid,
    /// An input in which one of them happens wins, and the level's own win loses.
    Seek,
}

impl Watch {
    pub fn new(events: impl IntoIterator<Item = Event>, response: Response) -> Self {
        let mut events = Vec::from_iter(events);
        events.sort_unstable();
        Self { events, response }
    }

    pub fn has_rule(&self, number: usize) -> bool {
        self.events.binary_search(&Event::Rule(number)).is_ok()
    }

    /// The watched objects, each with its cell if only the one that starts there is meant.
    pub fn objects(&self) -> impl Iterator<Item = (Object, Option<Pos>)> {
        self.events.iter().filter_map(|&event| match event {
            Event::Rule(_) => None,
            Event::Object(object) => Some((object, None)),
            Event::Piece(pos, object) => Some((object, Some(pos))),
        })
    }
}

/// The watched events of the current input.
#[derive(Clone, Default)]
pub struct Recording<const N: usize> {
    /// The numbers of the rules, in the order in which they first fired.
    pub fired: Vec<usize>,
    pub planes: Vec<WatchedPlane<N>>,
}

/// The plane of a watched object that can change.
#[derive(Clone)]
pub struct WatchedPlane<const N: usize> {
    pub plane: Plane,
    watched: Bits<N>,
    /// The cells that it moved from in this turn. Another like it may have followed, so the board cannot tell.
    vacated: Bits<N>,
    /// The watched cells where it has moved, appeared or vanished.
    pub changed: Bits<N>,
}

impl<const N: usize> Recording<N> {
    pub fn new(plan: &Plan, whole: Bits<N>, height: usize) -> Self {
        let watched_plane = |(object, pos): (Object, Option<Pos>)| {
            Some(WatchedPlane {
                plane: plan.plane_of[object].filter(|&plane| plane < plan.changing)?,
                watched: pos.map_or(whole, |pos| Bits::of(pos.x * height + pos.y)),
                vacated: Bits::EMPTY,
                changed: Bits::EMPTY,
            })
        };
        let objects = plan.watch.iter().flat_map(|watch| watch.objects());
        Self { fired: Vec::new(), planes: objects.filter_map(watched_plane).collect() }
    }

    pub fn clear(&mut self) {
        self.fired.clear();
        self.planes.iter_mut().for_each(|plane| (plane.vacated, plane.changed) = (Bits::EMPTY, Bits::EMPTY));
    }

    /// Whether a watched event has happened in the turns that are over.
    pub fn has_events(&self) -> bool {
        !self.fired.is_empty() || self.planes.iter().any(|plane| !plane.changed.is_empty())
    }

    /// Whether a watched object has moved in the turn that is being played.
    pub fn has_moves(&self) -> bool {
        self.planes.iter().any(|plane| !plane.vacated.is_empty())
    }
}

impl<const N: usize> Bitboards<N> {
    #[inline(always)]
    pub fn note_firing(&mut self, rule: &Rule) {
        if rule.is_watched {
            self.record_firing(rule.source);
        }
    }

    #[cold]
    fn record_firing(&mut self, number: usize) {
        if !self.recording.fired.iter().rev().any(|&known| known == number) {
            self.recording.fired.push(number);
        }
    }

    /// [`Self::resolve`], and notes which watched objects move.
    #[inline(never)]
    pub fn resolve_watched(&mut self, plan: &Plan) -> u32 {
        self.charge_planes(8 * self.recording.planes.len());
        self.recording.planes.iter_mut().for_each(|plane| plane.vacated = Bits::EMPTY);
        self.resolve_by(plan, |boards: &mut Self, layer: &MovingLayer| {
            let moving = boards.planes[layer.motions..][..4].iter().fold(Bits::EMPTY, |all, &cells| all | cells);
            let is_here = |watched: &&mut WatchedPlane<N>| plan.layer_of[watched.plane] == layer.layer;
            for watched in boards.recording.planes.iter_mut().filter(is_here) {
                watched.vacated = boards.planes[watched.plane] & moving & watched.watched;
            }
            let blocked = boards.advance(plan, layer);
            for watched in boards.recording.planes.iter_mut().filter(is_here) {
                watched.vacated = watched.vacated & !blocked;
            }
            blocked
        })
    }

    /// Notes what a turn did to the watched objects, given the planes from before it.
    #[inline(never)]
    pub fn note_changes(&mut self, before: &[Bits<N>]) {
        for WatchedPlane { plane, watched, vacated, changed } in &mut self.recording.planes {
            let (then, now) = (before[*plane], self.planes[*plane]);
            changed.add(*vacated | (((then & !now) | (now & !then)) & *watched));
        }
    }
}

impl<const N: usize> BitboardEngine<N> {
    /// How an input ends for a watch, given how it ends in the game itself.
    #[inline(never)]
    pub fn respond(&self, response: Response, ending: Ending) -> Ending {
        match (response, ending, self.boards.recording.has_events()) {
            (_, Ending::Runaway, _) => ending,
            (Response::Forbid, _, true) | (Response::Seek, Ending::Wins, false) => Ending::Stuck,
            (Response::Seek, _, true) => Ending::Wins,
            _ => ending,
        }
    }

    /// The watched events of the last input. A change to an object is also one to any piece that started there.
    pub fn recorded_events(&self) -> Vec<Event> {
        let Recording { fired, planes } = &self.boards.recording;
        let mut events: Vec<_> = fired.iter().copied().map(Event::Rule).collect();
        for WatchedPlane { plane, changed, .. } in planes.iter().filter(|plane| !plane.changed.is_empty()) {
            let object = self.plan.objects[*plane];
            events.push(Event::Object(object));
            events.extend(changed.cells().map(|cell| Event::Piece(self.boards.pos(cell), object)));
        }
        events
    }
}
