//! The inner loop of matrix multiplication in bytes. Every version gives exactly the same sums.

use crate::cpu::Cpu;

pub const ROWS: usize = 6;
pub const COLUMNS: usize = 64;

/// Four consecutive weights of each of `COLUMNS` outputs.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Step(pub [[i8; 4]; COLUMNS]);

pub type Sums = [[i32; COLUMNS]; ROWS];

/// Multiplies `ROWS` rows of inputs, each with four bytes for every step, by a panel of weights.
#[inline(always)]
pub fn multiply(cpu: Cpu, inputs: &[[u8; 4]], panel: &[Step], sums: &mut Sums) {
    assert_eq!(inputs.len(), ROWS * panel.len());
    // SAFETY: the instructions were detected.
    #[cfg(target_arch = "x86_64")]
    if cpu.has_vnni() {
        return unsafe { x86::vnni(inputs, panel, sums) };
    } else if cpu.has_avx2() {
        return unsafe { x86::avx2(inputs, panel, sums) };
    }
    cpu.run(|| portable(inputs, panel, sums))
}

fn portable(inputs: &[[u8; 4]], panel: &[Step], sums: &mut Sums) {
    for (row, sums) in inputs.chunks_exact(panel.len()).zip(sums) {
        *sums = [0; COLUMNS];
        for (input, step) in row.iter().zip(panel) {
            for (sum, weights) in sums.iter_mut().zip(&step.0) {
                *sum += (0..4).map(|at| i32::from(i16::from(input[at]) * i16::from(weights[at]))).sum::<i32>();
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::{COLUMNS, ROWS, Step, Sums};
    use std::arch::x86_64::*;
    use std::mem::transmute;

    #[target_feature(enable = "avx512vnni,avx512bw,avx512vl")]
    pub fn vnni(inputs: &[[u8; 4]], panel: &[Step], sums: &mut Sums) {
        let mut totals = [[_mm512_setzero_si512(); 4]; ROWS];
        for (at, step) in panel.iter().enumerate() {
            // SAFETY: here and below, both types are plain integers of one size.
            let weights: [__m512i; 4] = unsafe { transmute(step.0) };
            for row in 0..ROWS {
                let input = _mm512_set1_epi32(i32::from_le_bytes(inputs[row * panel.len() + at]));
                for part in 0..4 {
                    totals[row][part] = _mm512_dpbusd_epi32(totals[row][part], input, weights[part]);
                }
            }
        }
        *sums = unsafe { transmute::<[[__m512i; 4]; ROWS], Sums>(totals) };
    }

    /// Widens to 16 bits first: AVX2's own product of bytes would saturate.
    #[target_feature(enable = "avx2")]
    pub fn avx2(inputs: &[[u8; 4]], panel: &[Step], sums: &mut Sums) {
        let low_bytes = _mm256_set1_epi16(0xff);
        for first in (0..ROWS).step_by(3) {
            for column in (0..COLUMNS).step_by(16) {
                let mut totals = [[_mm256_setzero_si256(); 2]; 3];
                for (at, step) in panel.iter().enumerate() {
                    let weights: [__m256i; 2] =
                        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&step.0[column..][..16]));
                    let even = weights.map(|part| _mm256_srai_epi16::<8>(_mm256_slli_epi16::<8>(part)));
                    let odd = weights.map(|part| _mm256_srai_epi16::<8>(part));
                    for row in 0..3 {
                        let input = _mm256_set1_epi32(i32::from_le_bytes(inputs[(first + row) * panel.len() + at]));
                        let (low, high) = (_mm256_and_si256(input, low_bytes), _mm256_srli_epi16::<8>(input));
                        for part in 0..2 {
                            let four = _mm256_add_epi32(
                                _mm256_madd_epi16(low, even[part]),
                                _mm256_madd_epi16(high, odd[part]),
                            );
                            totals[row][part] = _mm256_add_epi32(totals[row][part], four);
                        }
                    }
                }
                for row in 0..3 {
                    sums[first + row][column..][..16].copy_from_slice(bytemuck::cast_slice(&totals[row]));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_version_gives_the_plain_sums() {
        let mut state = 7u32;
        let mut byte = || {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (state >> 24) as u8
        };
        let steps = 97;
        let inputs: Vec<[u8; 4]> = (0..ROWS * steps).map(|_| std::array::from_fn(|_| byte())).collect();
        let panel: Vec<Step> =
            (0..steps).map(|_| Step(std::array::from_fn(|_| std::array::from_fn(|_| byte() as i8)))).collect();
        let term = |row: usize, column: usize, at: usize| {
            i32::from(inputs[row * steps + at / 4][at % 4]) * i32::from(panel[at / 4].0[column][at % 4])
        };
        let expected: Sums = std::array::from_fn(|row| {
            std::array::from_fn(|column| (0..steps * 4).map(|at| term(row, column, at)).sum())
        });
        for cpu in Cpu::available() {
            let mut sums = [[1; COLUMNS]; ROWS];
            multiply(cpu, &inputs, &panel, &mut sums);
            assert_eq!(sums, expected, "{cpu:?}");
        }
    }
}
