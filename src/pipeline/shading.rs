//! How much light a normal catches.

use super::Eye;
use crate::{
    Light, Normal,
    hint::{keep_loop_rolled, rolled_mut},
    math::{
        int::{cross, direction, dot, dot_in_turn, to_14_bits, to_unit},
        rows::{Rows, product, transposed},
    },
    scene::{Body, Lighting},
};
use bytemuck::{Pod, Zeroable};

/// The lights as one object sees them. If the object keeps its shape they are in its own axes, so that normals need
/// no transforming; otherwise they are in the camera's.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Shading {
    ambient: u8,
    light_count: u8,
    /// Towards each light, such that the dot product with a normal is the shade times 2^13.
    lights: [[i16; 3]; Lighting::MAX_LIGHTS],
    /// Halfway between each light and the viewer, with length 2^14.
    halfways: [[i16; 3]; Lighting::MAX_LIGHTS],
    /// What takes a normal's steps to 128ths of them: ±128. A mirror turns the normal matrix inside out.
    normal_scale: i16,
    /// The rows that take a normal to the camera's axes, with some length. Only set for a distorted object.
    normal_matrix: Rows,
}

/// Sets an object's shading, given its [axes](Eye::set_axes).
pub(crate) type SetShading = fn(&mut Shading, &Lighting<'_>, &Eye<'_>, &Rows, &Body<'_>);

/// One light, and the ambient, on an object that keeps its shape.
#[derive(Clone, Copy)]
pub(crate) struct SoleLight {
    towards: [i32; 3],
    ambient: i32,
}

impl SoleLight {
    #[inline(always)]
    pub(crate) fn shade(&self, normal: &Normal, back: bool) -> u8 {
        let caught = dot_in_turn(normal.steps(), &self.towards);
        (self.ambient + ((if back { -caught } else { caught }) >> 13).max(0)).min(255) as u8
    }
}

/// Set in `light_count` if the object is stretched or sheared.
const DISTORTED: u8 = 0x80;

#[inline(always)]
fn wide([x, y, z]: [i16; 3]) -> [i32; 3] {
    [x.into(), y.into(), z.into()]
}

/// A vector times `factor / 2^16`.
#[inline(always)]
fn narrow(vector: [i32; 3], factor: i32) -> [i16; 3] {
    vector.map(|part| ((part * factor) >> 16) as i16)
}

impl Shading {
    pub(crate) const WORDS: usize = size_of::<Self>() / 4;

    /// `axes` are from [`Eye::set_axes`].
    #[inline(never)]
    pub(crate) fn set(&mut self, lighting: &Lighting<'_>, eye: &Eye<'_>, axes: &Rows, body: &Body<'_>) {
        (self.ambient, self.light_count) = (lighting.ambient, lighting.lights.len() as u8);
        self.normal_scale = 128;
        let (mut own_axes, mut per_level) = (Some(axes), 258);
        if body.is_distorted(axes) {
            self.set_normal_matrix(axes);
            self.normal_scale -= 256 * i16::from(body.is_mirrored());
            // A transformed normal has 128 steps in place of 127.
            (own_axes, per_level) = (None, 256);
        }
        for (scaled, light) in rolled_mut(&mut self.lights).iter_mut().zip(lighting.lights) {
            let mut towards = light.towards;
            turn(&mut towards, light, eye);
            bring_into(&mut towards, own_axes);
            *scaled = narrow(towards, i32::from(light.strength) * per_level);
            keep_loop_rolled();
        }
    }

    /// The cofactors of a matrix carry normals as the matrix carries surfaces.
    #[inline(always)]
    fn set_normal_matrix(&mut self, axes: &Rows) {
        let [mut column, mut next, mut last] = axes.each_ref();
        for own in rolled_mut(&mut self.normal_matrix) {
            *own = cross(*next, *last);
            (column, next, last) = (next, last, column);
            keep_loop_rolled();
        }
        self.normal_matrix = transposed(self.normal_matrix);
        to_14_bits(self.normal_matrix.as_flattened_mut());
        self.light_count |= DISTORTED;
    }

    /// As [`set`](Self::set), for a surface with highlights.
    pub(crate) fn set_glossy(&mut self, lighting: &Lighting<'_>, eye: &Eye<'_>, axes: &Rows, body: &Body<'_>) {
        self.set(lighting, eye, axes, body);
        let axes = (!self.is_distorted()).then_some(axes);
        for (own, light) in self.halfways.iter_mut().zip(lighting.lights) {
            let mut halfway = light.towards;
            turn(&mut halfway, light, eye);
            // A light from straight behind has no halfway vector.
            halfway = if halfway[2] > -16_220 { [halfway[0], halfway[1], halfway[2] + (1 << 14)] } else { [0; 3] };
            halfway = direction(halfway);
            bring_into(&mut halfway, axes);
            *own = narrow(halfway, 1 << 16);
            keep_loop_rolled();
        }
    }

    #[inline(always)]
    fn is_distorted(&self) -> bool {
        self.light_count & DISTORTED != 0
    }

    /// The light on a surface, from 0 to 255; on its `back`, if that is the side in view.
    #[inline(always)]
    pub(crate) fn shade(&self, normal: &Normal, back: bool) -> u8 {
        match self.sole_light() {
            Some(light) => light.shade(normal, back),
            None => self.shade_by_all(normal, back),
        }
    }

    /// The quick way to shade, where it applies.
    #[inline(always)]
    pub(crate) fn sole_light(&self) -> Option<SoleLight> {
        (self.light_count == 1).then(|| SoleLight { towards: wide(self.lights[0]), ambient: self.ambient.into() })
    }

    #[inline(never)]
    pub(crate) fn shade_by_all(&self, normal: &Normal, back: bool) -> u8 {
        let (normal, mut shade) = (self.facing(normal, back), i32::from(self.ambient));
        for at in 0..usize::from(self.light_count & !DISTORTED) {
            shade += (dot(wide(self.lights[at % Lighting::MAX_LIGHTS]), normal) >> 20).max(0);
            keep_loop_rolled();
        }
        shade.min(255) as u8
    }

    /// How much a surface mirrors the lights, from 0 to 255: Blinn's model, with an exponent of 32.
    pub(crate) fn gloss(&self, normal: &Normal, back: bool) -> u8 {
        /// Of a normal and a halfway vector whose cosine is 0.8. Below it there is not one level of gloss.
        const LEAST_PRODUCT: i32 = (127 << 21) / 5 * 4;
        let (normal, mut gloss) = (self.facing(normal, back), 0);
        for (light, halfway) in self.lights.iter().zip(&self.halfways).take(usize::from(self.light_count & !DISTORTED))
        {
            if dot(normal, wide(*halfway)) >= LEAST_PRODUCT {
                // A normal's rounding would show after so high a power.
                let cosine = (dot(direction(normal), wide(*halfway)) >> 14).min(1 << 14);
                let strength = dot(wide(*light), direction(wide(*light))) >> 20;
                gloss += ((0..5).fold(cosine, |power, _| (power * power) >> 14) * strength) >> 14;
            }
            keep_loop_rolled();
        }
        gloss.min(255) as u8
    }

    /// A normal in the axes of the lights, in 128ths of its own steps.
    #[inline(always)]
    fn facing(&self, normal: &Normal, back: bool) -> [i32; 3] {
        let scale = i32::from(if back { -self.normal_scale } else { self.normal_scale });
        let mut normal = normal.steps().map(|part| part * scale);
        bring_into(&mut normal, self.is_distorted().then_some(&self.normal_matrix));
        normal
    }
}

/// Brings the direction of a light into the camera's axes.
#[inline(always)]
fn turn(towards: &mut [i32; 3], light: &Light, eye: &Eye<'_>) {
    if !light.follows_camera {
        eye.turn(towards);
    }
}

/// Given some axes, brings a direction into them, with the length 2^14.
#[inline(never)]
fn bring_into(vector: &mut [i32; 3], axes: Option<&Rows>) {
    if let Some([x, y, z]) = axes {
        *vector = [product(x, vector), product(y, vector), product(z, vector)];
        to_unit(vector);
    }
}
