//! One binary serves every processor, so the widest instructions are chosen as it runs.

#[derive(Clone, Copy, Debug, PartialEq)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Vnni,
}

/// A set of instructions that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub struct Cpu(Level);

impl Cpu {
    /// Slowest first.
    pub fn available() -> Vec<Cpu> {
        let mut levels = vec![Cpu(Level::Portable)];
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") {
            levels.push(Cpu(Level::Avx2));
            if is_x86_feature_detected!("avx512vnni")
                && is_x86_feature_detected!("avx512bw")
                && is_x86_feature_detected!("avx512vl")
            {
                levels.push(Cpu(Level::Vnni));
            }
        }
        levels
    }

    pub fn best() -> Cpu {
        Cpu::available().pop().unwrap_or(Cpu(Level::Portable))
    }

    #[cfg(target_arch = "x86_64")]
    pub fn has_avx2(self) -> bool {
        self.0 != Level::Portable
    }

    #[cfg(target_arch = "x86_64")]
    pub fn has_vnni(self) -> bool {
        self.0 == Level::Vnni
    }

    /// Compiles `work` once for each level. Only what is inlined into it gains the wider registers.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,fma")]
        fn avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx512vnni,avx512bw,avx512vl")]
        fn vnni<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: a `Cpu` is only made for instructions that were detected.
        match self.0 {
            Level::Portable => work(),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { avx2(work) },
            #[cfg(target_arch = "x86_64")]
            Level::Vnni => unsafe { vnni(work) },
        }
    }
}
