//! Loops over floats, written so that the compiler turns them into vector instructions.

pub const LANES: usize = 16;

/// Adding this rounds a float below 2^22 to a whole number, which is left in the low bits.
const ROUNDER: f32 = 12_582_912.0;

#[inline(always)]
pub fn round(value: f32) -> i32 {
    (value + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32
}

/// Put in a loop over groups of lanes, it stops the compiler from vectorising across the groups, with slow gathers.
#[inline(always)]
pub fn keep_lanes() {
    std::hint::black_box(());
}

/// Folds each lane by itself, since a single running total would forbid reordering. `values` fills whole lanes.
#[inline(always)]
pub fn fold(values: &[f32], start: f32, map: impl Fn(f32) -> f32, join: impl Fn(f32, f32) -> f32) -> f32 {
    let mut lanes = [start; LANES];
    for chunk in values.as_chunks::<LANES>().0 {
        for lane in 0..LANES {
            lanes[lane] = join(lanes[lane], map(chunk[lane]));
        }
    }
    // Opaque, or the final steps are merged into the loop above and narrow it.
    lanes = std::hint::black_box(lanes);
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            lanes[lane] = join(lanes[lane], lanes[lane + half]);
        }
    }
    lanes[0]
}

#[inline(always)]
pub fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub fn sum(values: &[f32], map: impl Fn(f32) -> f32) -> f32 {
    fold(values, 0.0, map, |a, b| a + b)
}

/// Within 1 part in 10,000, which is far below the rounding of 8-bit weights.
#[inline(always)]
pub fn exp(value: f32) -> f32 {
    let exponent = smaller(larger(value, -60.0), 60.0) * std::f32::consts::LOG2_E;
    let whole = round(exponent);
    let rest = (exponent - whole as f32) * std::f32::consts::LN_2;
    let series = 1.0 + rest * (1.0 + rest * (0.5 + rest * (1.0 / 6.0 + rest * (1.0 / 24.0))));
    series * f32::from_bits(((whole + 127) as u32) << 23)
}

/// The tanh form of GELU, as a logistic function.
#[inline(always)]
pub fn gelu(x: f32) -> f32 {
    x / (1.0 + exp(-x * (1.595_769 + 0.071_354_8 * x * x)))
}

/// Scales to the full range of a byte, and returns what one step stands for.
pub fn to_bytes(values: &[f32], bytes: &mut [i8]) -> f32 {
    let step = larger(fold(values, 0.0, f32::abs, larger), f32::MIN_POSITIVE * 127.0) / 127.0;
    for (byte, value) in bytes.iter_mut().zip(values) {
        *byte = round(value / step) as i8;
    }
    step
}

#[inline(always)]
pub fn dot(a: &[i8], b: &[i8]) -> i32 {
    a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exp_is_close_over_its_range() {
        for step in -5000..5000 {
            let x = step as f32 / 100.0;
            assert!((exp(x) / x.exp() - 1.0).abs() < 1e-4, "at {x}");
        }
    }
}
