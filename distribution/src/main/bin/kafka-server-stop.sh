#!/usr/bin/env bash
# Stops the brokers that run from this distribution, and waits for them to end. SIGNAL replaces TERM.
set -eu

script=$(readlink -f "${BASH_SOURCE[0]}")
home=${script%/bin/*}

if (($# > 0)); then
  echo "Usage: ${0##*/} (it takes no arguments, and stops every broker that runs from $home)" >&2
  exit 1
fi

source "$home/bin/klamm-servers.sh"
stop_servers broker start
