use crate::Triple;

/// Where a triple came from: a statement's number, or the round that inferred it. A proof is found again on demand by
/// searching earlier rounds only, so no derivation is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark(pub(super) u32);

impl Mark {
    const INFERRED: u32 = 1 << 31;
    /// A schema triple that only sums up others, so that it needs no rules of its own.
    pub const SUMMARY: u32 = 1 << 30;
    /// It joins two others by transitivity, so that it need not start another such join.
    pub const SHORTCUT: u32 = 1 << 29;
    /// Part of a hypothesis.
    pub const ASSUMED: u32 = 1 << 28;

    pub fn stated(statement: u32) -> Self {
        Self(statement)
    }

    pub fn inferred(round: u32, flags: u32) -> Self {
        Self(Self::INFERRED | flags | round)
    }

    pub fn statement(self) -> Option<u32> {
        (self.0 & Self::INFERRED == 0).then_some(self.0)
    }

    pub fn round(self) -> u32 {
        if self.statement().is_some() { 0 } else { self.0 & (Self::ASSUMED - 1) }
    }

    pub fn has(self, flag: u32) -> bool {
        self.statement().is_none() && self.0 & flag != 0
    }
}

pub type Marked = (Triple, Mark);
