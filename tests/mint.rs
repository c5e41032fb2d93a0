//! The `mint` feature, with glam at the other end.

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

    assert_eq!(ours.0, Vec3::new(1.5, -2, 300.25));
    assert_eq!(Vec3::from(mint::Point3::from(vector)), ours.0);
    for axis in glam::Vec3::AXES {
        let real = |vector: Vec3| glam::Vec3::from(mint::Vector3::from(vector));
        assert!(real(ours.1 * convert::<_, Vec3>(axis)).abs_diff_eq(rotation * axis, 2e-4));
        assert!(real(ours.2.transform_point(convert(axis))).abs_diff_eq(matrix.transform_point3(axis), 1e-4));
    }

    assert_eq!(glam::Vec3::from(mint::Vector3::from(ours.0)), vector);
    assert!(glam::Quat::from(mint::Quaternion::from(ours.1)).abs_diff_eq(rotation, 1e-6));
    assert!(glam::Mat4::from(mint::ColumnMatrix4::from(ours.2)).abs_diff_eq(matrix, 1.0 / 65536.0));
}
