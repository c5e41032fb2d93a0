use super::{STEP, in_range, radians};
use crate::{
    properties::{
        numbers::{angle, any_number, any_vector, color},
        seeded,
    },
    reference::rgb,
    support::{real, real_vector},
};
use embedded_graphics::pixelcolor::*;
use mote3d::{Angle, Color, Fixed, Vec3, fixed};
use proptest::prelude::*;
use std::f64::consts::{PI, TAU};

fn saturated(value: f64) -> f64 {
    value.clamp(-32768.0, 32768.0 - STEP)
}

/// From −π up to π.
fn wrapped(radians: f64) -> f64 {
    (radians + PI).rem_euclid(TAU) - PI
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn arithmetic_rounds_and_saturates(a in any_number(), b in any_number(), amount in any_number()) {
        let (x, y) = (real(a), real(b));
        assert_eq!([a + b, a - b, -a, a.abs()].map(real), [x + y, x - y, -x, x.abs()].map(saturated));
        assert_eq!([a.floor(), a.round()].map(f64::from), [x.floor(), (x + 0.5).floor()]);
        assert_near!(real(a * b), saturated(x * y), STEP / 2.0);
        assert_near!(real(a / b), if x == 0.0 { 0.0 } else { saturated(x / y) }, STEP);
        assert_near!(real(a.sqrt()), x.max(0.0).sqrt(), STEP);
        assert_near!(real(a.lerp(b, amount)), saturated(x + (y - x) * real(amount)), STEP);
    }

    #[test]
    fn floats_and_integers_go_in_and_out(number in any_number(), float in any::<f32>(), whole in any::<i32>()) {
        assert_eq!(number.to_f32(), real(number) as f32);
        for float in [float, number.to_f32(), number.to_f32() / 7.0] {
            assert_near!(real(float.into()), saturated(float.into()), STEP);
        }
        for whole in [whole, whole >> 16] {
            assert_eq!(real(whole.into()), saturated(whole.into()));
        }
    }

    #[test]
    fn numbers_print_as_decimals(number in any_number(), decimals in 0..=5usize) {
        let text = format!("{number:.decimals$}");
        assert_eq!(text.split_once('.').map_or(0, |(_, fraction)| fraction.len()), decimals);
        assert_near!(text.parse::<f64>().unwrap(), real(number), 0.500_001 / 10f64.powi(decimals as i32));
    }

    #[test]
    fn vectors(a in any_vector(), b in any_vector(), factor in any_number()) {
        let (u, v) = (real_vector(a), real_vector(b));
        assert_eq!([a + b, a - b, -a].map(real_vector), [u + v, u - v, -u].map(in_range));
        assert_near!(real_vector(a * factor), in_range(u * real(factor)), STEP);
        assert_near!(real_vector(a.lerp(b, factor)), in_range(u + (v - u) * real(factor)), STEP);
        assert_near!(real(a.dot(b)), saturated(u.dot(v)), STEP);
        assert_near!(real_vector(a.cross(b)), in_range(u.cross(v)), STEP);
        assert_near!(real(a.length()), saturated(u.length()), STEP);
        assert_near!(real_vector(a.normalized()), u.normalize_or_zero(), 1.01 * STEP);
    }

    #[test]
    fn sines_and_cosines(angle in angle()) {
        assert_near!(real(angle.sin()), radians(angle).sin(), STEP);
        assert_near!(real(angle.cos()), radians(angle).cos(), STEP);
    }

    #[test]
    fn arc_tangents(y in any_number(), x in any_number()) {
        assert_near!(wrapped(radians(Angle::atan2(y, x)) - real(y).atan2(real(x))), 0.0, 1e-5);
    }

    #[test]
    fn angles_convert_and_wrap(degrees in -1000.0f32..1000.0, times in -50..50, factor in -3.0f32..3.0) {
        let (angle, wanted) = (Angle::from_degrees(degrees), f64::from(degrees).to_radians());
        for (got, wanted) in [
            (radians(angle), wanted),
            (real(angle.to_degrees()).to_radians(), wanted),
            (radians(Angle::from_radians(wanted as f32)), wanted),
            (radians(Angle::degrees(times * 100) - angle), f64::from(times * 100).to_radians() - wanted),
            (radians(angle * times), radians(angle) * f64::from(times)),
            (radians(angle.scaled(factor)), radians(angle) * real(factor.into())),
        ] {
            assert_near!(wrapped(got - wanted), 0.0, 2e-5);
        }
    }

    #[test]
    fn colors_mix(a in color(), b in color(), amount in any::<u8>()) {
        assert_near!(rgb(a.mix(b, amount)), rgb(a).lerp(rgb(b), f64::from(amount) / 255.0), 1.0);
        assert_eq!((a.mix(b, 0), a.mix(b, 255)), (a, b));
    }
}

#[test]
fn nan_and_infinity_have_stated_results() {
    let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
    assert_eq!(Vec3::from(odd), Vec3::new(0, Fixed::MAX, Fixed::MIN));
    assert_eq!([odd.map(Angle::from_degrees), odd.map(Angle::from_radians)], [[Angle::ZERO; 3]; 2]);
    assert_eq!(Angle::turns(1, 0), Angle::ZERO);
}

#[test]
fn numbers_print_with_padding_and_no_negative_zero() {
    assert_eq!(format!("{} {:+7.1} {:.1}", fixed!(-1.5), fixed!(2.26), fixed!(-0.01)), "-1.500    +2.3 0.0");
}

#[test]
fn a_small_step_added_for_an_hour_does_not_drift() {
    let (mut angle, step) = (Angle::ZERO, Angle::degrees(1));
    (0..60 * 3600).for_each(|_| angle += step);
    assert_near!(real(angle.to_degrees()), 0.0, 0.02);
}

#[test]
fn stock_colors_survive_the_trip_through_ours() {
    for color in (0..=u16::MAX).map(|bits| Rgb565::from(raw::RawU16::new(bits))) {
        assert_eq!(Rgb565::from(Color::from(color)), color);
        assert_eq!(Bgr555::from(Color::from(Bgr555::from(color))), color.into());
    }
    assert_eq!([Color::from(Bgr565::RED), Gray2::new(1).into()], [Color::hex(0xFF0000), Color::hex(0x555555)]);
    assert_eq!([BinaryColor::Off, BinaryColor::On].map(Color::from), [Color::BLACK, Color::WHITE]);
}
