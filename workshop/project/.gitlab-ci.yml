cpu:
  image: ubuntu:24.04
  script:
    - apt-get update && apt-get install -y ca-certificates cmake curl g++ make
    - ci/get-hiplab /opt/hiplab
    - PATH=/opt/hiplab/bin:$PATH ci/run cpu

rocm:
  image: rocm/dev-ubuntu-24.04:6.4
  script:
    - apt-get update && apt-get install -y cmake g++ make
    - ci/run rocm

# Merge requests stay off your own machine, since anyone may be able to open one.
gpu:
  rules:
    - if: $GPU_RUNNER && $CI_PIPELINE_SOURCE == "push"
  tags: [$GPU_RUNNER]
  script:
    - ci/run gpu
