//! Prints the seconds that a frame of painting takes, as JSON, for `cargo xtask bench`.

fn main() {
    let cases = [
        (64, Some(1.0)),
        (4096, Some(1.0)),
        (64, Some(2.0)),
        (4096, Some(2.0)),
        (4096, Some(0.25)),
        (4096, None),
    ];
    println!("{:?}", tilewright_studio::frame_times(cases));
}
