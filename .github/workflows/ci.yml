name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.95.0
  CARGO_NDK_VERSION: 4.1.2
  # The one that Godot 4.6 is built with.
  NDK_VERSION: 29.0.14206865
  GODOT_DOWNLOADS: https://github.com/godotengine/godot/releases/download

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: .ci/run

  oldest-godot:
    runs-on: ubuntu-24.04
    env:
      RELEASE: 4.4.1-stable
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Install Godot
        working-directory: ${{ runner.temp }}
        run: |
          name=Godot_v${RELEASE}_linux.x86_64
          curl --fail --location --retry 3 -o godot.zip "$GODOT_DOWNLOADS/$RELEASE/$name.zip"
          unzip -q godot.zip
          echo "GODOT=$PWD/$name" >>"$GITHUB_ENV"
      - run: .ci/run tools types tests

  library:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux, os: ubuntu-24.04, targets: x86_64-unknown-linux-gnu }
          - { platform: windows, os: windows-2025, targets: x86_64-pc-windows-msvc }
          - { platform: macos, os: macos-15, targets: aarch64-apple-darwin x86_64-apple-darwin }
          - { platform: android, os: ubuntu-24.04, targets: aarch64-linux-android x86_64-linux-android }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: rustup target add ${{ matrix.targets }}
      - name: Install the NDK
        if: matrix.platform == 'android'
        run: |
          cargo install --locked "cargo-ndk@$CARGO_NDK_VERSION"
          "$ANDROID_HOME/cmdline-tools/latest/bin/sdkmanager" "ndk;$NDK_VERSION"
          for name in ANDROID_NDK_HOME ANDROID_NDK_ROOT; do
            echo "$name=$ANDROID_HOME/ndk/$NDK_VERSION" >>"$GITHUB_ENV"
          done
      - run: cargo xtask library ${{ matrix.platform }}
      - uses: actions/upload-artifact@v4
        with:
          name: library-${{ matrix.platform }}
          path: dist/bin
          if-no-files-found: error

  play:
    needs: library
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux, os: ubuntu-24.04 }
          - { platform: windows, os: windows-2025 }
          - { platform: macos, os: macos-15 }
          - { platform: macos, os: macos-15-intel }
          - { platform: android, os: ubuntu-24.04 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/download-artifact@v4
        with:
          pattern: library-*
          merge-multiple: true
          path: dist/bin
      - if: matrix.platform != 'android'
        run: cargo xtask try ${{ matrix.platform }}
      - name: Install the export template and a debug key, and let the emulator use KVM
        if: matrix.platform == 'android'
        run: |
          version=$("$(cargo xtask which-godot)" --version | sed 's/\.stable.*//')
          cd "$RUNNER_TEMP"
          curl --fail --location --retry 3 -o templates.zip \
            "$GODOT_DOWNLOADS/$version-stable/Godot_v$version-stable_export_templates.tpz"
          templates=$HOME/.local/share/godot/export_templates/$version.stable
          mkdir -p "$templates"
          unzip -qj templates.zip 'templates/android_*.apk' -d "$templates"
          keytool -genkeypair -keyalg RSA -keystore debug.keystore -storepass android \
            -alias androiddebugkey -dname CN=Debug
          {
            echo "GODOT_ANDROID_KEYSTORE_DEBUG_PATH=$PWD/debug.keystore"
            echo "GODOT_ANDROID_KEYSTORE_DEBUG_USER=androiddebugkey"
            echo "GODOT_ANDROID_KEYSTORE_DEBUG_PASSWORD=android"
          } >>"$GITHUB_ENV"
          sudo chown "$USER" /dev/kvm
      - if: matrix.platform == 'android'
        uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 35
          arch: x86_64
          script: cargo xtask try android

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [test, oldest-godot, play]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/download-artifact@v4
        with:
          pattern: library-*
          merge-multiple: true
          path: dist/bin
      - run: cargo xtask package --prebuilt
      - run: gh release create "$GITHUB_REF_NAME" dist/rhythm-addon.zip --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
