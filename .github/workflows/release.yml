name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  tests:
    uses: ./.github/workflows/tests.yml

  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - run: ./run test --version # which installs
      - run: .venv/bin/python -m bundle.release dist --tag "$GITHUB_REF_NAME" --repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist
          if-no-files-found: error

  trial:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, file: zip }
          - { os: windows-latest, file: whl }
          - { os: macos-latest, file: whl }
          - { os: ubuntu-24.04, file: whl }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v5
        with:
          name: dist
          path: dist
      - run: python .ci/trial.py dist/*.${{ matrix.file }}

  publish:
    needs: [tests, trial]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: dist
          path: dist
      - run: bash .ci/publish "$GITHUB_REF_NAME" dist
        env:
          GH_TOKEN: ${{ github.token }}
