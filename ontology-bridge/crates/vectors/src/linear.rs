//! A dense layer whose weights and inputs are rounded to bytes: each output and each token has its own scale.

use crate::cpu::Cpu;
use crate::math::{fold, larger, round, smaller, to_bytes};
use crate::tile::{self, COLUMNS, ROWS, Step};

pub struct Linear {
    inputs: usize,
    /// One panel of `inputs / 4` steps for each `COLUMNS` outputs.
    panels: Vec<Step>,
    scales: Vec<f32>,
    /// The sum of each output's weights, which multiplies the offset of the input's bytes.
    totals: Vec<f32>,
    biases: Vec<f32>,
}

/// Rows of floats, each as `low + step * byte`, padded to whole tiles.
#[derive(Default)]
pub struct Rounded {
    bytes: Vec<u8>,
    ranges: Vec<(f32, f32)>,
}

impl Rounded {
    #[inline(always)]
    fn set(&mut self, values: &[f32], width: usize) {
        self.bytes.resize((values.len() / width).next_multiple_of(ROWS) * width, 0);
        self.ranges.clear();
        for (row, bytes) in values.chunks_exact(width).zip(self.bytes.chunks_exact_mut(width)) {
            let low = fold(row, f32::MAX, |x| x, smaller);
            let step = larger(fold(row, f32::MIN, |x| x, larger) - low, 1e-20) / 255.0;
            let per_unit = 1.0 / step;
            for (byte, value) in bytes.iter_mut().zip(row) {
                *byte = round((value - low) * per_unit) as u8;
            }
            self.ranges.push((low, step));
        }
    }
}

impl Linear {
    /// `weights` has a row for each output. Both sizes are multiples of `COLUMNS`.
    pub fn new(weights: &[f32], biases: Vec<f32>) -> Linear {
        let inputs = weights.len() / biases.len();
        let mut panels = vec![Step([[0; 4]; COLUMNS]); weights.len() / 4 / COLUMNS];
        let (mut scales, mut totals) = (Vec::new(), Vec::new());
        let mut bytes = vec![0; inputs];
        for (output, row) in weights.chunks_exact(inputs).enumerate() {
            let scale = to_bytes(row, &mut bytes);
            scales.push(scale);
            totals.push(scale * bytes.iter().map(|&byte| i32::from(byte)).sum::<i32>() as f32);
            for (step, four) in panels[output / COLUMNS * inputs / 4..].iter_mut().zip(bytes.as_chunks::<4>().0) {
                step.0[output % COLUMNS] = *four;
            }
        }
        Linear { inputs, panels, scales, totals, biases }
    }

    /// Calls `store` with the place of each output and its value.
    #[inline(always)]
    pub fn apply(
        &self,
        cpu: Cpu,
        input: &[f32],
        rounded: &mut Rounded,
        output: &mut [f32],
        store: impl Fn(&mut f32, f32),
    ) {
        rounded.set(input, self.inputs);
        let width = self.biases.len();
        let mut sums = [[0; COLUMNS]; ROWS];
        for (number, panel) in self.panels.chunks_exact(self.inputs / 4).enumerate() {
            let first = number * COLUMNS;
            let [scales, totals, biases] =
                [&self.scales, &self.totals, &self.biases].map(|all| &all[first..][..COLUMNS]);
            let tiles = rounded.bytes.chunks_exact(ROWS * self.inputs).zip(rounded.ranges.chunks(ROWS));
            for ((bytes, ranges), rows) in tiles.zip(output.chunks_mut(ROWS * width)) {
                tile::multiply(cpu, bytes.as_chunks().0, panel, &mut sums);
                for ((sums, &(low, step)), row) in sums.iter().zip(ranges).zip(rows.chunks_exact_mut(width)) {
                    let row = &mut row[first..][..COLUMNS];
                    for at in 0..COLUMNS {
                        store(&mut row[at], sums[at] as f32 * step * scales[at] + low * totals[at] + biases[at]);
                    }
                }
            }
        }
    }
}
