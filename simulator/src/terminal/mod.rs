//! The simulator in a terminal, and one frame as plain text where there is none.

mod cells;

use crate::{
    export::take_readings,
    screen::Screen,
    session::{Session, TICK},
};
use anyhow::{Context, Result};
use cells::{Cell, Grid};
use crossterm::{
    cursor::{Hide, MoveTo, Show},
    event::{self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyModifiers, MouseButton, MouseEventKind},
    execute, queue,
    style::{Print, ResetColor},
    terminal::{self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen},
};
use embedded_graphics::prelude::Size;
use mote3d_boards::Panel;
use mote3d_demos::Input;
use signal_hook::{consts::TERM_SIGNALS, flag};
use std::{
    io::{Write, stdout},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Instant,
};
use textwrap::core::display_width;

/// The canvas of the `move` demo, which is shown as letters.
const LETTER_SCREEN: Screen = Screen::Plain(Size::new_equal(40));
const HELP_ROWS: u32 = 3;

/// Prints one frame with no escape codes. If it `may_choose` the screen, that is one that suits text.
pub fn print(mut session: Session, may_choose: bool) -> Result<()> {
    if may_choose {
        session.set_screen(if session.demo_name() == "move" { LETTER_SCREEN } else { Screen::Panel(Panel::Ssd1306) });
        session.finish_loading()?;
    }
    take_readings(&mut session);
    let (cell, size) = (if shows_letters(&session) { Cell::Letter } else { Cell::Braille }, session.screen().size());
    Ok(writeln!(stdout(), "{}", Grid::new(cell, size, size).rows(&session.picture()).join("\n"))?)
}

fn shows_letters(session: &Session) -> bool {
    session.demo_name() == "move" && session.screen() == LETTER_SCREEN
}

/// Runs until the user quits. If it `may_choose` the screen, that has the terminal's size until a panel is picked.
pub fn run(mut session: Session, mut may_choose: bool) -> Result<()> {
    let stopped = Arc::new(AtomicBool::new(false));
    for &signal in TERM_SIGNALS {
        flag::register(signal, Arc::clone(&stopped))?;
    }
    let _takeover = Takeover::new().context("cannot take over the terminal")?;
    let mut shown = Vec::new();

    while !session.is_over && !stopped.load(Ordering::Relaxed) {
        let next_frame = Instant::now() + 2 * TICK;
        let (columns, rows) =
            terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0).unwrap_or((80, 24));
        let help_rows = if session.shows_help { HELP_ROWS } else { 0 };
        let room = Size::new(columns.into(), u32::from(rows).saturating_sub(help_rows).max(1));

        session.update();
        if may_choose {
            let own = Screen::Plain(Size::new(room.width, 2 * room.height).component_min(Size::new_equal(1024)));
            session.set_screen(if session.demo_name() == "move" { LETTER_SCREEN } else { own });
        }
        let grid = Grid::new(best_cell(&session, room), session.screen().size(), room);
        let mut lines = grid.rows(&session.picture());
        lines.resize(room.height as usize, String::new());
        lines.extend(help(&session).into_iter().take(help_rows as usize));
        redraw(&lines, &shown)?;
        shown = lines;

        while !session.is_over && event::poll(next_frame.saturating_duration_since(Instant::now()))? {
            let event = event::read()?;
            if matches!(event, Event::Resize(..)) {
                shown.clear();
            }
            handle(&event, &grid, &mut session);
        }
        may_choose &= matches!(session.screen(), Screen::Plain(_));
    }
    Ok(())
}

fn best_cell(session: &Session, room: Size) -> Cell {
    let size = session.screen().size();
    if shows_letters(session) {
        Cell::Letter
    } else if session.screen().is_one_bit() && (size.width > room.width || size.height > 2 * room.height) {
        Cell::Braille
    } else {
        Cell::HalfBlock
    }
}

fn help(session: &Session) -> [String; HELP_ROWS as usize] {
    let [own, common] =
        session.controls().map(|keys| keys.iter().map(|(key, effect)| format!("[{key}] {effect}  ")).collect());
    [format!("{}: {}", session.title(), session.problem().unwrap_or(session.about())), own, common]
}

/// Sends the lines that differ from those shown, in one write.
fn redraw(lines: &[String], shown: &[String]) -> Result<()> {
    let mut bytes = Vec::new();
    for (row, line) in lines.iter().enumerate().filter(|&(row, line)| shown.get(row) != Some(line)) {
        // Clearing afterwards would take the last character of a full line with it.
        if shown.get(row).is_none_or(|old| display_width(old) > display_width(line)) {
            queue!(bytes, MoveTo(0, row as u16), Clear(ClearType::CurrentLine))?;
        }
        queue!(bytes, MoveTo(0, row as u16), Print(line))?;
    }
    stdout().write_all(&bytes)?;
    Ok(stdout().flush()?)
}

fn handle(event: &Event, grid: &Grid, session: &mut Session) {
    match event {
        Event::Key(key) if !key.is_release() => match key.code {
            KeyCode::Char('c' | 'd' | '\\') if key.modifiers.contains(KeyModifiers::CONTROL) => session.key('q'),
            KeyCode::Char(letter) => session.key(letter),
            KeyCode::Esc => session.key('q'),
            KeyCode::Tab | KeyCode::PageDown => session.key('n'),
            KeyCode::BackTab | KeyCode::PageUp => session.key('b'),
            KeyCode::Enter => session.key('\n'),
            KeyCode::Left => session.input(Input::Left),
            KeyCode::Right => session.input(Input::Right),
            KeyCode::Up => session.input(Input::Up),
            KeyCode::Down => session.input(Input::Down),
            _ => {}
        },
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::ScrollUp => session.input(Input::Zoom(1)),
            MouseEventKind::ScrollDown => session.input(Input::Zoom(-1)),
            kind => {
                let is_down =
                    matches!(kind, MouseEventKind::Down(MouseButton::Left) | MouseEventKind::Drag(MouseButton::Left));
                session.point(grid.pixel_at(mouse.column, mouse.row), is_down);
            }
        },
        _ => {}
    }
}

/// Holds the whole terminal, and gives it back as it was however the program ends.
struct Takeover;

impl Takeover {
    fn new() -> std::io::Result<Self> {
        terminal::enable_raw_mode()?;
        // Colour is the picture here, not decoration.
        crossterm::style::force_color_output(true);
        let takeover = Self;
        execute!(stdout(), EnterAlternateScreen, Hide, DisableLineWrap, EnableMouseCapture)?;
        Ok(takeover)
    }
}

impl Drop for Takeover {
    fn drop(&mut self) {
        // If the terminal has gone, there is nothing to restore.
        execute!(stdout(), ResetColor, DisableMouseCapture, EnableLineWrap, Show, LeaveAlternateScreen).ok();
        terminal::disable_raw_mode().ok();
    }
}
