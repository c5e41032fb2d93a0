//! A scene as plain data, which the reference can read and any colour type can draw.

use super::{Look, Screen, Surface};
use embedded_graphics::{
    prelude::*,
    primitives::{PrimitiveStyle, Rectangle},
};
use mote3d::{
    Angle, BackEdges, Camera, Color, Fixed, Label, Light, Mat4, Mesh, Object, PanelColor, Pose, Quat, Renderer, Scene,
    Vec3, vec3,
};

#[derive(Clone, Copy, Debug)]
pub enum Lens {
    Degrees(f32),
    FocalPixels(f32),
    Orthographic(f32),
}

#[derive(Clone, Copy, Debug)]
pub struct Thing<'a> {
    pub mesh: Mesh<'a>,
    pub pose: Pose,
    pub parent: Option<Mat4>,
    pub look: Look,
}

impl<'a> Thing<'a> {
    pub fn new(mesh: Mesh<'a>, look: Look) -> Self {
        Self { mesh, pose: Pose::IDENTITY, parent: None, look }
    }

    pub fn at(self, position: Vec3) -> Self {
        Self { pose: Pose { position, ..self.pose }, ..self }
    }

    pub fn rotated(self, rotation: Quat) -> Self {
        Self { pose: self.pose.rotated(rotation), ..self }
    }

    pub fn scaled(self, scale: impl Into<Fixed>) -> Self {
        self.stretched(Vec3::splat(scale))
    }

    pub fn stretched(self, scale: Vec3) -> Self {
        Self { pose: Pose { scale, ..self.pose }, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Lamp {
    pub towards: Vec3,
    pub strength: f32,
    pub follows_camera: bool,
}

/// A label that is a filled rectangle.
#[derive(Clone, Copy, Debug)]
pub struct Tag {
    pub anchor: Option<Vec3>,
    pub area: Rectangle,
    pub color: Color,
}

#[derive(Clone, Debug)]
pub struct Stage<'a> {
    pub size: Size,
    pub lens: Lens,
    pub eye: Vec3,
    pub facing: Quat,
    pub things: Vec<Thing<'a>>,
    pub background: Color,
    /// The ambient strength and the lights, if they are not the default.
    pub lighting: Option<(f32, Vec<Lamp>)>,
    pub fog: Option<(f32, f32)>,
    pub tags: Vec<Tag>,
}

impl<'a> Stage<'a> {
    /// Seen from three units away, on a screen whose sides are multiples of nothing convenient.
    pub fn new(things: impl Into<Vec<Thing<'a>>>) -> Self {
        Self {
            size: Size::new(101, 75),
            lens: Lens::Degrees(50.0),
            eye: vec3!(0, 0, 3),
            facing: Quat::IDENTITY,
            things: things.into(),
            background: Color::BLACK,
            lighting: None,
            fog: None,
            tags: Vec::new(),
        }
    }

    /// With the camera moved, and turned to face a point.
    pub fn seen_from(self, eye: Vec3, target: Vec3) -> Self {
        Self { eye, facing: self.camera().at(eye).look_at(target).rotation, ..self }
    }

    pub fn camera(&self) -> Camera {
        let mut camera = match self.lens {
            Lens::Degrees(degrees) => Camera::perspective(Angle::from_degrees(degrees)),
            Lens::FocalPixels(pixels) => Camera::focal_length(pixels),
            Lens::Orthographic(height) => Camera::orthographic(height),
        };
        (camera.position, camera.rotation) = (self.eye, self.facing);
        camera
    }

    pub fn with_scene<C: PanelColor, R>(&self, visit: impl FnOnce(&Scene<'_, C>) -> R) -> R {
        let camera = self.camera();
        let objects = Vec::from_iter(self.things.iter().map(|thing| {
            let object = Object::new(&thing.mesh, thing.look.style()).with_pose(thing.pose);
            thing.parent.as_ref().map_or(object, |parent| object.with_parent(parent))
        }));
        let lights = Vec::from_iter(self.lighting.iter().flat_map(|(_, lamps)| lamps).map(|lamp| {
            let light = if lamp.follows_camera { Light::from_camera } else { Light::from_direction };
            light(lamp.towards).with_strength(lamp.strength)
        }));
        let filled = |tag: &Tag| tag.area.into_styled(PrimitiveStyle::with_fill(C::from(tag.color)));
        let sprites = Vec::from_iter(self.tags.iter().map(filled));
        let labels = Vec::from_iter(self.tags.iter().zip(&sprites).map(|(tag, sprite)| match tag.anchor {
            Some(anchor) => Label::at(anchor, sprite),
            None => Label::on_screen(sprite),
        }));

        let mut scene = Scene::new(&camera, &objects).with_background(self.background);
        if let Some((ambient, _)) = self.lighting {
            scene = match lights.len() {
                0 => scene.with_lights(&[]),
                1 => scene.with_lights::<1>(lights.first_chunk().unwrap()),
                2 => scene.with_lights::<2>(lights.first_chunk().unwrap()),
                3 => scene.with_lights::<3>(lights.first_chunk().unwrap()),
                _ => scene.with_lights::<4>(lights.first_chunk().unwrap()),
            }
            .with_ambient(ambient);
        }
        scene = self.fog.map_or(scene, |(start, end)| scene.with_fog(start, end));
        visit(&if labels.is_empty() { scene } else { scene.with_labels(&labels) })
    }

    pub fn cache_words(&self) -> usize {
        self.things.iter().map(|thing| thing.mesh.cache_words()).sum()
    }

    /// A renderer too small for one row draws tiles, and a texture is then sampled a little differently.
    pub fn has_textures(&self) -> bool {
        let is_textured =
            |thing: &Thing<'_>| matches!(thing.look.surface, Some(Surface::Textured | Surface::TexturedUnlit));
        self.things.iter().any(|thing| is_textured(thing) && thing.mesh.texture().is_some())
    }

    /// Whether anything in it mixes with what is underneath.
    pub fn blends(&self) -> bool {
        self.things.iter().map(|thing| thing.look).any(|look| {
            let is_dimmed = look.lines.is_some_and(|lines| matches!(lines.back, Some(BackEdges::Dimmed(_))));
            look.opacity != 1.0 || look.antialiased || is_dimmed || look.dots.is_some_and(|dots| dots.far.is_some())
        })
    }

    /// Its picture, from the default renderer.
    pub fn draw<C: PanelColor>(&self) -> Screen<C> {
        let mut screen = Screen::new(self.size);
        self.with_scene(|scene| Renderer::new().draw(scene, &mut screen)).unwrap();
        screen
    }
}
