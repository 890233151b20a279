//! Which levels belong together, and in what order. A change to one touches only its neighbours, however many there are.

use std::collections::{BTreeSet, HashMap};
use std::ops::Bound::{Excluded, Unbounded};
use std::path::PathBuf;

#[derive(Default)]
pub struct Campaigns(HashMap<CampaignKey, Campaign>);

/// A game's name, and the book or folder that holds its levels together.
pub type CampaignKey = (&'static str, PathBuf);

#[derive(Default)]
struct Campaign {
    by_id: BTreeSet<(String, PathBuf)>,
    by_order: BTreeSet<(i64, String, PathBuf)>,
}

/// A level's place in a campaign.
#[derive(Clone)]
pub struct Seat {
    pub campaign: CampaignKey,
    pub order: Option<i64>,
    pub id: String,
    pub path: PathBuf,
}

/// How far back a rule may look.
const NEIGHBOURS: usize = 2;
/// Past this many, more files with the same id tell a reader nothing new.
const MOST_TWINS: usize = 4;

impl Campaigns {
    /// Returns the other files whose findings may change.
    pub fn insert(&mut self, seat: &Seat) -> Vec<PathBuf> {
        let campaign = self.0.entry(seat.campaign.clone()).or_default();
        campaign.by_id.insert((seat.id.clone(), seat.path.clone()));
        campaign.by_order.extend(seat.rank());
        campaign.affected_by(seat)
    }

    /// Returns the other files whose findings may change.
    pub fn remove(&mut self, seat: &Seat) -> Vec<PathBuf> {
        let Some(campaign) = self.0.get_mut(&seat.campaign) else { return Vec::new() };
        campaign.by_id.remove(&(seat.id.clone(), seat.path.clone()));
        seat.rank().map(|rank| campaign.by_order.remove(&rank));
        let affected = campaign.affected_by(seat);
        if campaign.by_id.is_empty() {
            self.0.remove(&seat.campaign);
        }
        affected
    }

    /// Some other files with the same id.
    pub fn twins(&self, seat: &Seat) -> impl Iterator<Item = &PathBuf> {
        self.0[&seat.campaign].twins(seat).take(MOST_TWINS)
    }

    /// The last level of the campaign, for a level that has no order yet.
    pub fn last(&self, seat: &Seat) -> Option<&PathBuf> {
        self.0[&seat.campaign].by_order.last().filter(|_| seat.order.is_none()).map(|(.., path)| path)
    }

    /// The levels just before one, the nearest first. Absent if it has no order.
    pub fn before(&self, seat: &Seat) -> Option<impl Iterator<Item = &PathBuf>> {
        Some(self.0[&seat.campaign].by_order.range(..seat.rank()?).rev().take(NEIGHBOURS).map(|(.., path)| path))
    }
}

impl Campaign {
    fn twins(&self, seat: &Seat) -> impl Iterator<Item = &PathBuf> {
        let same_id = self.by_id.range((seat.id.clone(), PathBuf::new())..).take_while(|(id, _)| *id == seat.id);
        same_id.map(|(_, path)| path).filter(|&path| *path != seat.path)
    }

    fn affected_by(&self, seat: &Seat) -> Vec<PathBuf> {
        let after =
            seat.rank().into_iter().flat_map(|rank| self.by_order.range((Excluded(rank), Unbounded)).take(NEIGHBOURS));
        // A twin that sorts after those that are shown changes nobody's message.
        let is_shown = self.twins(seat).take(MOST_TWINS + 1).filter(|&twin| *twin < seat.path).count() <= MOST_TWINS;
        after.map(|(.., path)| path).chain(self.twins(seat).take_while(|_| is_shown)).cloned().collect()
    }
}

impl Seat {
    pub fn rank(&self) -> Option<(i64, String, PathBuf)> {
        Some((self.order?, self.id.clone(), self.path.clone()))
    }
}
