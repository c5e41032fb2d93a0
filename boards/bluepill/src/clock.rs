//! Time from the core's cycle counter, which needs no timer and no interrupt.

use core::{cell::Cell, task::Waker};
use cortex_m::peripheral::DWT;
use critical_section::Mutex;

pub const CYCLES_PER_MICROSECOND: u32 = 72;
/// The count wraps in the first second, so that every run tests the wrap.
const FIRST_COUNT: u32 = u32::MAX - 700_000 * CYCLES_PER_MICROSECOND;

/// Microseconds so far, and the count at which the last of them ended. The count wraps every minute, and the frame
/// loop reads it far more often.
struct CycleClock(Mutex<Cell<(u64, u32)>>);

embassy_time_driver::time_driver_impl!(static CLOCK: CycleClock = CycleClock(Mutex::new(Cell::new((0, FIRST_COUNT)))));

impl embassy_time_driver::Driver for CycleClock {
    fn now(&self) -> u64 {
        critical_section::with(|section| {
            let (micros, count) = self.0.borrow(section).get();
            let passed = DWT::cycle_count().wrapping_sub(count) / CYCLES_PER_MICROSECOND;
            let now = micros + u64::from(passed);
            self.0.borrow(section).set((now, count.wrapping_add(passed * CYCLES_PER_MICROSECOND)));
            now
        })
    }

    fn schedule_wake(&self, _: u64, waker: &Waker) {
        waker.wake_by_ref();
    }
}

pub fn start() {
    if let Some(mut core) = cortex_m::Peripherals::take() {
        core.DCB.enable_trace();
        core.DWT.set_cycle_count(FIRST_COUNT);
        core.DWT.enable_cycle_counter();
    }
}
