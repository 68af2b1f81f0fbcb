#!/usr/bin/env bash
# The last step of action.yml: turns its inputs into a command.
set -euo pipefail

program=${1:?usage: action.sh PATH-TO-WEBMCPTEST}

flags=("--out=$INPUT_OUT")
[[ -z $INPUT_SHARD ]] || flags+=("--shard=$INPUT_SHARD")
while read -r argument; do
  [[ -z $argument ]] || flags+=("$argument")
done <<<"${INPUT_ARGS//$'\r'/}"

if [[ -n $INPUT_MERGE ]]; then
  exec "$program" merge "${flags[@]}" -- "$INPUT_MERGE"/*/
fi

own_browser=${WEBMCPTEST_BROWSER:-}
for flag in "${flags[@]}"; do
  case ${flag%%=*} in --browser | --browser-url) own_browser=yes ;; esac
done
[[ -n $own_browser ]] || sh "$(dirname "$0")/ensure-browser.sh" "$program"

exec "$program" run "${flags[@]}" -- "$INPUT_CONTRACT"
