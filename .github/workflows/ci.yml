name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - uses: actions/cache@v4
        with:
          path: ~/.cache/ptx-explorer/toolchains
          key: toolchains-ci-${{ hashFiles('server/install/pins/*.json') }}
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: browser-test-results
          path: e2e/test-results
          if-no-files-found: ignore
