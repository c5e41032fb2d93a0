//! The FPv5 instructions that `rp2350-emu` rejects or decodes wrongly, though compilers emit them.

use super::Bus;
use rp2350_emu::core::Registers;

/// Whether the 32-bit instruction `op` (first halfword on top) belongs to `execute`.
pub fn handles(op: u32) -> bool {
    let is_fpu = op & 0xEC00_0E00 == 0xEC00_0A00;
    is_fpu && (op & 0x100 != 0 || op >> 24 == 0xFE || is_pair_move(op) || is_fixed_convert(op))
}

fn is_pair_move(op: u32) -> bool {
    op & 0xFFE0_0ED0 == 0xEC40_0A10
}

fn is_fixed_convert(op: u32) -> bool {
    op & 0xFFBA_0FD0 == 0xEEBA_0AC0
}

/// Returns the cycles taken, or `None` if the instruction is not supported here either.
pub fn execute(op: u32, pc: u32, regs: &mut Registers, bus: &mut impl Bus) -> Option<u64> {
    let bit = |n: u32| op >> n & 1 == 1;
    let nibble = |n: u32| (op >> n & 15) as usize;
    let single = |field, low| nibble(field) << 1 | usize::from(bit(low));
    let (d, n, m) = (single(12, 22), single(16, 7), single(0, 5));
    let to_integer = |x: f64, signed| f32::from_bits(if signed { x as i32 as u32 } else { x as u32 });

    if is_pair_move(op) {
        // VMOV between two core registers and two adjacent singles.
        for (r, s) in [(nibble(12), m), (nibble(16), m + 1)] {
            transfer(bit(20), &mut regs.r[r], regs.s.get_mut(s)?);
        }
        return Some(2);
    }
    if op & 0xFE00_0F00 == 0xEC00_0B00 {
        // VLDR, VSTR, VLDM, VSTM, VPUSH and VPOP of double registers.
        let offset = (op & 255) * 4;
        let base = if nibble(16) == 15 { (pc + 4) & !3 } else { regs.r[nibble(16)] };
        let moved = if bit(23) { base.wrapping_add(offset) } else { base.wrapping_sub(offset) };
        let words = if bit(24) && !bit(21) { 2 } else { op as usize & 254 };
        let mut address = if bit(24) { moved } else { base };
        for s in regs.s.get_mut(d..d + words)? {
            match bit(20) {
                true => *s = f32::from_bits(bus.read::<4>(address)),
                false => bus.write::<4>(address, s.to_bits()),
            }
            address = address.wrapping_add(4);
        }
        if bit(21) {
            regs.r[nibble(16)] = moved;
        }
        return Some(words as u64 + u64::from(bit(20)));
    }

    if op & 0xFFC0_0FFF == 0xEE00_0B10 {
        // VMOV between a core register and half a double register.
        transfer(bit(20), &mut regs.r[nibble(12)], &mut regs.s[single(16, 21)]);
    } else if is_fixed_convert(op) {
        let (x, scale) = (regs.s[d], (1u64 << (32 - m)) as f64);
        regs.s[d] = match (bit(18), bit(16)) {
            (true, unsigned) => to_integer(f64::from(x) * scale, !unsigned),
            (false, true) => (f64::from(x.to_bits()) / scale) as f32,
            (false, false) => (f64::from(x.to_bits() as i32) / scale) as f32,
        };
    } else if op & 0xFF80_0F50 == 0xFE00_0A00 {
        // VSEL with EQ, VS, GE or GT.
        let holds = regs.condition_passed([0x0, 0x6, 0xA, 0xC][nibble(20) & 3]);
        regs.s[d] = regs.s[if holds { n } else { m }];
    } else if op & 0xFFB0_0F10 == 0xFE80_0A00 {
        // VMINNM and VMAXNM.
        regs.s[d] = if bit(6) { f32::min } else { f32::max }(regs.s[n], regs.s[m]);
    } else if op & 0xFFB8_0F50 == 0xFEB8_0A40 {
        // VRINT and VCVT with rounding mode A, N, P or M.
        let x = [f32::round, f32::round_ties_even, f32::ceil, f32::floor][nibble(16) & 3](regs.s[m]);
        regs.s[d] = if bit(18) { to_integer(x.into(), bit(7)) } else { x };
    } else {
        return None;
    }
    Some(1)
}

fn transfer(to_core: bool, r: &mut u32, s: &mut f32) {
    match to_core {
        true => *r = s.to_bits(),
        false => *s = f32::from_bits(*r),
    }
}
