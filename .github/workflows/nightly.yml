# Fuzzes the pinned release and tf-nightly-cpu, and fails only on a fault that
# the nightly build has, the release has not, and ci/known.txt does not list.
name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: nightly

jobs:
  compare:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 240
    env:
      CCACHE_DIR: /tmp/ccache
      RELEASE: .deps/wheel/tensorflow
      NIGHTLY: .deps/nightly/wheel/tensorflow
    steps:
      - name: Install what the checkout needs
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: /tmp/ccache
          key: ccache-${{ github.sha }}
          restore-keys: ccache-
      - name: Build assay, and install both versions
        run: |
          make configure tensorflow
          cmake --build build --target assay
          ci/install-tensorflow tf-nightly-cpu .deps/nightly

      # The release's campaign goes on from night to night, until the pin changes.
      - uses: actions/cache/restore@v4
        with:
          path: campaigns/release
          key: release-${{ hashFiles('Makefile') }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: release-${{ hashFiles('Makefile') }}-
      - name: Fuzz the release
        run: >
          build/bin/assay fuzz --out campaigns/release --tensorflow "$RELEASE"
          --time 30m -j "$(nproc)" || [ $? -eq 1 ]
      - uses: actions/cache/save@v4
        with:
          path: campaigns/release
          key: release-${{ hashFiles('Makefile') }}-${{ github.run_id }}-${{ github.run_attempt }}

      - name: Fuzz the nightly build
        run: >
          build/bin/assay fuzz --out campaigns/nightly --tensorflow "$NIGHTLY"
          --seeds campaigns/release/corpus --time 90m -j "$(nproc)" || [ $? -eq 1 ]
      # What cannot be judged shows in the results as skipped.
      - name: Compare
        run: >
          build/bin/assay compare campaigns/release campaigns/nightly
          --old-tensorflow "$RELEASE" --new-tensorflow "$NIGHTLY"
          --known ci/known.txt --junit results/junit.xml || [ $? -eq 3 ]
      - name: Write the report
        if: ${{ !cancelled() && hashFiles('campaigns/nightly/stats.json') != '' }}
        run: mkdir -p results && build/bin/assay report campaigns/nightly -o results/report.html
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: results
          path: |
            results
            campaigns/*/findings
          if-no-files-found: ignore
