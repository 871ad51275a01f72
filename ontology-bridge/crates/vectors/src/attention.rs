//! Self-attention over the tokens of one text.

use crate::math::{LANES, exp, fold, keep_lanes, larger, sum};

#[derive(Default)]
pub struct Attention {
    /// One head's keys: for each group of `LANES` tokens, a row for each dimension.
    keys: Vec<[f32; LANES]>,
    shares: Vec<f32>,
}

/// The sum of each factor times its row, where rows lie `stride` apart.
#[inline(always)]
fn weighted_sum(factors: &[f32], rows: &[[f32; LANES]], stride: usize) -> [f32; LANES] {
    let mut total = [0.0; LANES];
    for (at, factor) in factors.iter().enumerate() {
        let row = rows[at * stride];
        for lane in 0..LANES {
            total[lane] += factor * row[lane];
        }
    }
    total
}

impl Attention {
    /// Each row of `projected` is a token's query, key and value, `width` floats apiece.
    #[inline(always)]
    pub fn apply(&mut self, projected: &[f32], width: usize, heads: usize, output: &mut [f32]) {
        let size = width / heads;
        let tokens = output.len() / width;
        let scale = 1.0 / (size as f32).sqrt();
        let lanes = projected.as_chunks::<LANES>().0;
        self.keys.resize(tokens.div_ceil(LANES) * size, [0.0; LANES]);
        self.shares.resize(tokens.next_multiple_of(LANES), 0.0);
        for head in (0..width).step_by(size) {
            for (token, row) in projected.chunks_exact(3 * width).enumerate() {
                for (keys, key) in self.keys[token / LANES * size..].iter_mut().zip(&row[width + head..][..size]) {
                    keys[token % LANES] = key * scale;
                }
            }
            for (row, output) in projected.chunks_exact(3 * width).zip(output.chunks_exact_mut(width)) {
                for (shares, keys) in self.shares.as_chunks_mut().0.iter_mut().zip(self.keys.chunks_exact(size)) {
                    *shares = weighted_sum(&row[head..][..size], keys, 1);
                }
                self.shares[tokens..].fill(-1e30);
                let top = fold(&self.shares, f32::MIN, |x| x, larger);
                for shares in self.shares.as_chunks_mut::<LANES>().0 {
                    keep_lanes();
                    for share in shares {
                        *share = exp(*share - top);
                    }
                }
                let per_share = 1.0 / sum(&self.shares, |x| x);
                for (part, output) in output[head..][..size].as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
                    let first = (2 * width + head) / LANES + part;
                    *output = weighted_sum(&self.shares[..tokens], &lanes[first..], 3 * width / LANES);
                    keep_lanes();
                    output.iter_mut().for_each(|value| *value *= per_share);
                }
            }
        }
    }
}
