//! The instruction for each operation, in AVX2 and in AVX-512.

use claret_il::Condition;
use iced_x86::Code::{self, *};

use crate::ir::*;

/// The form on `ymm` registers, then that on `zmm` registers.
pub type Forms = [Code; 2];

pub const MOVE: Forms = [VEX_Vmovdqa_ymm_ymmm256, EVEX_Vmovdqa64_zmm_k1z_zmmm512];
pub const SHUFFLE_DWORDS: Forms = [VEX_Vpshufd_ymm_ymmm256_imm8, EVEX_Vpshufd_zmm_k1z_zmmm512b32_imm8];
pub const MULTIPLY_SIGNED_HALVES: Forms = [VEX_Vpmuldq_ymm_ymm_ymmm256, EVEX_Vpmuldq_zmm_k1z_zmm_zmmm512b64];
pub const STORE_QWORD: Forms = [VEX_Vmovq_xmmm64_xmm, EVEX_Vmovq_xmmm64_xmm];
pub const SINGLES_FROM_INTEGERS: Forms = [VEX_Vcvtdq2ps_ymm_ymmm256, EVEX_Vcvtdq2ps_zmm_k1z_zmmm512b32_er];
pub const INTEGERS_FROM_SINGLES: Forms = [VEX_Vcvttps2dq_ymm_ymmm256, EVEX_Vcvttps2dq_zmm_k1z_zmmm512b32_sae];
/// These read half a register.
pub const DOUBLES_FROM_INTEGERS: Forms = [VEX_Vcvtdq2pd_ymm_xmmm128, EVEX_Vcvtdq2pd_zmm_k1z_ymmm256b32_er];
pub const DOUBLES_FROM_SINGLES: Forms = [VEX_Vcvtps2pd_ymm_xmmm128, EVEX_Vcvtps2pd_zmm_k1z_ymmm256b32_sae];
/// These write half a register.
pub const INTEGERS_FROM_DOUBLES: Forms = [VEX_Vcvttpd2dq_xmm_ymmm256, EVEX_Vcvttpd2dq_ymm_k1z_zmmm512b64_sae];
pub const SINGLES_FROM_DOUBLES: Forms = [VEX_Vcvtpd2ps_xmm_ymmm256, EVEX_Vcvtpd2ps_ymm_k1z_zmmm512b64_er];

/// `INVALID` where there is none. The minimum and maximum of floats are left out: these treat NaN and zero otherwise.
pub fn binary(op: Binary, ty: Ty) -> Forms {
    use {Binary::*, Ty::*};
    match (op, ty) {
        (And, _) => [VEX_Vpand_ymm_ymm_ymmm256, EVEX_Vpandq_zmm_k1z_zmm_zmmm512b64],
        (Or, _) => [VEX_Vpor_ymm_ymm_ymmm256, EVEX_Vporq_zmm_k1z_zmm_zmmm512b64],
        (Xor, _) => [VEX_Vpxor_ymm_ymm_ymmm256, EVEX_Vpxorq_zmm_k1z_zmm_zmmm512b64],
        (Add, I32) => [VEX_Vpaddd_ymm_ymm_ymmm256, EVEX_Vpaddd_zmm_k1z_zmm_zmmm512b32],
        (Add, I64) => [VEX_Vpaddq_ymm_ymm_ymmm256, EVEX_Vpaddq_zmm_k1z_zmm_zmmm512b64],
        (Add, F32) => [VEX_Vaddps_ymm_ymm_ymmm256, EVEX_Vaddps_zmm_k1z_zmm_zmmm512b32_er],
        (Add, F64) => [VEX_Vaddpd_ymm_ymm_ymmm256, EVEX_Vaddpd_zmm_k1z_zmm_zmmm512b64_er],
        (Sub, I32) => [VEX_Vpsubd_ymm_ymm_ymmm256, EVEX_Vpsubd_zmm_k1z_zmm_zmmm512b32],
        (Sub, I64) => [VEX_Vpsubq_ymm_ymm_ymmm256, EVEX_Vpsubq_zmm_k1z_zmm_zmmm512b64],
        (Sub, F32) => [VEX_Vsubps_ymm_ymm_ymmm256, EVEX_Vsubps_zmm_k1z_zmm_zmmm512b32_er],
        (Sub, F64) => [VEX_Vsubpd_ymm_ymm_ymmm256, EVEX_Vsubpd_zmm_k1z_zmm_zmmm512b64_er],
        (Mul, I32) => [VEX_Vpmulld_ymm_ymm_ymmm256, EVEX_Vpmulld_zmm_k1z_zmm_zmmm512b32],
        (Mul, I64) => [INVALID, EVEX_Vpmullq_zmm_k1z_zmm_zmmm512b64],
        (Mul, F32) => [VEX_Vmulps_ymm_ymm_ymmm256, EVEX_Vmulps_zmm_k1z_zmm_zmmm512b32_er],
        (Mul, F64) => [VEX_Vmulpd_ymm_ymm_ymmm256, EVEX_Vmulpd_zmm_k1z_zmm_zmmm512b64_er],
        (Div, F32) => [VEX_Vdivps_ymm_ymm_ymmm256, EVEX_Vdivps_zmm_k1z_zmm_zmmm512b32_er],
        (Div, F64) => [VEX_Vdivpd_ymm_ymm_ymmm256, EVEX_Vdivpd_zmm_k1z_zmm_zmmm512b64_er],
        (Min, I32) => [VEX_Vpminsd_ymm_ymm_ymmm256, EVEX_Vpminsd_zmm_k1z_zmm_zmmm512b32],
        (Min, I64) => [INVALID, EVEX_Vpminsq_zmm_k1z_zmm_zmmm512b64],
        (Max, I32) => [VEX_Vpmaxsd_ymm_ymm_ymmm256, EVEX_Vpmaxsd_zmm_k1z_zmm_zmmm512b32],
        (Max, I64) => [INVALID, EVEX_Vpmaxsq_zmm_k1z_zmm_zmmm512b64],
        (Shl, I32) => [VEX_Vpsllvd_ymm_ymm_ymmm256, EVEX_Vpsllvd_zmm_k1z_zmm_zmmm512b32],
        (Shl, I64) => [VEX_Vpsllvq_ymm_ymm_ymmm256, EVEX_Vpsllvq_zmm_k1z_zmm_zmmm512b64],
        (Shr, I32) => [VEX_Vpsravd_ymm_ymm_ymmm256, EVEX_Vpsravd_zmm_k1z_zmm_zmmm512b32],
        (Shr, I64) => [INVALID, EVEX_Vpsravq_zmm_k1z_zmm_zmmm512b64],
        (ShrU, I32) => [VEX_Vpsrlvd_ymm_ymm_ymmm256, EVEX_Vpsrlvd_zmm_k1z_zmm_zmmm512b32],
        (ShrU, I64) => [VEX_Vpsrlvq_ymm_ymm_ymmm256, EVEX_Vpsrlvq_zmm_k1z_zmm_zmmm512b64],
        _ => [INVALID; 2],
    }
}

pub fn unary(op: Unary, ty: Ty) -> Forms {
    match (op, ty) {
        (Unary::Abs, Ty::I32) => [VEX_Vpabsd_ymm_ymmm256, EVEX_Vpabsd_zmm_k1z_zmmm512b32],
        (Unary::Abs, Ty::I64) => [INVALID, EVEX_Vpabsq_zmm_k1z_zmmm512b64],
        (Unary::Sqrt, Ty::F32) => [VEX_Vsqrtps_ymm_ymmm256, EVEX_Vsqrtps_zmm_k1z_zmmm512b32_er],
        (Unary::Sqrt, Ty::F64) => [VEX_Vsqrtpd_ymm_ymmm256, EVEX_Vsqrtpd_zmm_k1z_zmmm512b64_er],
        _ => [INVALID; 2],
    }
}

/// The forms, and the immediate that gives the direction.
pub fn rounding(op: Unary, ty: Ty) -> Option<(Forms, u32)> {
    let direction =
        [Unary::Round, Unary::Floor, Unary::Ceiling, Unary::Truncate].iter().position(|&other| other == op)?;
    let forms = match ty {
        Ty::F32 => [VEX_Vroundps_ymm_ymmm256_imm8, EVEX_Vrndscaleps_zmm_k1z_zmmm512b32_imm8_sae],
        _ => [VEX_Vroundpd_ymm_ymmm256_imm8, EVEX_Vrndscalepd_zmm_k1z_zmmm512b64_imm8_sae],
    };
    Some((forms, direction as u32))
}

/// The forms, and for floats the immediate that gives the condition.
pub fn comparison(condition: Condition, ty: Ty) -> (Forms, Option<u32>) {
    let predicate = match condition {
        Condition::Eq => 0x00,
        Condition::Ge => 0x1d,
        _ => 0x1e,
    };
    match (ty, condition) {
        (Ty::F32, _) => ([VEX_Vcmpps_ymm_ymm_ymmm256_imm8, EVEX_Vcmpps_kr_k1_zmm_zmmm512b32_imm8_sae], Some(predicate)),
        (Ty::F64, _) => ([VEX_Vcmppd_ymm_ymm_ymmm256_imm8, EVEX_Vcmppd_kr_k1_zmm_zmmm512b64_imm8_sae], Some(predicate)),
        (Ty::I32, Condition::Eq) => ([VEX_Vpcmpeqd_ymm_ymm_ymmm256, EVEX_Vpcmpeqd_kr_k1_zmm_zmmm512b32], None),
        (Ty::I32, _) => ([VEX_Vpcmpgtd_ymm_ymm_ymmm256, EVEX_Vpcmpgtd_kr_k1_zmm_zmmm512b32], None),
        (_, Condition::Eq) => ([VEX_Vpcmpeqq_ymm_ymm_ymmm256, EVEX_Vpcmpeqq_kr_k1_zmm_zmmm512b64], None),
        _ => ([VEX_Vpcmpgtq_ymm_ymm_ymmm256, EVEX_Vpcmpgtq_kr_k1_zmm_zmmm512b64], None),
    }
}

/// Chooses lanes of some size by a mask register.
pub fn blend(size: u32) -> Code {
    if size == 4 { EVEX_Vpblendmd_zmm_k1z_zmm_zmmm512b32 } else { EVEX_Vpblendmq_zmm_k1z_zmm_zmmm512b64 }
}

pub fn broadcast(size: u32) -> Forms {
    match size {
        4 => [VEX_Vpbroadcastd_ymm_xmmm32, EVEX_Vpbroadcastd_zmm_k1z_xmmm32],
        _ => [VEX_Vpbroadcastq_ymm_xmmm64, EVEX_Vpbroadcastq_zmm_k1z_xmmm64],
    }
}

/// Reads elements into lanes of some size.
pub fn load(mem: Mem, lane_size: u32) -> Forms {
    match (mem, lane_size) {
        (Mem::I8, 4) => [VEX_Vpmovsxbd_ymm_xmmm64, EVEX_Vpmovsxbd_zmm_k1z_xmmm128],
        (Mem::U8, 4) => [VEX_Vpmovzxbd_ymm_xmmm64, EVEX_Vpmovzxbd_zmm_k1z_xmmm128],
        (Mem::I16, 4) => [VEX_Vpmovsxwd_ymm_xmmm128, EVEX_Vpmovsxwd_zmm_k1z_ymmm256],
        (Mem::U16, 4) => [VEX_Vpmovzxwd_ymm_xmmm128, EVEX_Vpmovzxwd_zmm_k1z_ymmm256],
        (_, 4) => [VEX_Vmovdqu_ymm_ymmm256, EVEX_Vmovdqu32_zmm_k1z_zmmm512],
        (Mem::I8, _) => [VEX_Vpmovsxbq_ymm_xmmm32, EVEX_Vpmovsxbq_zmm_k1z_xmmm64],
        (Mem::U8, _) => [VEX_Vpmovzxbq_ymm_xmmm32, EVEX_Vpmovzxbq_zmm_k1z_xmmm64],
        (Mem::I16, _) => [VEX_Vpmovsxwq_ymm_xmmm64, EVEX_Vpmovsxwq_zmm_k1z_xmmm128],
        (Mem::U16, _) => [VEX_Vpmovzxwq_ymm_xmmm64, EVEX_Vpmovzxwq_zmm_k1z_xmmm128],
        (Mem::I32 | Mem::F32, _) => [VEX_Vpmovsxdq_ymm_xmmm128, EVEX_Vpmovsxdq_zmm_k1z_ymmm256],
        _ => [VEX_Vmovdqu_ymm_ymmm256, EVEX_Vmovdqu64_zmm_k1z_zmmm512],
    }
}

/// Writes lanes as elements. AVX-512 cuts them as it goes; in AVX2 they must have been packed.
pub fn store(element_size: u32, lane_size: u32) -> Forms {
    match (element_size, lane_size) {
        (1, 4) => [VEX_Vmovq_xmmm64_xmm, EVEX_Vpmovdb_xmmm128_k1z_zmm],
        (2, 4) => [VEX_Vmovdqu_xmmm128_xmm, EVEX_Vpmovdw_ymmm256_k1z_zmm],
        (_, 4) => [VEX_Vmovdqu_ymmm256_ymm, EVEX_Vmovdqu32_zmmm512_k1z_zmm],
        (1, _) => [VEX_Vmovd_rm32_xmm, EVEX_Vpmovqb_xmmm64_k1z_zmm],
        (2, _) => [VEX_Vmovq_xmmm64_xmm, EVEX_Vpmovqw_xmmm128_k1z_zmm],
        (4, _) => [VEX_Vmovdqu_xmmm128_xmm, EVEX_Vpmovqd_ymmm256_k1z_zmm],
        _ => [VEX_Vmovdqu_ymmm256_ymm, EVEX_Vmovdqu64_zmmm512_k1z_zmm],
    }
}
