# The CI/CD variable GPU_PRESETS lists the presets that have a runner, such as "mi50 mi250x a100".
# Each of those runners carries its preset's name as a tag, and has CMake and hipcc or nvcc.
stages: [cpu, gpu]

cpu:
  stage: cpu
  image:
    name: mambaorg/micromamba:debian12
    docker:
      user: root
  timeout: 1h
  before_script:
    - apt-get update && apt-get install -y ca-certificates git
    - git config --global --add safe.directory "$PWD"
  script:
    - .ci/run
    # A static translator runs on any GPU node, however old its C library.
    - |
      if [ -n "$GPU_PRESETS" ]; then
        cmake --preset static
        cmake --build build/static -j "$(nproc)" --target hipify-cpp
      fi
  artifacts:
    when: always
    paths:
      - build/static/bin/hipify-cpp
      - build/ci/results/*.json
    reports:
      junit: build/ci/junit.xml

# Add a pipeline schedule, such as a weekly one, in the project's settings.
slow:
  extends: cpu
  timeout: 5h
  script:
    - .ci/run --slow
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"

.gpu:
  stage: gpu
  needs: [cpu]
  timeout: 45m
  script:
    - cmake --preset "$CI_JOB_NAME" -DHIPLAB_HIPIFY="$PWD/build/static/bin/hipify-cpp"
    - cmake --build --preset "$CI_JOB_NAME" -j "$(nproc)"
    - ctest --preset "$CI_JOB_NAME" -j "$(nproc)" --output-junit junit.xml
  artifacts:
    when: always
    paths:
      - build/$CI_JOB_NAME/results/*.json
    reports:
      junit: build/$CI_JOB_NAME/junit.xml

# Only protected branches run on a GPU node, since anyone can push to the others.
mi50:
  extends: .gpu
  tags: [mi50]
  rules:
    - if: $GPU_PRESETS =~ /mi50/ && $CI_COMMIT_REF_PROTECTED == "true"

mi250x:
  extends: .gpu
  tags: [mi250x]
  rules:
    - if: $GPU_PRESETS =~ /mi250x/ && $CI_COMMIT_REF_PROTECTED == "true"

a100:
  extends: .gpu
  tags: [a100]
  rules:
    - if: $GPU_PRESETS =~ /a100/ && $CI_COMMIT_REF_PROTECTED == "true"
