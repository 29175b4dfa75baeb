# Tests every push on three systems. A tag such as v0.1.0 also makes a release with an archive for
# each, and publishes the web studio to GitHub Pages.
name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: cargo test --workspace --locked

  archive:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    strategy:
      matrix:
        # The oldest Ubuntu, so that the programs run with older C libraries.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: cargo build --release --locked -p tilewright-cli -p tilewright-studio -p tilewright-c
      - name: Pack the programs, the C library and the manual
        run: |
          name="tilewright-$GITHUB_REF_NAME-$(rustc --print host-tuple)"
          mkdir -p "$name/lib" dist
          cp -r README.md ARCHITECTURE.md LICENSE-* docs bindings/c/include "$name"
          find target/release -maxdepth 1 -type f \
            \( -name '*.a' -o -name '*.so' -o -name '*.dylib' -o -name '*.dll' -o -name '*.lib' \) \
            -exec cp {} "$name/lib" \;
          if [ "$RUNNER_OS" = Windows ]; then
            cp target/release/tilewright.exe target/release/tilewright-studio.exe "$name"
            7z a "dist/$name.zip" "$name"
          else
            cp target/release/tilewright target/release/tilewright-studio "$name"
            tar -czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.os }}
          path: dist

  release:
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: archive-*
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}

  web:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: read
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - name: Install the WebAssembly tools
        run: |
          rustup update stable --no-self-update
          rustup target add wasm32-unknown-unknown
          npm install --global binaryen
          version=$(cargo pkgid wasm-bindgen)
          cargo install wasm-bindgen-cli --version "${version##*@}"
      - run: cargo xtask web
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/web
      - id: deploy
        uses: actions/deploy-pages@v4
