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
pub struct CampaignEntry {
    pub campaign: CampaignKey,
    pub order: Option<i64>,
    pub id: String,
    pub path: PathBuf,
}

/// How far back a rule may look.
const NEIGHBOURS: usize = 2;
/// Past this many, more files with the same id tell a reader nothing new.
const MOST_DUPLICATES: usize = 4;

impl Campaigns {
    /// Returns the other files whose findings may change.
    pub fn insert(&mut self, campaign_entry: &CampaignEntry) -> Vec<PathBuf> {
        let campaign = self.0.entry(campaign_entry.campaign.clone()).or_default();
        campaign.by_id.insert((campaign_entry.id.clone(), campaign_entry.path.clone()));
        campaign.by_order.extend(campaign_entry.rank());
        campaign.affected_by(campaign_entry)
    }

    /// Returns the other files whose findings may change.
    pub fn remove(&mut self, campaign_entry: &CampaignEntry) -> Vec<PathBuf> {
        let Some(campaign) = self.0.get_mut(&campaign_entry.campaign) else { return Vec::new() };
        campaign.by_id.remove(&(campaign_entry.id.clone(), campaign_entry.path.clone()));
        campaign_entry.rank().map(|rank| campaign.by_order.remove(&rank));
        let affected = campaign.affected_by(campaign_entry);
        if campaign.by_id.is_empty() {
            self.0.remove(&campaign_entry.campaign);
        }
        affected
    }

    /// Some other files with the same id.
    pub fn duplicates(&self, campaign_entry: &CampaignEntry) -> impl Iterator<Item = &PathBuf> {
        self.0[&campaign_entry.campaign].duplicates(campaign_entry).take(MOST_DUPLICATES)
    }

    /// The last level of the campaign, for a level that has no order yet.
    pub fn last(&self, campaign_entry: &CampaignEntry) -> Option<&PathBuf> {
        self.0[&campaign_entry.campaign]
            .by_order
            .last()
            .filter(|_| campaign_entry.order.is_none())
            .map(|(.., path)| path)
    }

    /// The levels just before one, the nearest first. Absent if it has no order.
    pub fn before(&self, campaign_entry: &CampaignEntry) -> Option<impl Iterator<Item = &PathBuf>> {
        Some(
            self.0[&campaign_entry.campaign]
                .by_order
                .range(..campaign_entry.rank()?)
                .rev()
                .take(NEIGHBOURS)
                .map(|(.., path)| path),
        )
    }
}

impl Campaign {
    fn duplicates(&self, campaign_entry: &CampaignEntry) -> impl Iterator<Item = &PathBuf> {
        let same_id = self
            .by_id
            .range((campaign_entry.id.clone(), PathBuf::new())..)
            .take_while(|(id, _)| *id == campaign_entry.id);
        same_id.map(|(_, path)| path).filter(|&path| *path != campaign_entry.path)
    }

    fn affected_by(&self, campaign_entry: &CampaignEntry) -> Vec<PathBuf> {
        let after = campaign_entry
            .rank()
            .into_iter()
            .flat_map(|rank| self.by_order.range((Excluded(rank), Unbounded)).take(NEIGHBOURS));
        // A twin that sorts after those that are shown changes nobody's message.
        let is_shown = self
            .duplicates(campaign_entry)
            .take(MOST_DUPLICATES + 1)
            .filter(|&duplicate| *duplicate < campaign_entry.path)
            .count()
            <= MOST_DUPLICATES;
        after.map(|(.., path)| path).chain(self.duplicates(campaign_entry).take_while(|_| is_shown)).cloned().collect()
    }
}

impl CampaignEntry {
    pub fn rank(&self) -> Option<(i64, String, PathBuf)> {
        Some((self.order?, self.id.clone(), self.path.clone()))
    }
}
