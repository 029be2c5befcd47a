# The kernels use Numba's internals, so the tests run on the oldest and the newest that we allow.
name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        include:
          - { python: "3.11", numba: "numba==0.62.*" }
          - { python: "3.13", numba: "numba" }
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: make .venv/.installed-dev
      - run: .venv/bin/pip install "${{ matrix.numba }}"
      - run: make lint test test-slow
