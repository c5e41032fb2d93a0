//! Polls one future from an interrupt on core 0, so that it runs while both cores draw.
//!
//! An executor's software interrupt can only be raised by its own core. A spare timer interrupt can be forced by both.

use core::sync::atomic::{AtomicPtr, Ordering};
use core::task::{Context, RawWaker, RawWakerVTable, Waker};
use core::{pin::Pin, ptr};
use embassy_rp::interrupt::typelevel::{Handler, Interrupt};
use embassy_rp::{bind_interrupts, interrupt};

#[cfg(target_abi = "eabi")]
use {embassy_rp::pac::TIMER, interrupt::typelevel::TIMER_IRQ_1 as Spare};
#[cfg(target_abi = "eabihf")]
use {embassy_rp::pac::TIMER0 as TIMER, interrupt::typelevel::TIMER0_IRQ_1 as Spare};

bind_interrupts!(struct Irqs {
    #[cfg(target_abi = "eabi")]
    TIMER_IRQ_1 => Poller;
    #[cfg(target_abi = "eabihf")]
    TIMER0_IRQ_1 => Poller;
});

/// The future to poll. It must never finish.
pub type Task<'a> = Pin<&'a mut dyn Future<Output = ()>>;

const SPARE_ALARM: usize = 1;
static TASK: AtomicPtr<Task<'static>> = AtomicPtr::new(ptr::null_mut());
static WAKER: RawWakerVTable = RawWakerVTable::new(|data| RawWaker::new(data, &WAKER), wake, wake, |_| ());

fn wake(_: *const ()) {
    TIMER.intf().write(|force| force.set_alarm(SPARE_ALARM, true));
}

/// Starts polling. Call it once, on core 0.
///
/// # Safety
///
/// The task, and all that it borrows, must stay in place for ever, and nothing else may use it.
pub unsafe fn start(task: &mut Task<'_>) {
    TASK.store(ptr::from_mut(task).cast(), Ordering::Release);
    TIMER.inte().modify(|enabled| enabled.set_alarm(SPARE_ALARM, true));
    // SAFETY: no critical section relies on this interrupt being masked.
    unsafe { Spare::enable() };
    wake(ptr::null());
}

struct Poller;

impl Handler<Spare> for Poller {
    unsafe fn on_interrupt() {
        TIMER.intf().write(|force| force.set_alarm(SPARE_ALARM, false));
        // SAFETY: `start` stored a task that is ours for ever, this handler is never re-entered, and the waker's
        // functions ignore their argument.
        let (task, waker) = unsafe { (&mut *TASK.load(Ordering::Acquire), Waker::new(ptr::null(), &WAKER)) };
        _ = task.as_mut().poll(&mut Context::from_waker(&waker));
    }
}
