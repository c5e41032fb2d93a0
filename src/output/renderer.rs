use super::{Changes, DepthBuffer, Emit, Layout, Strip, strip::Colors};
use crate::{
    Frame, PanelColor, Scene,
    raster::{Bounds, Canvas},
};
use embedded_graphics::prelude::*;

/// Draws scenes on any `DrawTarget`, strip by strip, in `BYTES` of memory of its own.
///
/// Any scene on any display fits: less memory only costs speed. The default suits a model of 1,000 triangles on a
/// 240 × 240 colour panel. With too little for one row it draws tiles, in which textures may round differently.
/// On a display larger than 1024 × 1024, the picture takes that much of the top left.
///
/// ```
/// # use embedded_graphics::{mock_display::MockDisplay, pixelcolor::Rgb565, prelude::*};
/// use mote3d::{Angle, Camera, Mesh, Object, Renderer, Scene, Style, vec3};
///
/// # let mut display = MockDisplay::<Rgb565>::new();
/// let mut renderer = Renderer::new();
/// let camera = Camera::perspective(Angle::degrees(60)).at(vec3!(0, 0, 4));
/// let mut cube = Object::new(&Mesh::CUBE, Style::flat(Rgb565::CYAN));
/// cube.pose.rotate_y(Angle::degrees(30));
/// renderer.draw(&Scene::new(&camera, &[cube]), &mut display)?;
/// # Ok::<(), core::convert::Infallible>(())
/// ```
#[repr(C, align(4))]
pub struct Renderer<const BYTES: usize = 20_480> {
    memory: [u8; BYTES],
}

impl Renderer {
    /// With the default 20 KiB.
    pub const fn new() -> Self {
        Self::sized()
    }
}

impl<const BYTES: usize> Default for Renderer<BYTES> {
    fn default() -> Self {
        Self::sized()
    }
}

impl<const BYTES: usize> Renderer<BYTES> {
    /// With as much memory as its type says, at least 256 bytes: `Renderer::<4096>::sized()`.
    pub const fn sized() -> Self {
        const { assert!(BYTES >= 256, "a renderer needs at least 256 bytes") };
        Self { memory: [0; BYTES] }
    }

    /// Draws the scene and its background. Each pixel is sent once, so nothing flickers and there is no need to clear.
    pub fn draw<D>(&mut self, scene: &Scene<'_, D::Color>, display: &mut D) -> Result<(), D::Error>
    where
        D: DrawTarget<Color: PanelColor>,
    {
        self.draw_changes(scene, display, &mut Changes::<0>::new())
    }

    /// As [`draw`](Self::draw), but leaves out the background where the display shows it already. After an error,
    /// the next frame is sent whole.
    pub fn draw_changes<D, const ROWS: usize>(
        &mut self,
        scene: &Scene<'_, D::Color>,
        display: &mut D,
        changes: &mut Changes<ROWS>,
    ) -> Result<(), D::Error>
    where
        D: DrawTarget<Color: PanelColor>,
    {
        let mut work = Work::new(self.words(), scene, display.bounding_box().size, false);
        while work.draw_next(None) {
            work.strip.send(&changes.update(&work.strip), display).inspect_err(|_| changes.forget())?;
        }
        Ok(())
    }

    /// Draws the scene over what the display shows already. A display cannot be read back, so where there is nothing
    /// of the scene's own to blend with, translucency and anti-aliasing become ordered dither.
    pub fn draw_over<D>(&mut self, scene: &Scene<'_, D::Color>, display: &mut D) -> Result<(), D::Error>
    where
        D: DrawTarget<Color: PanelColor>,
    {
        let (mut work, mut result) = (Work::new(self.words(), scene, display.bounding_box().size, true), Ok(()));
        while result.is_ok() && work.draw_next(Some(&mut |canvas| result = send_covered(canvas, display))) {}
        result
    }

    fn words(&mut self) -> &mut [u32] {
        bytemuck::pod_align_to_mut(&mut self.memory).1
    }
}

/// A frame on its way out.
struct Work<'a, C: PanelColor> {
    frame: Frame<'a, C>,
    strip: Strip<'a, C>,
    depth: DepthBuffer<'a>,
    /// The next window, before it is cut to the screen.
    next: Bounds,
}

impl<'a, C: PanelColor> Work<'a, C> {
    /// Shares out memory: the cache takes what it needs, up to two thirds, and the strips have the rest.
    fn new(memory: &'a mut [u32], scene: &'a Scene<'a, C>, screen: Size, see_through: bool) -> Self {
        let reserved = memory.len() / 3;
        let mut rest = &mut [][..];
        let frame = Frame::new(scene, screen, memory, reserved, &mut rest);
        let memory = rest;
        let (screen, layout) = (frame.view.screen, Layout::of::<C::Format>());
        let depth_bytes = if frame.needs_depth() || see_through { 2 << layout.row_bits } else { 0 };

        // A cell and its depths are the unit. If a line of them does not fit, the screen is drawn in tiles.
        let cells = (4 * (memory.len() - 2)) / ((1 << layout.byte_bits) + depth_bytes);
        let width = screen.width().clamp(1, cells);
        let rows = ((cells / width) << layout.row_bits).min(screen.height().next_multiple_of(8));
        let (pixels, rest) = memory.split_at_mut(Strip::<C>::words(width as u32, rows as u32));
        let depth = DepthBuffer::new(
            &mut rest[..if depth_bytes == 0 { 0 } else { DepthBuffer::words(width as u32, rows as u32) }],
        );
        Self {
            frame,
            strip: Strip::new(pixels),
            depth,
            next: Bounds { left: 0, top: 0, right: width as i32, bottom: rows as i32 },
        }
    }

    /// Draws the next window into the strip, or says that there are no more.
    fn draw_next(&mut self, emit: Option<Emit<'_, C>>) -> bool {
        let (screen, Bounds { left, top, right, bottom }) = (self.frame.view.screen, self.next);
        let window = self.next.within(&screen);
        self.next = match right < screen.right {
            true => Bounds { left: right, top, right: 2 * right - left, bottom },
            false => Bounds { left: 0, top: bottom, right: right - left, bottom: 2 * bottom - top },
        };
        !window.is_empty() && self.frame.draw_window(window, &mut self.strip, &mut self.depth, emit).is_ok()
    }
}

/// Sends each run of pixels that something was drawn on.
fn send_covered<D>(canvas: &Canvas<'_, <D::Color as PanelColor>::Format>, display: &mut D) -> Result<(), D::Error>
where
    D: DrawTarget<Color: PanelColor>,
{
    let (window, touched, origin) = (canvas.window, canvas.touched, display.bounding_box().top_left);
    for y in touched.top..touched.bottom {
        let mut left = touched.left;
        for depths in
            canvas.depth[window.pixel_index(left, y)..][..touched.width()].chunk_by(|a, b| (*a == 0) == (*b == 0))
        {
            let run = Bounds { left, top: y, right: left + depths.len() as i32, bottom: y + 1 };
            if depths[0] != 0 {
                display
                    .fill_contiguous(&run.to_rectangle().translate(origin), Colors::new(canvas.cells, window, run))?;
            }
            left = run.right;
        }
    }
    Ok(())
}
