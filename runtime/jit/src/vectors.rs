//! Which vector instructions the JIT may use.

use crate::Target;

/// The widest vector instructions that a host allows. The processor's own features always limit them too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum VectorLimit {
    /// 128 bits: SSE or AVX on x64, and NEON on arm64.
    Baseline,
    /// AVX2 on x64, and NEON on arm64.
    Avx2,
    /// AVX-512 on x64, and SVE on arm64.
    #[default]
    Widest,
}

/// The instructions that kernels are written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "only a processor reports AVX-512"))]
pub(crate) enum VectorSet {
    /// There are no kernels.
    #[default]
    Sse,
    Avx2,
    Avx512,
    Neon,
    Sve,
}

impl VectorSet {
    pub fn of(target: Target) -> Self {
        match target {
            Target::X64 if !cfg!(target_arch = "x86_64") => Self::Avx2,
            Target::Host | Target::X64 => Self::of_host(),
            Target::Arm64 => Self::Neon,
            Target::Arm64Sve => Self::Sve,
        }
    }

    pub fn limited_to(self, limit: VectorLimit) -> Self {
        match (self, limit) {
            (_, VectorLimit::Widest) => self,
            (Self::Neon | Self::Sve, _) => Self::Neon,
            (Self::Avx2 | Self::Avx512, VectorLimit::Avx2) => Self::Avx2,
            _ => Self::Sse,
        }
    }

    pub fn is_arm64(self) -> bool {
        matches!(self, Self::Neon | Self::Sve)
    }

    #[cfg(target_arch = "x86_64")]
    fn of_host() -> Self {
        use std::arch::is_x86_feature_detected as has;
        if has!("avx512f") && has!("avx512dq") && has!("bmi2") {
            Self::Avx512
        } else if has!("avx2") {
            Self::Avx2
        } else {
            Self::Sse
        }
    }

    #[cfg(target_arch = "aarch64")]
    fn of_host() -> Self {
        if std::arch::is_aarch64_feature_detected!("sve") { Self::Sve } else { Self::Neon }
    }
}
