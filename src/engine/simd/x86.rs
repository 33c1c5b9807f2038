//! The vector operations on AVX2 and AVX-512.
#![allow(unsafe_code)]

use super::{InstructionSet, Kernel, Lanes, Vector};
use bytemuck::cast;
use std::arch::x86_64::*;

pub(super) fn detect() -> InstructionSet {
    use std::arch::is_x86_feature_detected as has;
    if !(has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt")) {
        InstructionSet::Portable
    } else if has!("avx512f") && has!("avx512bw") && has!("avx512vl") && has!("avx512vpopcntdq") {
        InstructionSet::Avx512
    } else {
        InstructionSet::Avx2
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(super) fn run_avx2<K: Kernel>(kernel: K) -> K::Output {
    kernel.run(X86::<false>(()))
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512vl,avx512vpopcntdq")]
pub(super) fn run_avx512<K: Kernel>(kernel: K) -> K::Output {
    kernel.run(X86::<true>(()))
}

/// Proof that the CPU has AVX2, and with `AVX512` that too: only the two functions above make one.
///
/// AVX-512 brings its population count. The compiler adds its mask registers, its three-input logic
/// and its wide registers where they help.
#[derive(Clone, Copy)]
struct X86<const AVX512: bool>(());

impl<const AVX512: bool> Lanes for X86<AVX512> {
    #[inline(always)]
    fn and(self, a: Vector, b: Vector) -> Vector {
        // SAFETY: `self` proves that the CPU has AVX2, and no pointer is involved.
        cast(unsafe { _mm256_and_si256(cast(a), cast(b)) })
    }

    #[inline(always)]
    fn and_not(self, a: Vector, b: Vector) -> Vector {
        // SAFETY: `self` proves that the CPU has AVX2, and no pointer is involved.
        cast(unsafe { _mm256_andnot_si256(cast(b), cast(a)) })
    }

    #[inline(always)]
    fn swap_halves(self, vector: Vector) -> Vector {
        // SAFETY: `self` proves that the CPU has AVX2, and no pointer is involved.
        cast(unsafe { _mm256_permute4x64_epi64::<0b01_00_11_10>(cast(vector)) })
    }

    #[inline(always)]
    fn add(self, a: Vector, b: Vector) -> Vector {
        // SAFETY: `self` proves that the CPU has AVX2, and no pointer is involved.
        cast(unsafe { _mm256_add_epi64(cast(a), cast(b)) })
    }

    #[inline(always)]
    fn subtract(self, a: Vector, b: Vector) -> Vector {
        // SAFETY: `self` proves that the CPU has AVX2, and no pointer is involved.
        cast(unsafe { _mm256_sub_epi64(cast(a), cast(b)) })
    }

    #[inline(always)]
    fn count_ones(self, words: Vector) -> Vector {
        if AVX512 {
            // SAFETY: `self` proves that the CPU has AVX-512 VL and VPOPCNTDQ.
            return cast(unsafe { _mm256_popcnt_epi64(cast(words)) });
        }
        let ones_of_nibble: [u8; 32] = const {
            [
                0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4, 0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3,
                2, 3, 3, 4,
            ]
        };
        // SAFETY: `self` proves that the CPU has AVX2, and no pointer is involved.
        cast(unsafe {
            let (table, nibble) = (cast(ones_of_nibble), _mm256_set1_epi8(0xf));
            let low = _mm256_shuffle_epi8(table, _mm256_and_si256(cast(words), nibble));
            let high = _mm256_shuffle_epi8(
                table,
                _mm256_and_si256(_mm256_srli_epi16::<4>(cast(words)), nibble),
            );
            _mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256())
        })
    }

    #[inline(always)]
    fn widen(self, bytes: [u8; 8], offset: u32) -> [u32; 8] {
        // SAFETY: `self` proves that the CPU has AVX2, and no pointer is involved.
        cast(unsafe {
            let wide = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(cast(bytes)));
            _mm256_add_epi32(wide, _mm256_set1_epi32(offset as i32))
        })
    }

    #[inline(always)]
    fn nonzero_words(self, words: Vector) -> u32 {
        // SAFETY: `self` proves that the CPU has AVX2, and no pointer is involved.
        unsafe {
            let zeros = _mm256_cmpeq_epi64(cast(words), _mm256_setzero_si256());
            _mm256_movemask_pd(cast(zeros)) as u32 ^ 0xf
        }
    }

    #[inline(always)]
    fn nonzero_bytes(self, bytes: Vector) -> u32 {
        // SAFETY: `self` proves that the CPU has AVX2, and no pointer is involved.
        unsafe {
            !_mm256_movemask_epi8(_mm256_cmpeq_epi8(cast(bytes), _mm256_setzero_si256())) as u32
        }
    }

    #[inline(always)]
    fn or(self, a: Vector, b: Vector) -> Vector {
        // SAFETY: `self` proves that the CPU has AVX2, and no pointer is involved.
        cast(unsafe { _mm256_or_si256(cast(a), cast(b)) })
    }

    #[inline(always)]
    fn at_most(self, values: &[i16; 32], limit: i16) -> u32 {
        let [low, high]: [__m256i; 2] = cast(*values);
        // SAFETY: `self` proves that the CPU has AVX2, and no pointer is involved.
        unsafe {
            let limit = _mm256_set1_epi16(limit);
            let above =
                _mm256_packs_epi16(_mm256_cmpgt_epi16(low, limit), _mm256_cmpgt_epi16(high, limit));
            // Packing interleaves the halves of its inputs.
            !_mm256_movemask_epi8(_mm256_permute4x64_epi64::<0b11_01_10_00>(above)) as u32
        }
    }

    #[inline(always)]
    fn smallest_surplus<const V: usize>(
        self,
        counts: &[Vector; V],
        needs: &[Vector; V],
    ) -> (u8, u8) {
        // SAFETY: `self` proves that the CPU has AVX2, and no pointer is involved.
        let key = unsafe {
            let mut keys = _mm256_set1_epi16(-1);
            let mut places = cast(std::array::from_fn::<u8, 32, _>(|lane| lane as u8));
            for (&counts, &needs) in counts.iter().zip(needs) {
                let closed = _mm256_cmpeq_epi8(cast(needs), _mm256_setzero_si256());
                let surplus = _mm256_or_si256(_mm256_subs_epu8(cast(counts), cast(needs)), closed);
                keys = _mm256_min_epu16(keys, _mm256_unpacklo_epi8(places, surplus));
                keys = _mm256_min_epu16(keys, _mm256_unpackhi_epi8(places, surplus));
                places = _mm256_add_epi8(places, _mm256_set1_epi8(32));
            }
            let keys =
                _mm_min_epu16(_mm256_castsi256_si128(keys), _mm256_extracti128_si256::<1>(keys));
            _mm_cvtsi128_si32(_mm_minpos_epu16(keys))
        };
        ((key >> 8) as u8, key as u8)
    }
}
