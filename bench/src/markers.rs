//! Talking to the cycle counter, through breakpoints that cost no cycles.

use core::arch::asm;

/// Counts the cycles of `work` as one region.
#[inline(always)]
pub fn measure(work: impl FnOnce()) {
    // SAFETY: the counter steps over these breakpoints and changes nothing.
    unsafe { asm!("bkpt 1") };
    work();
    unsafe { asm!("bkpt 2") };
}

/// Hands bytes to the host, as DMA would hand them to a panel.
#[inline(always)]
pub fn dump(bytes: &[u8]) {
    // SAFETY: the counter only reads these bytes.
    unsafe { asm!("bkpt 3", in("r0") bytes.as_ptr(), in("r1") bytes.len()) };
}

/// Ends the run.
pub fn exit() -> ! {
    // SAFETY: the counter stops here.
    unsafe { asm!("bkpt 0", options(noreturn)) }
}

/// Ends the run with an error.
pub fn fail() -> ! {
    // SAFETY: the counter stops here.
    unsafe { asm!("bkpt 9", options(noreturn)) }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    fail()
}

/// Makes an expression the whole program.
#[macro_export]
macro_rules! program {
    ($body:expr) => {
        #[unsafe(no_mangle)]
        extern "C" fn start() -> ! {
            $body;
            $crate::markers::exit()
        }
    };
}
