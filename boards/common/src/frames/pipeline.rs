//! Draws on every core while the bus sends.
//!
//! Each core runs the same loop: take the next frame, prepare it, then draw strips of the oldest frame that has any
//! left. So one core prepares the next frame while the other draws this one, and neither waits.

use super::queue::{Cue, Painter, Queue};
use super::{Directed, Director, Show};
use crate::{Family, Setup, Signal, Wires, display::Display};
use core::sync::atomic::{AtomicU32, Ordering};
use core::{cell::RefCell, future::poll_fn, pin::pin, task::Context, task::Poll};
use embassy_sync::blocking_mutex::CriticalSectionMutex;
use embedded_graphics::prelude::Size;
use embedded_hal::digital::OutputPin;
use embedded_hal_async::{delay::DelayNs, i2c::I2c, spi::SpiBus};
use mote3d::{DepthBuffer, Scene, Strip};

/// One being sent and one for each core. More would only delay the answer to a button.
const MOST_FRAMES_UNDER_WAY: u32 = 3;

/// The tick of the frame that the panel shows, for a debugger or the emulator.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
#[used]
static MOTE3D_SHOWN_TICK: AtomicU32 = AtomicU32::new(u32::MAX);

/// How to share out a board's memory. What the strips and depth buffers leave is the scene cache.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// The most pixels in a colour strip, and in a depth buffer: at least one row. Each costs two bytes.
    pub strip_pixels: u32,
    /// Wakes the cores that are idle.
    pub wake_cores: fn(),
}

/// One core's memory.
pub struct Scratch<'a> {
    cache: &'a mut [u32],
    depth: DepthBuffer<'a>,
}

/// The strips between the cores and the bus. One is enough for a blocking bus.
pub struct Pipeline<'a, C, const STRIPS: usize> {
    queue: CriticalSectionMutex<RefCell<Queue<'a, C, STRIPS>>>,
    setup: &'a Setup,
    strip_rows: u32,
    wake_cores: fn(),
}

impl<'a, C: Family, const STRIPS: usize> Pipeline<'a, C, STRIPS> {
    /// Shares `memory` between the strips and one or two cores.
    ///
    /// # Panics
    ///
    /// If the strips and a depth buffer for each core do not fit, or `C` is not the panel's colour.
    pub fn new<const CORES: usize>(
        setup: &'a Setup,
        plan: Plan,
        mut memory: &'a mut [u32],
    ) -> (Self, [Scratch<'a>; CORES]) {
        const { assert!(CORES == 1 || CORES == 2 && STRIPS > 1) };
        assert!(C::IS_OLED == setup.panel.is_monochrome());
        let (width, height) = (u32::from(setup.size().0), u32::from(setup.size().1));
        let depth_rows = (plan.strip_pixels / width).clamp(1, height);
        // An OLED's whole frame is only a kilobyte.
        let strip_rows = if C::IS_OLED { height } else { depth_rows };
        let free = (0..STRIPS).map(|_| Strip::new(take(&mut memory, Strip::<C>::words(width, strip_rows)))).collect();
        let each = memory.len() / CORES;
        let scratch = core::array::from_fn(|_| {
            let mut cache = take(&mut memory, each);
            Scratch { depth: DepthBuffer::new(take(&mut cache, DepthBuffer::words(width, depth_rows))), cache }
        });
        let queue = CriticalSectionMutex::new(RefCell::new(Queue::new(free, height.div_ceil(strip_rows))));
        (Self { queue, setup, strip_rows, wake_cores: plan.wake_cores }, scratch)
    }

    fn with_queue<R>(&self, action: impl FnOnce(&mut Queue<'a, C, STRIPS>) -> R) -> R {
        self.queue.lock(|queue| action(&mut queue.borrow_mut()))
    }

    /// Draws frames on this core. `idle` is called when there is nothing to draw; it may sleep until
    /// [`Plan::wake_cores`] is called or the [next tick](super::Clock::next_tick_at) begins.
    pub fn draw<S: Show<C>, const SNAPSHOT: usize>(
        &self,
        director: &Director<S, impl FnMut(Signal) -> bool, SNAPSHOT>,
        mut scratch: Scratch<'_>,
        idle: &mut dyn FnMut(),
    ) -> ! {
        loop {
            if let Ok(mut directed) = director.0.try_lock()
                && let Some(cue) = self.begin_frame(&mut directed)
            {
                if STRIPS == 1 {
                    // There is no other core, and little RAM for a clone.
                    let Directed { show, snapshot, .. } = &mut *directed;
                    self.draw_frame(show, cue, |scene| snapshot.update(scene), &mut scratch, idle);
                } else {
                    // The closure owns the lock, so the other core can go on once the scene has been compared.
                    let show = directed.show.clone();
                    self.draw_frame(&show, cue, move |scene| directed.snapshot.update(scene), &mut scratch, idle);
                }
            } else {
                self.draw_strip_or(idle, &mut scratch.depth);
            }
        }
    }

    /// Moves the show on, if it is time for another frame.
    fn begin_frame<S: Show<C>, const SNAPSHOT: usize>(
        &self,
        directed: &mut Directed<S, impl FnMut(Signal) -> bool, SNAPSHOT>,
    ) -> Option<Cue> {
        let (number, sent, motion) = self.with_queue(|queue| (queue.frames_begun, queue.frames_sent, queue.motion));
        let tick = if directed.show.is_paced() { directed.clock.ticks() as u32 } else { number };
        if number.wrapping_sub(sent) >= MOST_FRAMES_UNDER_WAY.min(STRIPS as u32) || tick == directed.tick {
            return None;
        }
        self.with_queue(|queue| queue.frames_begun = number.wrapping_add(1));
        directed.advance(tick, motion);
        Some(Cue { number, tick, is_still: false, wants_motion: directed.show.wants_orientation() })
    }

    fn draw_frame(
        &self,
        show: &impl Show<C>,
        cue: Cue,
        has_changed: impl FnOnce(&Scene<'_, C>) -> bool,
        Scratch { cache, depth }: &mut Scratch<'_>,
        idle: &mut dyn FnMut(),
    ) {
        const MISUSE: &str = "Show::scene must call draw once";
        let ((width, height), rows, mut has_changed) = (self.setup.size(), self.strip_rows, Some(has_changed));
        show.scene(&mut |scene| {
            // An OLED's pixels are compared instead.
            let is_still = (!C::IS_OLED).then_some(has_changed.take().expect(MISUSE)).is_some_and(|test| !test(scene));
            (self.wake_cores)();
            let frame = scene.prepare(Size::new(width.into(), height.into()), cache);
            self.share(Cue { is_still, ..cue }, depth, idle, &|index, strip, depth| {
                // It cannot fail: `new` sized the buffers for these rows.
                _ = frame.draw_strip(index * rows..(index + 1) * rows, strip, depth);
            });
        });
        assert!(has_changed.is_none(), "{MISUSE}");
    }

    /// Lends a frame to all cores, and returns when its last strip is drawn.
    fn share(&self, cue: Cue, depth: &mut DepthBuffer<'_>, idle: &mut dyn FnMut(), painter: &Painter<'_, C>) {
        /// Unwinding would free the frame while another core draws from it; a second panic aborts instead.
        struct NoUnwinding;
        impl Drop for NoUnwinding {
            fn drop(&mut self) {
                panic!("a panic while a frame was shared");
            }
        }

        let guard = NoUnwinding;
        // SAFETY: only the lifetime changes. The queue lends the painter with each strip of this frame, a core lets go
        // of it before it submits that strip, and the frame stays open, and this function running, until all have been.
        #[allow(unsafe_code)]
        let painter = unsafe { core::mem::transmute::<&Painter<'_, C>, &'a Painter<'a, C>>(painter) };
        self.with_queue(|queue| queue.open(cue, painter));
        (self.wake_cores)();
        while self.with_queue(|queue| queue.is_open(cue.number)) {
            self.draw_strip_or(idle, depth);
        }
        core::mem::forget(guard);
    }

    #[inline(never)]
    fn draw_strip_or(&self, idle: &mut dyn FnMut(), depth: &mut DepthBuffer<'_>) {
        let Some((mut piece, painter)) = self.with_queue(Queue::claim) else { return idle() };
        painter(piece.index, &mut piece.strip, depth);
        self.with_queue(|queue| queue.submit(piece));
        (self.wake_cores)();
    }

    /// Sends what is drawn of a show, for ever. For the bus to work while the cores draw, poll this from an interrupt.
    pub async fn send<S: Show<C>>(
        &self,
        wires: &mut Wires<impl I2c, impl SpiBus, impl OutputPin>,
        delay: impl DelayNs,
    ) {
        let mut display = Display::<C, _, _, _, _>::new(self.setup, wires, delay);
        loop {
            let mut piece = poll_fn(|context| self.with_queue(|queue| queue.poll_drawn(context))).await;
            let (cue, index) = (piece.cue, piece.index);
            if index == 0 {
                display.begin_frame().await;
            }
            display.send_strip(&mut piece.strip, index, cue.is_still).await;
            self.with_queue(|queue| queue.release(piece.strip));
            if (index + 1) * self.strip_rows >= self.setup.size().1.into() {
                if display.end_frame(cue.tick).await {
                    MOTE3D_SHOWN_TICK.store(cue.tick, Ordering::Relaxed);
                }
                // An `await` behind a constant `if` would still be linked.
                let mut reading = pin!(display.sense());
                let read = |context: &mut Context<'_>| match S::HAS_SENSOR && cue.wants_motion {
                    true => reading.as_mut().poll(context),
                    false => Poll::Ready(None),
                };
                let motion = poll_fn(read).await;
                self.with_queue(|queue| (queue.frames_sent, queue.motion) = (cue.number.wrapping_add(1), motion));
            }
            (self.wake_cores)();
        }
    }
}

fn take<'a>(memory: &mut &'a mut [u32], words: usize) -> &'a mut [u32] {
    memory.split_off_mut(..words).expect("too little memory for the strips and depth buffers")
}
