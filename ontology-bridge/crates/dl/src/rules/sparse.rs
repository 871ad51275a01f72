/// An array over the ids of a large table, which pays only for the entries that are written.
#[derive(Clone)]
pub struct Sparse<T> {
    slots: Vec<u32>,
    /// The first stands for every entry that was never written.
    entries: Vec<T>,
}

impl<T: Default> Default for Sparse<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), entries: vec![T::default()] }
    }
}

impl<T: Default> Sparse<T> {
    pub fn get(&self, id: u32) -> &T {
        &self.entries[self.slots.get(id as usize).map_or(0, |&slot| slot as usize)]
    }

    pub fn get_mut(&mut self, id: u32) -> &mut T {
        let id = id as usize;
        if id >= self.slots.len() {
            self.slots.resize(id + 1, 0);
        }
        if self.slots[id] == 0 {
            self.slots[id] = self.entries.len() as u32;
            self.entries.push(T::default());
        }
        &mut self.entries[self.slots[id] as usize]
    }
}
