use crate::{Fixed, Mat4, Mesh, PanelColor, Pose, Style, Vec3};

/// A mesh, somewhere, drawn in some style. Any number of objects can share one mesh.
///
/// ```
/// use embedded_graphics::pixelcolor::Rgb565;
/// use mote3d::{Color, Mesh, Object, Pose, Style, vec3};
///
/// let planet = Pose::at(vec3!(5, 0, 0)).matrix();
/// let moon: Object<Rgb565> = Object::new(&Mesh::SPHERE, Style::smooth(Color::WHITE))
///     .with_pose(Pose::at(vec3!(2, 0, 0)).scaled(0.25))
///     .with_parent(&planet);
/// assert_eq!(moon.matrix().transform_point(vec3!(0, 0, 0)), vec3!(7, 0, 0));
/// ```
#[derive(Clone, Copy, Hash)]
pub struct Object<'a, C: PanelColor> {
    /// Its shape.
    pub mesh: &'a Mesh<'a>,
    /// Where it is, relative to its parent.
    pub pose: Pose,
    /// A transform applied after the pose: another object's [`matrix`](Self::matrix), or any affine matrix.
    pub parent: Option<&'a Mat4>,
    /// How it looks.
    pub style: Style<C>,
}

impl<'a, C: PanelColor> Object<'a, C> {
    /// At the origin, at the mesh's own size.
    pub const fn new(mesh: &'a Mesh<'a>, style: Style<C>) -> Self {
        Self { mesh, pose: Pose::IDENTITY, parent: None, style }
    }

    /// Moved to a position.
    pub const fn at(self, position: Vec3) -> Self {
        self.with_pose(Pose { position, ..self.pose })
    }

    /// With this position, rotation and scale.
    pub const fn with_pose(self, pose: Pose) -> Self {
        Self { pose, ..self }
    }

    /// Carried by a parent.
    pub const fn with_parent(self, parent: &'a Mat4) -> Self {
        Self { parent: Some(parent), ..self }
    }

    /// From its mesh's axes to the world's.
    pub fn matrix(&self) -> Mat4 {
        self.body().matrix()
    }

    /// The centre and radius of a sphere, in the world, that holds it. A parent can make the sphere roomier than it
    /// need be.
    pub fn bounding_sphere(&self) -> (Vec3, Fixed) {
        let (center, stretch) = self.body().center_and_stretch();
        (center, Fixed(stretch) * self.mesh.radius())
    }

    #[inline(always)]
    pub(crate) fn body(&self) -> Body<'_> {
        Body { mesh: self.mesh, pose: &self.pose, parent: self.parent }
    }
}

/// The part of an object that does not depend on the colour type.
#[derive(Clone, Copy)]
pub(crate) struct Body<'a> {
    pub mesh: &'a Mesh<'a>,
    pose: &'a Pose,
    parent: Option<&'a Mat4>,
}

impl Body<'_> {
    #[inline]
    pub(crate) fn matrix(&self) -> Mat4 {
        let mut matrix = self.pose.matrix();
        if let Some(parent) = self.parent {
            parent.carry(&mut matrix);
        }
        matrix
    }

    /// Its origin in the world, and the bits of a [`Fixed`] factor that no length grows by more than.
    #[inline]
    pub(crate) fn center_and_stretch(&self) -> (Vec3, i32) {
        let [x, y, z] = self.pose.scale.bits().map(i32::saturating_abs);
        let stretch = x.max(y).max(z);
        match self.parent {
            None => (self.pose.position, stretch),
            Some(parent) => (parent.transform_point(self.pose.position), (Fixed(stretch) * parent.stretch()).0),
        }
    }

    pub(crate) fn is_mirrored(&self) -> bool {
        let [x, y, z] = self.pose.scale.bits();
        (x ^ y ^ z < 0) != self.parent.is_some_and(Mat4::mirrors)
    }
}
