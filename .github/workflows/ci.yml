name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: .ci/run

  library:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux, os: ubuntu-latest, targets: x86_64-unknown-linux-gnu }
          - { platform: windows, os: windows-latest, targets: x86_64-pc-windows-msvc }
          - { platform: macos, os: macos-latest, targets: aarch64-apple-darwin x86_64-apple-darwin }
          - { platform: android, os: ubuntu-latest, targets: aarch64-linux-android x86_64-linux-android }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: rustup target add ${{ matrix.targets }}
      - if: matrix.platform == 'android'
        run: cargo install --locked cargo-ndk
      - run: cargo xtask library ${{ matrix.platform }}
      - uses: actions/upload-artifact@v4
        with:
          name: library-${{ matrix.platform }}
          path: dist/bin

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [test, library]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - uses: actions/download-artifact@v4
        with:
          pattern: library-*
          merge-multiple: true
          path: dist/bin
      - run: cargo xtask package
      - run: gh release create "$GITHUB_REF_NAME" dist/rhythm-addon.zip --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
