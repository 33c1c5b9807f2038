//! The few vector operations that the kernels need, and the choice among instruction sets.
//!
//! A kernel is written once, over [`Lanes`]. [`Simd::run`] inlines it into a function that has the
//! instruction set enabled, where the compiler also vectorises the kernel's plain loops.

use serde::Serialize;
use std::fmt;
use std::sync::OnceLock;

/// The vector instructions that a search may use. Every set gives the same results.
///
/// The best one that the CPU has is chosen at run time, unless `EXCOVER_SIMD` or
/// [`Solver::instruction_set`](crate::Solver::instruction_set) caps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum InstructionSet {
    /// Whatever the build target guarantees.
    Portable,
    /// AVX2 with BMI2.
    Avx2,
    /// AVX-512 with its vector population count.
    Avx512,
}

impl InstructionSet {
    /// Every set, the weakest first.
    pub const ALL: &[Self] = &[Self::Portable, Self::Avx2, Self::Avx512];

    /// The cap in `EXCOVER_SIMD`, or the text that is no valid cap.
    pub(crate) fn environment_cap() -> Result<Self, String> {
        static CAP: OnceLock<Result<InstructionSet, String>> = OnceLock::new();
        let read = || match std::env::var_os("EXCOVER_SIMD").filter(|text| !text.is_empty()) {
            None => Ok(Self::Avx512),
            Some(text) => (Self::ALL.iter().copied())
                .find(|set| text.eq_ignore_ascii_case(set.to_string()))
                .ok_or_else(|| text.to_string_lossy().into_owned()),
        };
        CAP.get_or_init(read).clone()
    }
}

impl fmt::Display for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        })
    }
}

/// The operations that compilers do not vectorise well by themselves.
pub(super) trait Lanes: Copy {
    /// Bit `n` tells whether `values[n] <= limit`.
    fn at_most(self, values: &[i16; 32], limit: i16) -> u32;

    /// Bit `n` tells whether `words[n] != 0`.
    fn nonzero(self, words: [u64; 4]) -> u32;

    /// The smallest byte and its leftmost position.
    fn lowest<const V: usize>(self, bytes: &[[u8; 32]; V]) -> (u8, u8);
}

/// Code to be compiled for each instruction set. `run` must be `#[inline(always)]`, and so must
/// everything hot that it calls.
pub(super) trait Kernel {
    type Output;

    fn run(self, lanes: impl Lanes) -> Self::Output;
}

/// An instruction set that this CPU has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Simd(InstructionSet);

impl Simd {
    pub fn best_up_to(cap: InstructionSet) -> Self {
        #[cfg(target_arch = "x86_64")]
        let available = x86::detect();
        #[cfg(not(target_arch = "x86_64"))]
        let available = InstructionSet::Portable;
        Self(cap.min(available))
    }

    pub fn instruction_set(self) -> InstructionSet {
        self.0
    }

    #[inline]
    #[allow(unsafe_code)]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            // SAFETY: only `best_up_to` makes a `Simd`, and never above what `detect` found, which
            // tests for every feature that the function enables.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => unsafe { x86::run_avx512(kernel) },
            // SAFETY: as above; `detect` reports AVX-512 only together with the AVX2 features.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => unsafe { x86::run_avx2(kernel) },
            _ => run_portable(kernel),
        }
    }
}

#[inline(never)]
fn run_portable<K: Kernel>(kernel: K) -> K::Output {
    kernel.run(Portable)
}

#[derive(Clone, Copy)]
struct Portable;

impl Lanes for Portable {
    #[inline(always)]
    fn at_most(self, values: &[i16; 32], limit: i16) -> u32 {
        let flags: [[u8; 8]; 4] = bytemuck::cast(values.map(|value| u8::from(value <= limit)));
        // The product gathers the low bits of eight bytes in the top byte.
        let gather =
            |bytes| (u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        u32::from_le_bytes(flags.map(gather))
    }

    #[inline(always)]
    fn nonzero(self, words: [u64; 4]) -> u32 {
        (0..4).map(|n| u32::from(words[n] != 0) << n).sum()
    }

    #[inline(always)]
    fn lowest<const V: usize>(self, bytes: &[[u8; 32]; V]) -> (u8, u8) {
        let keys =
            bytes.as_flattened().iter().zip(0..).map(|(&byte, at)| i16::from(byte) << 7 | at);
        let key = keys.fold(i16::MAX, i16::min);
        ((key >> 7) as u8, (key & 127) as u8)
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86 {
    use super::{InstructionSet, Kernel, Lanes};
    use bytemuck::cast;
    use std::arch::x86_64::*;

    pub fn detect() -> InstructionSet {
        use std::arch::is_x86_feature_detected as has;
        if !(has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt")) {
            InstructionSet::Portable
        } else if has!("avx512f") && has!("avx512bw") && has!("avx512vl") && has!("avx512vpopcntdq")
        {
            InstructionSet::Avx512
        } else {
            InstructionSet::Avx2
        }
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn run_avx2<K: Kernel>(kernel: K) -> K::Output {
        kernel.run(Avx2(()))
    }

    /// The same source as for AVX2. The compiler adds wide registers, mask registers and the
    /// vector population count.
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512vl,avx512vpopcntdq")]
    pub fn run_avx512<K: Kernel>(kernel: K) -> K::Output {
        kernel.run(Avx2(()))
    }

    /// Proof that the CPU has AVX2: only the two functions above make one.
    #[derive(Clone, Copy)]
    struct Avx2(());

    impl Lanes for Avx2 {
        #[inline(always)]
        fn at_most(self, values: &[i16; 32], limit: i16) -> u32 {
            let [low, high]: [__m256i; 2] = cast(*values);
            // SAFETY: `self` proves that the CPU has AVX2, and no pointer is involved.
            unsafe {
                let limit = _mm256_set1_epi16(limit);
                let above = _mm256_packs_epi16(
                    _mm256_cmpgt_epi16(low, limit),
                    _mm256_cmpgt_epi16(high, limit),
                );
                // Packing interleaves the halves of its inputs.
                !_mm256_movemask_epi8(_mm256_permute4x64_epi64::<0b11_01_10_00>(above)) as u32
            }
        }

        #[inline(always)]
        fn nonzero(self, words: [u64; 4]) -> u32 {
            // SAFETY: `self` proves that the CPU has AVX2, and no pointer is involved.
            unsafe {
                let zero = _mm256_cmpeq_epi64(cast(words), _mm256_setzero_si256());
                _mm256_movemask_pd(_mm256_castsi256_pd(zero)) as u32 ^ 0b1111
            }
        }

        #[inline(always)]
        fn lowest<const V: usize>(self, bytes: &[[u8; 32]; V]) -> (u8, u8) {
            // SAFETY: `self` proves that the CPU has AVX2, and no pointer is involved.
            let key = unsafe {
                let mut keys = _mm256_set1_epi16(-1);
                for (vector, &values) in bytes.iter().enumerate() {
                    let places: [u8; 32] = std::array::from_fn(|lane| (32 * vector + lane) as u8);
                    keys = _mm256_min_epu16(keys, _mm256_unpacklo_epi8(cast(places), cast(values)));
                    keys = _mm256_min_epu16(keys, _mm256_unpackhi_epi8(cast(places), cast(values)));
                }
                let keys = _mm_min_epu16(
                    _mm256_castsi256_si128(keys),
                    _mm256_extracti128_si256::<1>(keys),
                );
                _mm_cvtsi128_si32(_mm_minpos_epu16(keys))
            };
            ((key >> 8) as u8, key as u8)
        }
    }
}
