//! Small pictures of a surface, by which to judge how it will look.

use std::f32::consts::PI;

use glam::{Mat3, Vec2, Vec3};

const SIDE: usize = 96;

/// A parallel view of the unit sphere. Greater depths are nearer.
pub struct View(Mat3);

impl View {
    pub const PIXELS: usize = SIDE * SIDE;

    /// Views spread evenly over half the sphere, along a Fibonacci spiral.
    pub fn spread(count: usize) -> impl Iterator<Item = Self> {
        (0..count).map(move |step| {
            let height = (step as f32 + 0.5) / count as f32;
            let around =
                Vec2::from_angle((step + 1) as f32 * PI * (3.0 - 5f32.sqrt())) * (1.0 - height * height).sqrt();
            let towards_eye = Vec3::new(around.x, height, around.y);
            let right = towards_eye.any_orthonormal_vector();
            Self(Mat3::from_cols(right, towards_eye.cross(right), towards_eye).transpose())
        })
    }

    pub fn towards_eye(&self) -> Vec3 {
        self.0.row(2)
    }

    /// Calls `plot` with the index and depth of each pixel centre inside a triangle.
    pub fn fill(&self, corners: [Vec3; 3], mut plot: impl FnMut(usize, f32)) {
        let mut corners = corners.map(|corner| (self.0 * corner + 1.0) * (SIDE as f32 / 2.0));
        corners.sort_unstable_by(|a, b| a.y.total_cmp(&b.y));
        let [top, middle, bottom] = corners;
        let centres = |from: f32, to: f32| from.round() as usize..(to.round() as usize).min(SIDE);
        for row in centres(top.y, bottom.y) {
            let y = row as f32 + 0.5;
            let crossing = |from: Vec3, to: Vec3| from.lerp(to, (y - from.y) / (to.y - from.y));
            let long = crossing(top, bottom);
            let short = if y <= middle.y { crossing(top, middle) } else { crossing(middle, bottom) };
            for column in centres(long.x.min(short.x), long.x.max(short.x)) {
                plot(
                    row * SIDE + column,
                    long.z + (short.z - long.z) * (column as f32 + 0.5 - long.x) / (short.x - long.x),
                );
            }
        }
    }
}

/// Which pixels some triangles cover, from a few sides.
pub struct Silhouettes(Vec<bool>);

impl Silhouettes {
    pub fn new(triangles: impl Iterator<Item = [Vec3; 3]>) -> Self {
        let views: Vec<View> = View::spread(3).collect();
        let mut covered = vec![false; views.len() * View::PIXELS];
        for corners in triangles {
            for (view, pixels) in views.iter().zip(covered.chunks_mut(View::PIXELS)) {
                view.fill(corners, |pixel, _| pixels[pixel] = true);
            }
        }
        Self(covered)
    }

    /// The share of the pixels in either that are not in both.
    pub fn difference(&self, other: &Self) -> f32 {
        let pairs = || self.0.iter().zip(&other.0);
        pairs().filter(|(a, b)| a != b).count() as f32 / pairs().filter(|&(&a, &b)| a || b).count().max(1) as f32
    }
}
