# Builds the binary, and a VS Code extension with the binary inside, for each platform. A tag such
# as v1.2.3 puts them into a draft release. A run by hand only keeps them as artifacts.
#
# This workflow has not been run. It has only been checked with actionlint, by .ci/shell.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The platforms have the names that VS Code gives them.
        include:
          - { platform: linux-x64, runner: ubuntu-24.04, program: levelsmith }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm, program: levelsmith }
          - { platform: darwin-x64, runner: macos-15-intel, program: levelsmith }
          - { platform: darwin-arm64, runner: macos-15, program: levelsmith }
          - { platform: win32-x64, runner: windows-2025, program: levelsmith.exe }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    env:
      PLATFORM: ${{ matrix.platform }}
      PROGRAM: ${{ matrix.program }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22

      - name: Build the binary
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          # The script links the C runtime statically (crt-static) on Linux and Windows, and checks that.
          binary=$(RUSTUP_TOOLCHAIN=stable scripts/build-release)
          mkdir dist stage
          cp "$binary" README.md LICENSE-* stage

      - name: Check the examples with it
        run: |
          "stage/$PROGRAM" validate examples

      - name: Check that the tag, the binary and the extension have one version
        if: github.ref_type == 'tag'
        run: |
          test "$("stage/$PROGRAM" --version)" = "levelsmith ${GITHUB_REF_NAME#v}"
          test "$(node -p 'require("./editors/vscode/package.json").version')" = "${GITHUB_REF_NAME#v}"

      - name: Pack the binary
        working-directory: stage
        run: |
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "../dist/levelsmith-$PLATFORM.zip" ./*
          else
            tar -czf "../dist/levelsmith-$PLATFORM.tar.gz" -- *
          fi

      - name: Pack the extension
        working-directory: editors/vscode
        run: |
          npm ci --ignore-scripts
          npm run package -- --target "$PLATFORM" --server "../../stage/$PROGRAM" --out "../../dist/levelsmith-$PLATFORM.vsix"

      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.platform }}
          path: dist
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum levelsmith-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes levelsmith-* SHA256SUMS
