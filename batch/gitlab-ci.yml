# For .gitlab-ci.yml: four shards on runners that have a GPU, then one report.
# clgauge must be installed on those runners.
variables:
  SUITE: conformance
  DEVICE: gpu

stages: [test, report]

clgauge:
  stage: test
  tags: [gpu]
  parallel: 4
  script:
    # To test the driver that an earlier job built, add --icd LIBRARY.
    - clgauge run "$SUITE" --device "$DEVICE" --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" -o "shard-$CI_NODE_INDEX.jsonl"
  artifacts:
    when: always
    paths: [shard-*.jsonl]

clgauge-report:
  stage: report
  tags: [gpu]
  when: always
  script:
    # Each exits as the whole run does, so only the last one decides.
    - clgauge report shard-*.jsonl -o junit.xml || true
    - clgauge report shard-*.jsonl -o report.html || true
    - clgauge report shard-*.jsonl
  artifacts:
    when: always
    paths: [report.html]
    reports:
      junit: junit.xml
