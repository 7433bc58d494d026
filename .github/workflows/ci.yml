name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        script: [.ci/run, .ci/package]
    steps:
      - uses: actions/checkout@v4
      # The oldest Rust that Claret supports, so that a new lint cannot fail an unrelated change.
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - uses: Swatinem/rust-cache@v2
        if: matrix.script == '.ci/run'
      - run: ${{ matrix.script }}
