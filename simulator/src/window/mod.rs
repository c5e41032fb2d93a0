//! The window: its loop, its keyboard and its mouse.

mod layout;

use crate::session::{Session, TICK};
use anyhow::Result;
use embedded_graphics::prelude::*;
use layout::Layout;
use minifb::{InputCallback, Key, MouseButton, MouseMode, ScaleMode, Window, WindowOptions};
use mote3d_demos::{Input, TICKS_PER_SECOND};
use std::{
    sync::mpsc::{Sender, channel},
    time::Instant,
};

const ARROWS: [(Key, Input); 4] =
    [(Key::Left, Input::Left), (Key::Right, Input::Right), (Key::Up, Input::Up), (Key::Down, Input::Down)];

pub fn open() -> Result<Window, minifb::Error> {
    let options = WindowOptions { resize: true, scale_mode: ScaleMode::AspectRatioStretch, ..Default::default() };
    Window::new("mote3d", 1000, 520, options)
}

pub fn run(mut window: Window, mut session: Session) -> Result<()> {
    let (sender, typed) = channel();
    window.set_input_callback(Box::new(Keyboard(sender)));
    window.set_target_fps(TICKS_PER_SECOND as usize);
    let (mut title, mut repeated) = (String::new(), Instant::now());

    while window.is_open() && !session.is_over {
        session.update();
        if title != session.title() {
            title = session.title();
            window.set_title(&format!("mote3d: {title}"));
        }

        let (width, height) = window.get_size();
        let layout = Layout::new(Size::new(width as u32, height as u32), &session);
        window.update_with_buffer(&layout.paint(&session), layout.size.width as usize, layout.size.height as usize)?;

        for press in typed.try_iter() {
            match press {
                Press::Letter(letter) => session.key(letter),
                Press::Arrow(arrow) => {
                    session.input(arrow);
                    repeated = Instant::now();
                }
            }
        }
        // The system's own repeat waits half a second, which is too long for steering.
        if repeated.elapsed() > TICK * 3 / 2 {
            repeated = Instant::now();
            ARROWS.iter().filter(|(key, _)| window.is_key_down(*key)).for_each(|(_, arrow)| session.input(*arrow));
        }
        if let Some((_, up)) = window.get_scroll_wheel().filter(|(_, up)| *up != 0.0) {
            session.input(Input::Zoom(up.signum() as i8));
        }
        if let Some((x, y)) = window.get_mouse_pos(MouseMode::Pass) {
            session.point(layout.pixel_at(Point::new(x as i32, y as i32)), window.get_mouse_down(MouseButton::Left));
        }
    }
    Ok(())
}

enum Press {
    Letter(char),
    Arrow(Input),
}

/// Hears every press, even one that is over before the next frame.
struct Keyboard(Sender<Press>);

impl InputCallback for Keyboard {
    fn add_char(&mut self, code: u32) {
        if let Some(letter) = char::from_u32(code).filter(|letter| !letter.is_control()) {
            self.0.send(Press::Letter(letter)).ok();
        }
    }

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        let press = match key {
            Key::Escape => Some(Press::Letter('q')),
            Key::Tab | Key::PageDown => Some(Press::Letter('n')),
            Key::PageUp => Some(Press::Letter('b')),
            Key::Enter => Some(Press::Letter('\n')),
            _ => ARROWS.iter().find(|(arrow, _)| *arrow == key).map(|(_, arrow)| Press::Arrow(*arrow)),
        };
        if let Some(press) = press.filter(|_| is_down) {
            self.0.send(press).ok();
        }
    }
}
