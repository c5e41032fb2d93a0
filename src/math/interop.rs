//! Conversions through `mint`, which glam and nalgebra both speak.

use super::{Mat4, Quat, Vec3};

impl From<mint::Vector3<f32>> for Vec3 {
    fn from(vector: mint::Vector3<f32>) -> Self {
        Self::new(vector.x, vector.y, vector.z)
    }
}

impl From<mint::Point3<f32>> for Vec3 {
    fn from(point: mint::Point3<f32>) -> Self {
        mint::Vector3::from(point).into()
    }
}

impl From<Vec3> for mint::Vector3<f32> {
    fn from(vector: Vec3) -> Self {
        <[f32; 3]>::from(vector).into()
    }
}

impl From<mint::Quaternion<f32>> for Quat {
    fn from(mint::Quaternion { s, v }: mint::Quaternion<f32>) -> Self {
        Self::from_wxyz(s, v.x, v.y, v.z)
    }
}

impl From<Quat> for mint::Quaternion<f32> {
    fn from(rotation: Quat) -> Self {
        let [s, x, y, z] = rotation.to_wxyz();
        Self { s, v: [x, y, z].into() }
    }
}

/// The last row is taken to be 0, 0, 0, 1.
impl From<mint::ColumnMatrix4<f32>> for Mat4 {
    fn from(matrix: mint::ColumnMatrix4<f32>) -> Self {
        let [x, y, z, w] =
            [matrix.x, matrix.y, matrix.z, matrix.w].map(|column| Vec3::new(column.x, column.y, column.z));
        Self::from_columns(x, y, z, w)
    }
}

impl From<Mat4> for mint::ColumnMatrix4<f32> {
    fn from(matrix: Mat4) -> Self {
        let mut columns = matrix.columns().map(<[f32; 3]>::from).map(|[x, y, z]| [x, y, z, 0.0]);
        columns[3][3] = 1.0;
        columns.into()
    }
}
