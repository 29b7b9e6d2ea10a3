#!/usr/bin/env bash
# Starts a broker with Kafka's command line. With -daemon it returns once the broker serves, has failed to, or is a
# voter that waits for other voters to start.
set -eu

script=$(readlink -f "${BASH_SOURCE[0]}")
home=${script%/bin/*}

daemon=false
if [[ ${1:-} == -daemon ]]; then
  daemon=true
  shift
fi
if [[ $# == 0 || $1 == -* ]]; then
  echo "Usage: ${0##*/} [-daemon] FILE [--override key=value]..." >&2
  exit 1
fi
$daemon || exec "$home/bin/klamm" start "$@"

# The brokers of config/cluster run side by side, so each logs in a folder that is named after its file.
logs=$home/logs
if [[ $(dirname "$1") -ef $home/config/cluster ]]; then
  name=${1##*/}
  logs+=/${name%.*}
fi
export LOG_DIR=${LOG_DIR:-$logs}
output=$LOG_DIR/kafkaServer.out
# The broker deletes this file once it serves, or waits for other voters.
booting=$LOG_DIR/.booting.$$
if ! { mkdir -p "$LOG_DIR" && touch "$output" "$booting"; } 2>/dev/null; then
  echo "The log cannot be written in $LOG_DIR; set LOG_DIR to a folder that you may write in." >&2
  exit 1
fi
trap 'rm -f "$booting"' EXIT

# The file is appended to, since a broker that is already running may be writing it.
earlier_bytes=$(wc -c <"$output")
nohup "$home/bin/klamm" start --daemon-marker "$booting" "$@" >>"$output" 2>&1 </dev/null &
broker=$!
while [[ -e $booting ]] && kill -0 "$broker" 2>/dev/null; do
  sleep 0.05
done

if [[ -e $booting ]]; then
  tail -c "+$((earlier_bytes + 1))" "$output" >&2
  echo "The broker did not start. Its log is in $LOG_DIR." >&2
  exit 1
fi
tail -c "+$((earlier_bytes + 1))" "$output"
