use super::Look;
use crate::{
    Fixed, Mat4, Mesh, PanelColor, Pose, Style, Vec3,
    hint::{keep_loop_rolled, rolled, rolled_mut},
    math::{
        int::shift_all,
        rows::{Rows, product, rounded, transposed},
    },
    mesh::Quirks,
    paint::{FitDepth, Layer, Layers, Painter, Pass},
    pipeline::Counts,
    pixel::Format,
};
use core::{
    fmt,
    hash::{Hash, Hasher},
};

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
    /// Where it is, relative to its parent.
    pub pose: Pose,
    pub(crate) mesh: &'a Mesh<'a>,
    parent: Option<&'a dyn Parent>,
    pub(crate) look: Look,
    /// For its surface, its lines and its points.
    pub(crate) passes: [Option<&'static Pass<C>>; 3],
    /// What it wants of the cache.
    pub(crate) counts: Counts,
    /// Draws the scene's translucent faces. Set if this object's are among them.
    pub(crate) translucent: Option<Layer<C>>,
    pub(crate) layers: Layers,
    /// Set if it may need depth where the scene would not provide for that.
    pub(crate) fit_depth: Option<FitDepth<C>>,
}

impl<C: PanelColor> fmt::Debug for Object<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pose, mesh, parent, look, .. } = self;
        let mut object = f.debug_struct("Object");
        object.field("pose", pose).field("mesh", mesh).field("parent", parent).field("look", look).finish()
    }
}

impl<'a, C: PanelColor> Object<'a, C> {
    /// At the origin, at the mesh's own size.
    ///
    /// It picks the code that this mesh needs in this style, so that the rest costs no flash. To change either, make
    /// a new object: that takes about as long as a copy.
    #[inline(always)]
    pub const fn new(mesh: &'a Mesh<'a>, style: Style<C>) -> Self {
        let quirks = Quirks::of(mesh);
        let overlaps = match style.surface {
            Some(_) => style.has_strokes() || !quirks.has(Quirks::CONVEX),
            None => !mesh.vertex_colors.is_empty(),
        };
        let lines = Painter::pass(style.lines, quirks);
        let bins_edges = matches!(lines, Some(Pass { prepare: Some(_), .. }));
        let bins_faces = style.surface.is_some() || (bins_edges && style.look.minds_facing());
        let counts = Counts::wanted(mesh, style.look.light.is_some(), bins_faces, bins_edges);
        Self {
            pose: Pose::IDENTITY,
            mesh,
            parent: None,
            look: style.look,
            passes: [Painter::pass(style.surface, quirks), lines, Painter::pass(style.points, quirks)],
            counts: if style.translucent.is_some() { counts.translucent(mesh) } else { counts },
            translucent: style.translucent,
            layers: Layers::OPAQUE
                .when(style.surface.is_some() && style.translucent.is_none())
                .or(Layers::STROKES.when(style.has_strokes()))
                .or(Layers::OVERLAPPING.when(overlaps)),
            fit_depth: if overlaps || C::Format::ONE_BIT { style.fit_depth } else { None },
        }
    }

    /// Its shape.
    pub const fn mesh(&self) -> &'a Mesh<'a> {
        self.mesh
    }

    /// Moved to a position.
    pub const fn at(self, position: Vec3) -> Self {
        self.with_pose(Pose { position, ..self.pose })
    }

    /// With this position, rotation and scale.
    pub const fn with_pose(self, pose: Pose) -> Self {
        Self { pose, ..self }
    }

    /// With a transform applied after the pose: another object's [`matrix`](Self::matrix), or any affine matrix.
    pub const fn with_parent(self, parent: &'a Mat4) -> Self {
        Self { parent: Some(parent), ..self }
    }

    /// From its mesh's axes to the world's.
    pub fn matrix(&self) -> Mat4 {
        self.parent.map_or(self.pose.matrix(), |parent| *parent.matrix() * self.pose.matrix())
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
    parent: Option<&'a dyn Parent>,
}

impl Body<'_> {
    /// Sets the columns of its matrix, as the bits of [`Fixed`] numbers times `2^scale`, which must leave them within
    /// ±2^15.
    #[inline(always)]
    pub(crate) fn set_columns(&self, columns: &mut Rows, scale: i32) {
        if let Some(parent) = self.parent {
            return parent.set_carried_columns(columns, self.pose, scale);
        }
        self.pose.rotation.set_columns(columns);
        let mut sizes = self.pose.scale.bits();
        shift_all(&mut sizes, scale);
        for (column, size) in rolled_mut(columns).iter_mut().zip(rolled(&sizes)) {
            *column = column.map(|entry| rounded(entry.wrapping_mul(*size)));
            keep_loop_rolled();
        }
    }

    /// Its origin in the world, and the bits of a [`Fixed`] factor that no length grows by more than.
    #[inline]
    pub(crate) fn center_and_stretch(&self) -> (Vec3, i32) {
        let [x, y, z] = self.pose.scale.bits().map(i32::unsigned_abs);
        let mut sphere = (self.pose.position, x.max(y).max(z).min(i32::MAX as u32) as i32);
        if let Some(parent) = self.parent {
            parent.carry_sphere(&mut sphere);
        }
        sphere
    }

    /// Whether it may be stretched or sheared, given the columns of its matrix in any axes.
    #[inline(always)]
    pub(crate) fn is_distorted(&self, columns: &Rows) -> bool {
        let [x, y, z] = self.pose.scale.bits();
        self.parent.map_or(x != y || x != z, |parent| parent.distorts(columns))
    }

    #[inline(never)]
    pub(crate) fn is_mirrored(&self) -> bool {
        let [x, y, z] = self.pose.scale.bits();
        (x ^ y ^ z < 0) != self.parent.is_some_and(Parent::mirrors)
    }
}

/// What a matrix does to an object that it carries. As a trait object, it costs flash only where a parent is set.
trait Parent: Sync {
    fn matrix(&self) -> &Mat4;
    fn set_carried_columns(&self, columns: &mut Rows, pose: &Pose, scale: i32);
    fn carry_sphere(&self, center_and_stretch: &mut (Vec3, i32));
    fn mirrors(&self) -> bool;
    fn distorts(&self, carried_columns: &Rows) -> bool;
}

impl Parent for Mat4 {
    fn matrix(&self) -> &Mat4 {
        self
    }

    fn set_carried_columns(&self, columns: &mut Rows, pose: &Pose, scale: i32) {
        *columns = transposed((*self * pose.matrix()).rows);
        shift_all(columns.as_flattened_mut(), scale);
    }

    fn carry_sphere(&self, (center, stretch): &mut (Vec3, i32)) {
        // Rounding the pose's matrix can stretch it by two steps more, which a large parent magnifies.
        let own = Fixed(stretch.saturating_add(2));
        (*center, *stretch) = (self.transform_point(*center), self.stretched(own).0);
    }

    fn mirrors(&self) -> bool {
        Mat4::mirrors(self)
    }

    fn distorts(&self, [x, y, z]: &Rows) -> bool {
        let size = product(x, x);
        let errors = [product(y, y) - size, product(z, z) - size, product(x, y), product(y, z), product(z, x)];
        errors.iter().any(|error| error.unsigned_abs() > size as u32 >> 8)
    }
}

impl fmt::Debug for dyn Parent + '_ {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.matrix().fmt(f)
    }
}

impl Hash for dyn Parent + '_ {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.matrix().hash(state);
    }
}
