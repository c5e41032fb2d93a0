use super::{STEP, assert_same_rotation};
use crate::support::{real_matrix, real_vector};
use mote3d::{Mat4, Quat, Vec3};

/// Through `mint`'s type for it.
fn convert<T: mint::IntoMint, Ours: From<T::MintType>>(theirs: T) -> Ours {
    theirs.into().into()
}

#[test]
fn glam_s_types_go_in_and_come_back_through_mint() {
    let (vector, rotation) = (glam::vec3(1.5, -2.0, 300.25), glam::Quat::from_scaled_axis(glam::vec3(0.3, -1.0, 2.0)));
    let matrix = glam::Mat4::from_scale_rotation_translation(glam::vec3(1.0, -2.0, 3.0), rotation, vector);
    let ours: (Vec3, Quat, Mat4) = (convert(vector), convert(rotation), convert(matrix));

    assert_eq!(real_vector(ours.0), vector.as_dvec3());
    assert_eq!(Vec3::from(mint::Point3::from(vector)), ours.0);
    assert_same_rotation(ours.1, rotation.as_dquat(), 1e-6);
    assert!(glam::DMat4::from(real_matrix(ours.2)).abs_diff_eq(matrix.as_dmat4(), STEP));

    assert_eq!(glam::Vec3::from(mint::Vector3::from(ours.0)), vector);
    assert!(glam::Quat::from(mint::Quaternion::from(ours.1)).abs_diff_eq(rotation, 1e-6));
    assert!(glam::Mat4::from(mint::ColumnMatrix4::from(ours.2)).abs_diff_eq(matrix, STEP as f32));
}
