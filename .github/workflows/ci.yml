name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
  # The weekly run adds the tests labelled slow.
  schedule:
    - cron: "17 2 * * 0"

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.event_name }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  cpu:
    name: Build, test and lint without a GPU
    runs-on: ubuntu-latest
    timeout-minutes: ${{ github.event_name == 'schedule' && 300 || 60 }}
    container:
      image: mambaorg/micromamba:debian12
      # The tests of the grader and of Slurm make namespaces of their own.
      options: --user root --privileged
    steps:
      - run: apt-get update && apt-get install -y ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - run: .ci/run ${{ github.event_name == 'schedule' && '--slow' || '' }}
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: results-cpu
          path: |
            build/*/junit.xml
            build/*/results/*.json
      # A static translator runs on any GPU node, however old its C library.
      - if: vars.GPU_PRESETS != ''
        run: cmake --preset static && cmake --build build/static -j "$(nproc)" --target hipify-cpp
      - uses: actions/upload-artifact@v4
        if: vars.GPU_PRESETS != ''
        with:
          name: hipify-cpp
          path: build/static/bin/hipify-cpp

  # The repository variable GPU_PRESETS lists the presets that have a self-hosted runner, such as
  # ["mi50", "mi250x", "a100"]. Each runner carries its preset's name as a label. Pull requests
  # never run there, since anyone can open one.
  gpu:
    name: Check on ${{ matrix.preset }}
    if: vars.GPU_PRESETS != '' && github.event_name != 'pull_request'
    needs: cpu
    strategy:
      fail-fast: false
      matrix:
        preset: ${{ fromJSON(vars.GPU_PRESETS || '["native"]') }}
    runs-on: [self-hosted, linux, "${{ matrix.preset }}"]
    timeout-minutes: 45
    env:
      PRESET: ${{ matrix.preset }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: hipify-cpp
          path: build/translator
      - run: chmod +x build/translator/hipify-cpp
      - run: cmake --preset "$PRESET" -DHIPLAB_REQUIRE_GPU=ON -DHIPLAB_HIPIFY="$PWD/build/translator/hipify-cpp"
      - run: cmake --build --preset "$PRESET" -j "$(nproc)"
      - run: ctest --preset "$PRESET" -j "$(nproc)" --output-junit junit.xml
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: results-${{ matrix.preset }}
          path: |
            build/${{ matrix.preset }}/junit.xml
            build/${{ matrix.preset }}/results/*.json
