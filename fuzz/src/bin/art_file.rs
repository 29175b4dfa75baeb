//! PNG and Aseprite files.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(source) = tilewright_art::Source::decode(bytes) {
        let (frames, durations) = (source.frames(), source.durations());
        assert!(frames.iter().all(|frame| frame.size() == frames[0].size()));
        assert!(durations.is_empty() || durations.len() == frames.len());
    }
});
