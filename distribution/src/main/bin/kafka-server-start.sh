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
source "$home/bin/klamm-servers.sh"
start_daemon broker kafkaServer.out start "$@"
