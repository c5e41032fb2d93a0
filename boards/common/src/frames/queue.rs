//! Hands out the strips of the frames in progress, and hands them on in order once they are drawn.

use crate::{Family, display::Motion};
use core::task::{Context, Poll};
use embassy_sync::waitqueue::WakerRegistration;
use mote3d::{DepthBuffer, Strip};

/// Draws the strip of a frame that has this index.
pub(super) type Painter<'f, C> = dyn Fn(u32, &mut Strip<'_, C>, &mut DepthBuffer<'_>) + Sync + 'f;

/// What the sender must know about a frame.
#[derive(Clone, Copy)]
pub(super) struct Cue {
    pub number: u32,
    pub tick: u32,
    pub is_still: bool,
    pub wants_motion: bool,
}

/// A strip of a frame, on its way from a core to the panel.
pub(super) struct Piece<'a, C> {
    pub strip: Strip<'a, C>,
    pub index: u32,
    pub cue: Cue,
    /// Its place in the order of sending, which wraps round at the number of buffers.
    turn: usize,
}

/// A prepared frame, and how many of its strips are not drawn yet.
struct Open<'a, C> {
    cue: Cue,
    painter: &'a Painter<'a, C>,
    undrawn: u32,
}

pub(super) struct Queue<'a, C, const STRIPS: usize> {
    strips_per_frame: u32,
    free: heapless::Vec<Strip<'a, C>, STRIPS>,
    /// Indexed by turn.
    drawn: [Option<Piece<'a, C>>; STRIPS],
    /// At most one for each core.
    open: heapless::Vec<Open<'a, C>, 2>,
    /// The frame, strip and turn that are handed out next.
    next: (u32, u32, usize),
    sending_turn: usize,
    sender: WakerRegistration,
    pub frames_begun: u32,
    pub frames_sent: u32,
    pub motion: Option<Motion>,
}

impl<'a, C: Family, const STRIPS: usize> Queue<'a, C, STRIPS> {
    pub fn new(free: heapless::Vec<Strip<'a, C>, STRIPS>, strips_per_frame: u32) -> Self {
        let drawn = [const { None }; STRIPS];
        let (open, next, sending_turn, sender, frames_begun, frames_sent, motion) = Default::default();
        Self { strips_per_frame, free, drawn, open, next, sending_turn, sender, frames_begun, frames_sent, motion }
    }

    /// Lets any core draw the frame's strips. The queue and the cores hold `painter` until the frame is no longer open.
    pub fn open(&mut self, cue: Cue, painter: &'a Painter<'a, C>) {
        _ = self.open.push(Open { cue, painter, undrawn: self.strips_per_frame });
    }

    pub fn is_open(&self, number: u32) -> bool {
        self.open.iter().any(|open| open.cue.number == number)
    }

    /// The next strip to draw, if its frame is prepared and a buffer is free.
    pub fn claim(&mut self) -> Option<(Piece<'a, C>, &'a Painter<'a, C>)> {
        let (number, index, turn) = self.next;
        let &Open { cue, painter, .. } = self.open.iter().find(|open| open.cue.number == number)?;
        let strip = self.free.pop()?;
        let is_last = index + 1 == self.strips_per_frame;
        self.next = (number.wrapping_add(is_last.into()), if is_last { 0 } else { index + 1 }, (turn + 1) % STRIPS);
        Some((Piece { strip, index, cue, turn }, painter))
    }

    pub fn submit(&mut self, piece: Piece<'a, C>) {
        self.open.retain_mut(|open| {
            open.undrawn -= u32::from(open.cue.number == piece.cue.number);
            open.undrawn > 0
        });
        let turn = piece.turn;
        self.drawn[turn] = Some(piece);
        self.sender.wake();
    }

    /// The next strip to send.
    pub fn poll_drawn(&mut self, context: &mut Context<'_>) -> Poll<Piece<'a, C>> {
        let Some(piece) = self.drawn[self.sending_turn].take() else {
            self.sender.register(context.waker());
            return Poll::Pending;
        };
        self.sending_turn = (self.sending_turn + 1) % STRIPS;
        Poll::Ready(piece)
    }

    pub fn release(&mut self, strip: Strip<'a, C>) {
        _ = self.free.push(strip);
    }
}
