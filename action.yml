name: webmcptest
description: Check a WebMCP app against its contract in a real browser, or merge the results of shards.

inputs:
  contract:
    description: The contract to run.
    default: webmcp.yaml
  shard:
    description: The part of the cases to run, as I/N with I from 1.
    default: ""
  merge:
    description: A folder with one folder of results for each shard. They are merged, and nothing is run.
    default: ""
  out:
    description: The folder for the reports.
    default: webmcp-results
  args:
    description: Further arguments, one on each line, such as --repeat=3. No shell reads them.
    default: ""
  working-directory:
    description: The folder that the other paths start from.
    default: .

runs:
  using: composite
  steps:
    # hashFiles cannot see the action's own folder, and a ref such as main moves.
    - id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        digest=$(find go.mod go.sum fixtures harness internal reference-app reports suites -type f |
          LC_ALL=C sort | git hash-object --stdin-paths | git hash-object --stdin)
        echo "digest=$digest" >>"$GITHUB_OUTPUT"

    - id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/webmcptest
        key: webmcptest-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.digest }}

    # Any recent Go fetches the toolchain that go.mod names, so the app keeps the Go that it chose.
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        command -v go >/dev/null || { echo "::error::webmcptest is built with Go. Add actions/setup-go before this step."; exit 3; }
        CGO_ENABLED=0 GOTOOLCHAIN=auto GOWORK=off go build -trimpath -buildvcs=false -o "$RUNNER_TEMP/webmcptest/" ./suites/cmd/webmcptest

    # Saved now, since a job whose app does not conform saves nothing at its end.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/webmcptest
        key: ${{ steps.cache.outputs.cache-primary-key }}

    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_CONTRACT: ${{ inputs.contract }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_MERGE: ${{ inputs.merge }}
        INPUT_OUT: ${{ inputs.out }}
        INPUT_ARGS: ${{ inputs.args }}
      run: exec bash "$GITHUB_ACTION_PATH/scripts/action.sh" "$RUNNER_TEMP/webmcptest/webmcptest"
