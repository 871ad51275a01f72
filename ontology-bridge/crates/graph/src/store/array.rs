use std::fs::File;
use std::io::{self, Write};
use std::ops::Deref;
use std::sync::Arc;

use bytemuck::Pod;
use memmap2::Mmap;

const ALIGNMENT: usize = 8;

/// A slice that is either owned or part of a mapped file. It is copied on the first write.
#[derive(Clone)]
pub struct Array<T: 'static>(Place<T>);

#[derive(Clone)]
enum Place<T: 'static> {
    Owned(Vec<T>),
    Mapped { items: &'static [T], _map: Arc<Mmap> },
}

impl<T> Default for Array<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T> From<Vec<T>> for Array<T> {
    fn from(items: Vec<T>) -> Self {
        Self(Place::Owned(items))
    }
}

impl<T> Deref for Array<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match &self.0 {
            Place::Owned(items) => items,
            Place::Mapped { items, .. } => items,
        }
    }
}

impl<T: Clone> Array<T> {
    #[inline]
    pub fn to_mut(&mut self) -> &mut Vec<T> {
        if let Place::Mapped { items, .. } = self.0 {
            *self = items.to_vec().into();
        }
        match &mut self.0 {
            Place::Owned(items) => items,
            Place::Mapped { .. } => unreachable!("it was just copied"),
        }
    }
}

/// Writes arrays one after another, each as its length in bytes and its padded contents.
pub struct SectionWriter<W>(pub W);

impl<W: Write> SectionWriter<W> {
    pub fn put<T: Pod>(&mut self, items: &[T]) -> io::Result<()> {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        self.0.write_all(&(bytes.len() as u64).to_le_bytes())?;
        self.0.write_all(bytes)?;
        self.0.write_all(&[0; ALIGNMENT][..bytes.len().next_multiple_of(ALIGNMENT) - bytes.len()])
    }
}

pub struct SectionReader {
    map: Arc<Mmap>,
    position: usize,
}

impl SectionReader {
    pub fn open(file: &File) -> io::Result<Self> {
        // SAFETY: cache files are put in place by renaming, and never written again.
        Ok(Self { map: Arc::new(unsafe { Mmap::map(file)? }), position: 0 })
    }

    /// None if the file is cut short or is not one of ours.
    pub fn take<T: Pod>(&mut self) -> Option<Array<T>> {
        let (length, rest) = self.map.get(self.position..)?.split_first_chunk()?;
        let length = usize::try_from(u64::from_le_bytes(*length)).ok()?;
        let items: &[T] = bytemuck::try_cast_slice(rest.get(..length)?).ok()?;
        self.position += size_of::<u64>() + length.next_multiple_of(ALIGNMENT);
        // SAFETY: the array keeps the map alive, and lends the slice for no longer than it lives itself.
        let items = unsafe { std::slice::from_raw_parts(items.as_ptr(), items.len()) };
        Some(Array(Place::Mapped { items, _map: self.map.clone() }))
    }
}
