//! Self-attention over the tokens of one text.

use crate::math::{LANES, exp, fold, larger, sum};

#[derive(Default)]
pub struct Attention {
    /// One head's keys: for each group of `LANES` tokens, a row for each dimension.
    keys: Vec<[f32; LANES]>,
    shares: Vec<f32>,
}

/// The sum of each factor times its row, in four chains so that the additions overlap.
#[inline(always)]
fn weighted_sum<'a>(factors: &[f32], row: impl Fn(usize) -> &'a [f32; LANES]) -> [f32; LANES] {
    let mut chains = [[0.0; LANES]; 4];
    let (fours, rest) = factors.as_chunks::<4>();
    let add = |chain: &mut [f32; LANES], factor: f32, at: usize| {
        let row = row(at);
        *chain = std::array::from_fn(|lane| chain[lane] + factor * row[lane]);
    };
    for (group, four) in fours.iter().enumerate() {
        for (at, chain) in chains.iter_mut().enumerate() {
            add(chain, four[at], group * 4 + at);
        }
    }
    for (at, &factor) in rest.iter().enumerate() {
        add(&mut chains[0], factor, fours.len() * 4 + at);
    }
    std::array::from_fn(|lane| chains[0][lane] + chains[1][lane] + (chains[2][lane] + chains[3][lane]))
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
                    *shares = weighted_sum(&row[head..][..size], |at| &keys[at]);
                }
                self.shares[tokens..].fill(-1e30);
                let top = fold(&self.shares, f32::MIN, |x| x, larger);
                for shares in self.shares.as_chunks_mut::<LANES>().0 {
                    *shares = std::array::from_fn(|lane| exp(shares[lane] - top));
                }
                let per_share = 1.0 / sum(&self.shares, |x| x);
                for (part, output) in output[head..][..size].as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
                    let first = (2 * width + head) / LANES + part;
                    let mixed = weighted_sum(&self.shares[..tokens], |token| &lanes[token * 3 * width / LANES + first]);
                    *output = std::array::from_fn(|lane| mixed[lane] * per_share);
                }
            }
        }
    }
}
