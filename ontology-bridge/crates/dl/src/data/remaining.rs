//! Which values a conjunction of ranges leaves. Membership changes only at a range's bound, so a few points near
//! each bound stand for all the rest.

use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::calendar::ZONE_SPREAD;
use super::value::{Family, Literal, Value, whole};
use super::{Range, text};

/// A point of a textual or zoned family holds at least this many values.
const CROWD: usize = 50;

#[derive(Default)]
pub struct Constraints<'a> {
    /// A range, and whether the value is in it.
    pub ranges: Vec<(&'a Range, bool)>,
    pub excluded: Vec<&'a Literal>,
}

pub enum Remaining {
    /// No value outside this list remains.
    Few(Vec<Literal>),
    Enough,
    Unsure,
}

impl Constraints<'_> {
    /// None when it cannot be decided.
    pub fn admit(&self, value: &Value) -> Option<bool> {
        let opaque = |value: &Value| value.family == Family::Opaque;
        let ranges = self.ranges.iter().map(|(range, inside)| range.contains(value).map(|found| found == *inside));
        let others = self.excluded.iter().map(|other| match other.value == *value {
            true => Some(false),
            false => (!opaque(value) && !opaque(&other.value)).then_some(true),
        });
        let verdicts: Vec<_> = ranges.chain(others).collect();
        if verdicts.contains(&Some(false)) { Some(false) } else { verdicts.iter().all(Option::is_some).then_some(true) }
    }

    pub fn families(&self) -> impl Iterator<Item = Family> {
        self.ranges.iter().filter(|(_, inside)| *inside).map(|(range, _)| range.family)
    }

    /// Lists the values if there are fewer than `wanted`.
    pub fn remaining(&self, wanted: usize) -> Remaining {
        use Family::*;
        let tested = self.ranges.iter().any(|(range, _)| range.test.is_some());
        let lone = self.ranges.len() == 1 && self.excluded.is_empty();
        let Some(family) = self.families().find(|family| *family != Opaque) else {
            return if lone || self.families().next().is_none() { Remaining::Enough } else { Remaining::Unsure };
        };
        if lone && !tested && self.ranges[0].0.bounds.is_empty() {
            return Remaining::Enough;
        }
        let enough = |sure: bool| if sure && !tested { Remaining::Enough } else { Remaining::Unsure };
        let open = |position: &BigRational, rank| self.leaves_open(&Value::at(family, position.clone(), rank));
        let cuts = self.cuts(family);
        let between: Vec<_> = cuts.windows(2).map(|pair| (&pair[0] + &pair[1]) / whole(2)).collect();
        let mut points = Vec::new();
        match family {
            Number if between.iter().any(|position| (1..=3).any(|rank| open(position, rank))) => return enough(true),
            Number | Float | Double | Boolean => {
                points.extend(cuts.iter().filter(|cut| !cut.is_integer()).cloned().map(Value::number));
                let near = integers_near(&cuts, wanted + self.excluded.len());
                points.extend(near.into_iter().map(|position| Value::at(family, position, 0)));
            }
            Instant | Date | Year => {
                let open_at = |position| open(position, 0) || open(position, 1);
                if between.iter().any(open_at) {
                    return enough(family == Instant || open_at(&between[0]) || open_at(&between[between.len() - 1]));
                }
                if cuts.iter().any(open_at) {
                    return enough(family == Instant && wanted <= CROWD && cuts.iter().any(|cut| open(cut, 0)));
                }
            }
            _ => {
                let crowded = |length: &&BigRational| {
                    length.is_positive() && (0..=text::TAGGED).any(|rank| open(length, rank))
                        || length.is_zero() && open(length, text::TAGGED)
                };
                if let Some(longest) = integers_near(&cuts, 2).iter().rfind(crowded) {
                    return enough(wanted + self.excluded.len() <= 2 || *longest > whole(2));
                }
                points.push(Value::at(family, whole(0), if family == Text { text::RANK_OF_EMPTY } else { 0 }));
            }
        }
        let literals = points.into_iter().filter(|point| self.leaves_open(point)).map(Literal::of);
        let few: Vec<_> = literals.filter(|literal| self.admit(&literal.value) != Some(false)).take(wanted).collect();
        if few.len() < wanted { Remaining::Few(few) } else { enough(true) }
    }

    /// A test can only narrow a range, so being outside a tested range rules nothing out.
    fn leaves_open(&self, point: &Value) -> bool {
        self.ranges.iter().all(|(range, inside)| match inside {
            true => range.family == Family::Opaque || range.spans(point),
            false => range.test.is_some() || !range.spans(point),
        })
    }

    /// Sorted, with one more beyond each end.
    fn cuts(&self, family: Family) -> Vec<BigRational> {
        let spreads: &[i64] = if matches!(family, Family::Instant | Family::Date | Family::Year) {
            &[-ZONE_SPREAD, 0, ZONE_SPREAD]
        } else {
            &[0]
        };
        let bounds =
            self.ranges.iter().filter(|(range, _)| range.family == family).flat_map(|(range, _)| &range.bounds);
        let mut cuts: Vec<_> =
            bounds.flat_map(|bound| spreads.iter().map(|&spread| &bound.position + whole(spread))).collect();
        cuts.push(whole(0));
        cuts.sort();
        cuts.dedup();
        cuts.insert(0, &cuts[0] - whole(1));
        cuts.push(&cuts[cuts.len() - 1] + whole(1));
        cuts
    }
}

fn integers_near(cuts: &[BigRational], distance: usize) -> Vec<BigRational> {
    let distance = distance as i64 + 1;
    let floors = cuts.iter().map(|cut| cut.floor().to_integer());
    let mut near: Vec<_> = floors.flat_map(|floor| (-distance..=distance).map(move |step| &floor + step)).collect();
    near.sort();
    near.dedup();
    near.into_iter().map(whole).collect()
}
