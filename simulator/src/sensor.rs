//! Attitudes from lines on standard input, such as a board's serial port.

use mote3d::{Angle, Axis, Quat, SensorAxes};
use std::{
    io::{BufRead, stdin},
    sync::mpsc::{Receiver, sync_channel},
    thread,
    time::{Duration, Instant},
};

const HELP: &str = "\
For attitude: the sensor's axes that point at the nose and upwards, such as y,z or x,-z.
The renderer's nose is -z and its up is y.

The demo follows lines piped to standard input. Words between the numbers are skipped:
  ROLL PITCH YAW  degrees: right wing down, nose up, nose right
  W X Y Z         a quaternion in the sensor's axes";

/// How to read a sensor's quaternions.
#[derive(clap::Args, Clone, Copy)]
pub struct Mounting {
    /// For attitude: the sensor's axes that point at the nose and upwards, such as y,z or x,-z
    #[arg(long, value_name = "FORWARD,UP", default_value = "x,z", allow_hyphen_values = true)]
    #[arg(value_parser = parse_axes, long_help = HELP)]
    axes: SensorAxes,
    /// For attitude: the quaternions' world has z down, as north-east-down has
    #[arg(long)]
    ned: bool,
}

/// The lines that may wait to be shown. A faster sender is held up.
const BACKLOG: usize = 4096;

pub struct Sensor {
    readings: Receiver<Result<Quat, String>>,
    problem: Option<String>,
}

impl Sensor {
    pub fn on_standard_input(mounting: Mounting) -> Self {
        let (sender, readings) = sync_channel(BACKLOG);
        thread::spawn(move || {
            let lines = (1u64..).zip(stdin().lock().split(b'\n').map_while(Result::ok));
            lines.filter(|(_, line)| !line.trim_ascii().is_empty()).try_for_each(|(number, line)| {
                let reading = parse(&String::from_utf8_lossy(&line), mounting);
                sender.send(reading.ok_or_else(|| format!("input line {number} does not hold 3 or 4 finite numbers")))
            })
        });
        Self { readings, problem: None }
    }

    /// The last good reading of the next `count`, waiting for them no longer than `patience`.
    pub fn latest(&mut self, count: usize, patience: Duration) -> Option<Quat> {
        let (deadline, mut latest) = (Instant::now() + patience, None);
        for taken in 0..count {
            let left = deadline.saturating_duration_since(Instant::now());
            if left.is_zero() && taken >= BACKLOG {
                break;
            }
            match self.readings.recv_timeout(left) {
                Ok(Ok(reading)) => (latest, self.problem) = (Some(reading), None),
                Ok(Err(problem)) => self.problem = Some(problem),
                Err(_) => break,
            }
        }
        latest
    }

    /// What was wrong with the last line.
    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }
}

fn parse(line: &str, Mounting { axes, ned }: Mounting) -> Option<Quat> {
    let words = line.split(|letter: char| letter.is_whitespace() || ",;:=()[]{}°\u{feff}".contains(letter));
    let numbers: Vec<f32> = words.filter_map(|word| word.parse().ok()).collect();
    match numbers[..] {
        _ if !numbers.iter().all(|number| number.is_finite()) => None,
        [roll, pitch, yaw] => {
            let [roll, pitch, yaw] = [roll, pitch, yaw].map(Angle::from_degrees);
            Some(Quat::from_roll_pitch_yaw(roll, pitch, yaw))
        }
        [w, x, y, z] if ned => Some(axes.rotation_ned(Quat::from_wxyz(w, x, y, z))),
        [w, x, y, z] => Some(axes.rotation(Quat::from_wxyz(w, x, y, z))),
        _ => None,
    }
}

fn parse_axes(text: &str) -> Result<SensorAxes, &'static str> {
    let axis = |name: &str| match name.trim().to_ascii_lowercase().as_str() {
        "x" => Some(Axis::X),
        "y" => Some(Axis::Y),
        "z" => Some(Axis::Z),
        "-x" => Some(Axis::MinusX),
        "-y" => Some(Axis::MinusY),
        "-z" => Some(Axis::MinusZ),
        _ => None,
    };
    text.split_once(',')
        .and_then(|(forward, up)| SensorAxes::new(axis(forward)?, axis(up)?))
        .ok_or("expected two of x, y, z, -x, -y and -z that are at right angles, such as x,z")
}
