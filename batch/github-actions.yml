# For .github/workflows/clgauge.yml: four shards on runners that have a GPU, then one report.
# clgauge must be installed on those runners.
name: clgauge
on: [push, workflow_dispatch]
permissions:
  contents: read
env:
  SUITE: conformance
  DEVICE: gpu

jobs:
  test:
    runs-on: self-hosted
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      # This also clears the results that an earlier run left on the runner.
      - uses: actions/checkout@v4
      # To test the driver that an earlier step built, add --icd LIBRARY.
      - run: clgauge run "$SUITE" --device "$DEVICE" --shard "$SHARD/$SHARDS" -o "shard-$SHARD.jsonl"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard-*.jsonl
          overwrite: true

  report:
    needs: test
    if: ${{ !cancelled() }}
    runs-on: self-hosted
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
      # Each exits as the whole run does, so only the last one decides.
      - run: clgauge report shard-*.jsonl -o junit.xml || true
      - run: clgauge report shard-*.jsonl -o report.html || true
      - run: clgauge report shard-*.jsonl
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: |
            junit.xml
            report.html
          overwrite: true
