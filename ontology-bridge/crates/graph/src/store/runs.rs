use super::Array;
use crate::{ANY, Id};

/// For each term, a sorted run of entries that start with a property and the term at the edge's other end.
#[derive(Clone, Default)]
pub struct Runs<const WIDTH: usize> {
    pub starts: Array<u32>,
    pub entries: Array<[u32; WIDTH]>,
}

impl<const WIDTH: usize> Runs<WIDTH> {
    /// A counting sort. Of entries for one edge, the least stays.
    pub fn build<I: Iterator<Item = (Id, [u32; WIDTH])>>(terms: usize, entries: impl Fn() -> I) -> Self {
        let mut starts = vec![0u32; terms + 1];
        entries().for_each(|(key, _)| starts[key as usize + 1] += 1);
        (0..terms).for_each(|key| starts[key + 1] += starts[key]);
        let mut sorted = vec![[0; WIDTH]; starts[terms] as usize];
        for (key, entry) in entries() {
            sorted[starts[key as usize] as usize] = entry;
            starts[key as usize] += 1;
        }
        let (mut read, mut kept) = (0, 0);
        for start in &mut starts[..terms] {
            let (first, end) = (kept, *start as usize);
            *start = first as u32;
            sorted[read..end].sort_unstable();
            for position in read..end {
                if kept == first || sorted[kept - 1][..2] != sorted[position][..2] {
                    sorted[kept] = sorted[position];
                    kept += 1;
                }
            }
            read = end;
        }
        starts[terms] = kept as u32;
        sorted.truncate(kept);
        Self { starts: starts.into(), entries: sorted.into() }
    }

    pub fn keys(&self) -> usize {
        self.starts.len().saturating_sub(1)
    }

    #[inline]
    pub fn of(&self, key: Id) -> &[[u32; WIDTH]] {
        match self.starts.get(key as usize..key as usize + 2) {
            Some(&[start, end]) => &self.entries[start as usize..end as usize],
            _ => &[],
        }
    }

    /// The key's run from the first entry of this property on.
    #[inline]
    pub fn starting_at(&self, key: Id, property: Id) -> &[[u32; WIDTH]] {
        let run = self.of(key);
        if property == ANY { run } else { &run[run.partition_point(|entry| entry[0] < property)..] }
    }

    /// Merges sorted new entries in from the back, so that no second copy of the index is needed.
    pub fn insert(
        &mut self,
        terms: usize,
        added: impl DoubleEndedIterator<Item = (Id, [u32; WIDTH])> + ExactSizeIterator,
    ) {
        let (starts, entries) = (self.starts.to_mut(), self.entries.to_mut());
        let mut unmoved = entries.len();
        starts.resize(terms + 1, unmoved as u32);
        entries.reserve_exact(added.len());
        entries.resize(unmoved + added.len(), [0; WIDTH]);
        let mut unshifted = terms;
        for (before, (key, entry)) in added.enumerate().rev() {
            let key = key as usize;
            let end = if key < unshifted { starts[key + 1] as usize } else { unmoved };
            let start = starts[key] as usize;
            let place = start + entries[start..end].partition_point(|old| *old < entry);
            entries.copy_within(place..unmoved, place + before + 1);
            entries[place + before] = entry;
            starts[key + 1..=unshifted].iter_mut().for_each(|start| *start += before as u32 + 1);
            (unmoved, unshifted) = (place, key);
        }
    }

    pub fn retain(&mut self, mut keep: impl FnMut(Id, &mut [u32; WIDTH]) -> bool) {
        let keys = self.keys();
        let (starts, entries) = (self.starts.to_mut(), self.entries.to_mut());
        let mut kept = 0;
        for key in 0..keys {
            let run = starts[key] as usize..starts[key + 1] as usize;
            starts[key] = kept as u32;
            for position in run {
                let mut entry = entries[position];
                if keep(key as Id, &mut entry) {
                    entries[kept] = entry;
                    kept += 1;
                }
            }
        }
        starts[keys] = kept as u32;
        entries.truncate(kept);
    }
}
