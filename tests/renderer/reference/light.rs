//! Lambert's law, and Blinn's highlights for a distant viewer.

use super::{Between, Body, Eye};
use crate::support::{Stage, real_vector};
use glam::DVec3;

pub struct Lights {
    ambient: f64,
    /// Towards each, in the camera's axes, and its strength.
    lamps: Vec<(DVec3, f64)>,
}

/// What falls on one point, each from 0 to 1.
#[derive(Clone, Copy)]
pub struct Lit {
    pub diffuse: Between,
    pub gloss: Between,
}

impl Lit {
    pub const FULLY: Self = Self { diffuse: Between { low: 1.0, high: 1.0 }, gloss: Between { low: 0.0, high: 0.0 } };
}

impl Lights {
    pub fn new(stage: &Stage<'_>, eye: &Eye) -> Self {
        let Some((ambient, lamps)) = &stage.lighting else {
            return Self { ambient: 0.2, lamps: vec![(DVec3::new(1.0, 2.0, 3.0).normalize(), 0.8)] };
        };
        let lamps = lamps.iter().map(|lamp| {
            let towards = real_vector(lamp.towards).normalize_or_zero();
            (if lamp.follows_camera { towards } else { eye.turned(towards) }, lamp.strength.into())
        });
        Self { ambient: (*ambient).into(), lamps: lamps.collect() }
    }

    /// For a normal in the mesh's axes that is known to within `error` radians.
    pub fn on(&self, body: &Body, normal: DVec3, error: f64) -> Lit {
        let distortion = body.distortion();
        // A stored normal's length is off by up to 0.7%. On a stretched object it is rounded to 127ths again.
        let rounding = (normal.length() - 1.0).abs() + if distortion > 1.001 { 0.012 } else { 0.0 };
        let error = (error + body.matrix_error()) * distortion + rounding;
        if error > 0.5 {
            let anything = Between { low: 0.0, high: 1.0 };
            return Lit { diffuse: anything, gloss: anything };
        }
        let normal = (body.to_eye.matrix3.inverse().transpose() * normal).normalize();
        let total = |direction: fn(DVec3) -> DVec3, exponent: i32, least_z: f64| {
            Between { low: -error - 0.001, high: error + 0.001 }.map(|error| {
                let cosine = |towards| (normal.angle_between(direction(towards)) - error).clamp(0.0, 3.0).cos();
                let shining = self
                    .lamps
                    .iter()
                    .filter(|(towards, _)| *towards != DVec3::ZERO && towards.z + error.signum() / 1000.0 > least_z);
                shining.map(|&(towards, strength)| strength * cosine(towards).max(0.0).powi(exponent)).sum::<f64>()
            })
        };
        // Strengths are rounded to 255ths, and each light's part is rounded down to one.
        let levels = (0.5 + 1.5 * self.lamps.len() as f64) / 255.0;
        let diffuse = total(|towards| towards, 1, -2.0).map(|sum| sum + self.ambient);
        // A light from straight behind makes no highlight.
        let gloss = total(|towards| (towards + DVec3::Z).normalize(), 32, -0.99);
        Lit {
            diffuse: diffuse.widened(levels + rounding * (diffuse.high - self.ambient)).share(),
            // The 32nd power magnifies the error of a 14-bit cosine.
            gloss: gloss.widened(levels + 0.02 * gloss.high).share().map(|gloss| gloss * f64::from(body.look.specular)),
        }
    }
}
