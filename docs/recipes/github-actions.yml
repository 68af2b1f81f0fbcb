# Save as .github/workflows/webmcp.yml. The job "verdict" is the one to require.
name: WebMCP
on: [push, pull_request]

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - uses: actions/checkout@v5
      # Install here whatever the contract's app.start needs.
      - uses: webmcptest/webmcptest@main
        with:
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: webmcp-shard-${{ matrix.shard }}
          path: webmcp-results
          overwrite: true

  verdict:
    needs: shard
    # GitHub counts a skipped job as a passed check, so this one runs whatever became of the shards.
    if: ${{ always() }}
    runs-on: ubuntu-latest
    permissions:
      actions: read
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          pattern: webmcp-shard-*
          path: shards
      - uses: webmcptest/webmcptest@main
        with:
          merge: shards
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: webmcp-results
          path: webmcp-results
          overwrite: true
      # Leave this step out if the repository has no code scanning.
      - if: ${{ !cancelled() && hashFiles('webmcp-results/report.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: webmcp-results/report.sarif
          category: webmcptest
