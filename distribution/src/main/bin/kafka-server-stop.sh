#!/usr/bin/env bash
# Stops the brokers that run from this distribution, and waits for them to end. SIGNAL replaces TERM.
set -eu

readonly WAIT_SECONDS=120

script=$(readlink -f "${BASH_SOURCE[0]}")
home=${script%/bin/*}

if (($# > 0)); then
  echo "Usage: ${0##*/} (it takes no arguments, and stops every broker that runs from $home)" >&2
  exit 1
fi

# Prints "PID COMMAND LINE" for each process. Small container images have /proc but no ps; macOS has only ps.
processes() {
  if [[ ! -r /proc/self/cmdline ]]; then
    ps -A -ww -o pid= -o args=
    return
  fi
  local folder word line
  for folder in /proc/[0-9]*; do
    line=${folder#/proc/}
    { while IFS= read -r -d '' word; do line+=" ${word//$'\n'/ }"; done <"$folder/cmdline"; } 2>/dev/null || continue
    echo "$line"
  done
}

brokers() {
  local pid command
  processes | while read -r pid command; do
    if [[ "$command " == *" -Dklamm.home=$home -m io.klamm.cli/io.klamm.cli.Klamm start "* ]]; then
      echo "$pid"
    fi
  done
}

pids=$(brokers)
if [[ -z $pids ]]; then
  echo "No broker runs from $home." >&2
  exit 1
fi
kill -s "${SIGNAL:-TERM}" $pids

for pid in $pids; do
  # Unlike kill -0, this does not take a process that waits for its parent for a live one.
  while grep -qx "$pid" <<<"$(brokers)"; do
    if ((SECONDS > WAIT_SECONDS)); then
      echo "The broker in process $pid is still running after $WAIT_SECONDS s." >&2
      exit 1
    fi
    sleep 0.1
  done
  echo "Stopped the broker in process $pid."
done
