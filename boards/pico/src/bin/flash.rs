//! What `cargo run` does with the firmware: copies it to a Pico that was plugged in with BOOTSEL held.

fn main() -> std::process::ExitCode {
    mote3d_flash::run()
}
