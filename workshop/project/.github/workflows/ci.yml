name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  cpu:
    name: Test on the CPU back end
    runs-on: ubuntu-latest
    env:
      HIPLAB_URL: ${{ vars.HIPLAB_URL }}
    steps:
      - uses: actions/checkout@v4
      - run: ci/get-hiplab "$RUNNER_TEMP/hiplab"
      - run: PATH=$RUNNER_TEMP/hiplab/bin:$PATH ci/run cpu

  rocm:
    name: Build with ROCm
    runs-on: ubuntu-latest
    container: rocm/dev-ubuntu-24.04:6.4
    steps:
      - run: apt-get update && apt-get install -y cmake g++ git make
      - uses: actions/checkout@v4
      - run: ci/run rocm

  # Pull requests stay off your own machine, since anyone can open one.
  gpu:
    name: Test on a GPU
    if: vars.GPU_RUNNER != '' && github.event_name == 'push'
    runs-on: ${{ vars.GPU_RUNNER }}
    steps:
      - uses: actions/checkout@v4
      - run: ci/run gpu
