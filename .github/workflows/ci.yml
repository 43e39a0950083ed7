# Builds and tests on Linux, Windows and macOS. A release also gets a pack of Thornwick for each.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  release:
    types: [published]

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
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup default stable
      - uses: Swatinem/rust-cache@v2
      - run: tests/run --locked --no-fail-fast

  pack:
    if: github.event_name == 'release'
    needs: test
    permissions:
      contents: write
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program needs a C library no older than the one it was built with.
          - { os: ubuntu-22.04, system: linux }
          - { os: windows-latest, system: windows }
          - { os: macos-latest, system: macos }
    runs-on: ${{ matrix.os }}
    env:
      PACK: target/thornwick-${{ matrix.system }}.zip
    steps:
      - uses: actions/checkout@v5
      - run: rustup default stable
      - run: |
          . .ci/needs.sh
          # shellcheck disable=SC2086,SC2154 # the list is split on purpose
          need_packages $build_packages
      - run: cargo build --release --locked --package gamewright --bins
      - run: target/release/gw pack games/thornwick --out "$PACK"
      - run: gh release upload "$GITHUB_REF_NAME" "$PACK" --clobber
        env:
          GH_TOKEN: ${{ github.token }}
