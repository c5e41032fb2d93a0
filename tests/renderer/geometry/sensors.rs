use super::assert_same_rotation;
use crate::support::{real_rotation, real_vector, turned};
use glam::{DMat3, DQuat, DVec3};
use mote3d::{Axis, Quat, SensorAxes};

const AXES: [(Axis, DVec3); 6] = [
    (Axis::X, DVec3::X),
    (Axis::Y, DVec3::Y),
    (Axis::Z, DVec3::Z),
    (Axis::MinusX, DVec3::NEG_X),
    (Axis::MinusY, DVec3::NEG_Y),
    (Axis::MinusZ, DVec3::NEG_Z),
];

/// From the axes of something with this forward and up, to ours.
fn to_ours(forward: DVec3, up: DVec3) -> DQuat {
    DQuat::from_mat3(&DMat3::from_cols(forward.cross(up), up, -forward)).inverse()
}

fn mountings() -> Vec<(SensorAxes, DQuat)> {
    let pairs = AXES.into_iter().flat_map(|forward| AXES.map(|up| (forward, up)));
    pairs.filter_map(|(forward, up)| Some((SensorAxes::new(forward.0, up.0)?, to_ours(forward.1, up.1)))).collect()
}

fn as_reported(orientation: DQuat) -> Quat {
    let [x, y, z, w] = orientation.as_quat().to_array();
    Quat::from_wxyz(w, x, y, z)
}

#[test]
fn each_of_the_24_mountings_turns_a_reading_into_our_axes() {
    assert_eq!(mountings().len(), 24);
    for (axes, mounting) in mountings() {
        assert_near!(real_vector(axes.vector([1, -20, 300])), mounting * DVec3::new(1.0, -20.0, 300.0), 1e-9);
    }
}

/// A filter reports how the sensor lies in the filter's own world, which does not turn with the mounting.
#[test]
fn a_filter_s_orientation_gives_the_model_s_however_the_sensor_is_mounted() {
    type Convert = fn(SensorAxes, Quat) -> Quat;
    let worlds: [(Convert, _); 2] = [(SensorAxes::rotation, DVec3::Z), (SensorAxes::rotation_ned, DVec3::NEG_Z)];
    for ((axes, mounting), (convert, up)) in mountings().into_iter().flat_map(|one| worlds.map(|world| (one, world))) {
        let shown = |model: DQuat| convert(axes, as_reported(to_ours(DVec3::X, up).inverse() * model * mounting));
        // Only the heading that counts as zero is open to choice.
        let level = real_rotation(shown(DQuat::IDENTITY));
        assert_near!(level * DVec3::Y, DVec3::Y, 1e-4);
        let model = real_rotation(turned(25, -40, 110));
        assert_same_rotation(shown(model), level * model, 1e-4);
    }
}

#[test]
fn the_named_conventions_start_level_and_facing_ahead() {
    assert_eq!(SensorAxes::X_FORWARD_Z_UP.rotation(Quat::IDENTITY), Quat::IDENTITY);
    assert_eq!(SensorAxes::Y_FORWARD_Z_UP.rotation(Quat::IDENTITY), Quat::IDENTITY);
    let [yaw, pitch, roll] = [110f64, -40.0, 25.0].map(f64::to_radians);
    let aerospace = as_reported(DQuat::from_euler(glam::EulerRot::ZYX, yaw, pitch, roll));
    assert_same_rotation(
        SensorAxes::X_FORWARD_Z_DOWN.rotation_ned(aerospace),
        real_rotation(turned(25, -40, 110)),
        1e-4,
    );
}
