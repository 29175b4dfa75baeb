//! Empty: see the `[patch]` in the manifest above.
