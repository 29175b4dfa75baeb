//! Layout files. Whatever reads must write back the same, and cut up its own template.
#![no_main]

use tilewright_art::{Layout, Sheet, SheetOptions};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(layout) = Layout::from_toml(text) else { return };
    assert!(Layout::from_toml(&layout.to_toml()).is_ok_and(|again| again == layout));
    if let Ok(template) = layout.template(4, 4) {
        Sheet::bake(&template.into(), &SheetOptions::default().layout(layout))
            .expect("a template is a sheet");
    }
});
