//! Reads tensors from a safetensors file.

use serde::Deserialize;
use std::collections::HashMap;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};

const HEADER_LIMIT: u64 = 1 << 24;

#[derive(Deserialize)]
struct Place {
    #[serde(default)]
    dtype: String,
    #[serde(default)]
    shape: Vec<usize>,
    #[serde(default)]
    data_offsets: [u64; 2],
}

pub struct Weights {
    file: File,
    start: u64,
    places: HashMap<String, Place>,
}

/// A matrix in bytes, with a scale for each row.
pub struct Table {
    pub bytes: Vec<i8>,
    pub scales: Vec<f32>,
}

impl Weights {
    pub fn open(path: &str) -> Result<Weights, String> {
        let mut file = File::open(path).map_err(|error| error.to_string())?;
        let mut length = [0; 8];
        file.read_exact(&mut length).map_err(|error| error.to_string())?;
        let length = u64::from_le_bytes(length).min(HEADER_LIMIT);
        let places: HashMap<String, Place> = serde_json::from_reader(std::io::BufReader::new((&file).take(length)))
            .map_err(|error| format!("it is not a safetensors file ({error})"))?;
        let places = places.into_iter().map(|(name, place)| (name.trim_start_matches("bert.").to_owned(), place));
        Ok(Weights { file, start: 8 + length, places: places.collect() })
    }

    fn read<T: bytemuck::Pod>(&self, name: &str, dtype: &str, shape: &[usize]) -> Result<Vec<T>, String> {
        let place = self.places.get(name).ok_or_else(|| format!("it has no tensor {name}"))?;
        if place.dtype != dtype || place.shape != shape {
            return Err(format!("{name} is {} {:?}, and not {dtype} {shape:?}", place.dtype, place.shape));
        }
        let mut values = vec![T::zeroed(); shape.iter().product()];
        let mut file = &self.file;
        file.seek(SeekFrom::Start(self.start.saturating_add(place.data_offsets[0])))
            .and_then(|_| file.read_exact(bytemuck::cast_slice_mut(&mut values)))
            .map_err(|error| format!("cannot read {name}: {error}"))?;
        Ok(values)
    }

    pub fn vector(&self, name: &str, length: usize) -> Result<Vec<f32>, String> {
        self.read(name, "F32", &[length])
    }

    /// The built-in model's matrices are already in bytes, each with a tensor of scales beside it.
    fn is_rounded(&self, name: &str) -> bool {
        self.places.contains_key(&format!("{name}.scale"))
    }

    pub fn matrix(&self, name: &str, rows: usize, columns: usize) -> Result<Vec<f32>, String> {
        if !self.is_rounded(name) {
            return self.read(name, "F32", &[rows, columns]);
        }
        let Table { bytes, scales } = self.table(name, rows, columns)?;
        let mut values = Vec::with_capacity(bytes.len());
        for (row, scale) in bytes.chunks_exact(columns).zip(scales) {
            values.extend(row.iter().map(|&byte| f32::from(byte) * scale));
        }
        Ok(values)
    }

    pub fn table(&self, name: &str, rows: usize, columns: usize) -> Result<Table, String> {
        if self.is_rounded(name) {
            let scales = self.vector(&format!("{name}.scale"), rows)?;
            return Ok(Table { bytes: self.read(name, "I8", &[rows, columns])?, scales });
        }
        let values = self.matrix(name, rows, columns)?;
        let mut bytes = vec![0; values.len()];
        let pairs = values.chunks_exact(columns).zip(bytes.chunks_exact_mut(columns));
        let scales = pairs.map(|(row, bytes)| crate::math::to_bytes(row, bytes)).collect();
        Ok(Table { bytes, scales })
    }
}
