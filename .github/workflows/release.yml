# Tests every push on three systems, and publishes the web studio of `main` to GitHub Pages. A tag
# such as v0.1.0 makes a release, with an archive for each system, the npm package and the Godot
# add-on.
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
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable --no-self-update
      - run: cargo test --workspace --locked

  archive:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        include:
          # An older system than the runner's, so that the programs run with older C libraries.
          - { os: ubuntu-latest, container: "rust:1-bookworm" }
          - { os: macos-latest }
          - { os: windows-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable --no-self-update
        if: ${{ !matrix.container }}
      - run: .ci/archive "$GITHUB_REF_NAME"
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ matrix.os }}
          path: dist

  packages:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - name: Install the WebAssembly tools
        run: |
          rustup update stable --no-self-update
          rustup target add wasm32-unknown-unknown
          npm install --global binaryen
      - run: mkdir dist && cp "$(cargo xtask npm)" dist
      - run: cargo xtask addon && cp target/addon/tilewright-godot-addon.zip dist
      - uses: actions/upload-artifact@v7
        with:
          name: release-packages
          path: dist

  release:
    needs: [archive, packages]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: release-*
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}

  web:
    # Unless it is told otherwise, Pages takes deployments only from the default branch.
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: read
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      - name: Install the WebAssembly tools
        run: |
          rustup update stable --no-self-update
          rustup target add wasm32-unknown-unknown
          npm install --global binaryen
          version=$(cargo pkgid wasm-bindgen)
          cargo install wasm-bindgen-cli --version "${version##*@}"
      - run: cargo xtask web
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/web
      - id: deploy
        uses: actions/deploy-pages@v5
