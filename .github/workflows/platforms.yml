# Runs the README's two commands on Windows and macOS. docs/platforms.md says what each system covers.
name: Windows and macOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  demo:
    name: cargo run on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup update stable
      - name: Start the demo, wait until its preview answers, and stop it
        shell: bash
        run: |
          cargo run &
          demo=$!
          until curl --fail --silent --max-time 10 --output preview.html http://127.0.0.1:3001/; do
            # This fails the step if the build or the server has ended.
            kill -0 "$demo"
            sleep 5
          done
          grep --quiet preview.js preview.html
          if [ "$RUNNER_OS" = Windows ]; then
            # Windows has no SIGTERM, and there the server is a child of cargo.
            taskkill //F //T //PID "$(cat "/proc/$demo/winpid")"
          else
            kill "$demo"
            wait "$demo"
          fi

  tests:
    name: tests/run on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 150
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup update stable
      - name: Put the image's chromedriver on PATH
        shell: bash
        run: echo "$CHROMEWEBDRIVER" >> "$GITHUB_PATH"
      - name: Install what the tests install only with apt
        if: runner.os == 'macOS'
        run: |
          brew install nginx postgresql@17
          echo "$(brew --prefix postgresql@17)/bin" >> "$GITHUB_PATH"
          [ -d /Applications/Firefox.app ] || brew install --cask firefox
          sudo safaridriver --enable
      # Windows does not read a script's first line, so Node is named.
      - run: node tests/run
