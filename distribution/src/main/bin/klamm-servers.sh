# What the scripts that start and stop brokers and ZooKeeper servers share. They set $home, and then source this file.

readonly WAIT_SECONDS=120

# start_daemon WHO OUTPUT SUBCOMMAND [ARGUMENT]...
# Starts `klamm SUBCOMMAND` in the background, with its output in $LOG_DIR/OUTPUT, and waits for the end of its boot.
start_daemon() {
  local who=$1 output=$LOG_DIR/$2 subcommand=$3 earlier_bytes server
  shift 3
  # The server deletes this file once it serves, or waits for others to start.
  booting=$LOG_DIR/.booting.$$
  if ! { mkdir -p "$LOG_DIR" && touch "$output" "$booting"; } 2>/dev/null; then
    echo "The log cannot be written in $LOG_DIR; set LOG_DIR to a folder that you may write in." >&2
    exit 1
  fi
  trap 'rm -f "$booting"' EXIT

  # The file is appended to, since a server that is already running may be writing it.
  earlier_bytes=$(wc -c <"$output")
  nohup "$home/bin/klamm" "$subcommand" --daemon-marker "$booting" "$@" >>"$output" 2>&1 </dev/null &
  server=$!
  while [[ -e $booting ]] && kill -0 "$server" 2>/dev/null; do
    sleep 0.05
  done

  if [[ -e $booting ]]; then
    tail -c "+$((earlier_bytes + 1))" "$output" >&2
    echo "The $who did not start. Its log is in $LOG_DIR." >&2
    exit 1
  fi
  tail -c "+$((earlier_bytes + 1))" "$output"
}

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

# Prints the id of each process in which this distribution runs `klamm $1`.
servers() {
  local pid command
  processes | while read -r pid command; do
    if [[ "$command " == *" -Dklamm.home=$home -m io.klamm.cli/io.klamm.cli.Klamm $1 "* ]]; then
      # A container's process may have the same path for another folder.
      if [[ ! -e /proc/$pid/root/ || /proc/$pid/root$home -ef $home ]]; then echo "$pid"; fi
    fi
  done
}

# stop_servers WHO SUBCOMMAND
# Signals those processes, and waits for them to end. SIGNAL replaces TERM.
stop_servers() {
  local who=$1 subcommand=$2 pids pid
  pids=$(servers "$subcommand")
  if [[ -z $pids ]]; then
    echo "No $who runs from $home." >&2
    exit 1
  fi
  kill -s "${SIGNAL:-TERM}" $pids

  for pid in $pids; do
    # Unlike kill -0, this does not take a process that waits for its parent for a live one.
    while grep -qx "$pid" <<<"$(servers "$subcommand")"; do
      if ((SECONDS > WAIT_SECONDS)); then
        echo "The $who in process $pid is still running after $WAIT_SECONDS s." >&2
        exit 1
      fi
      sleep 0.1
    done
    echo "Stopped the $who in process $pid."
  done
}
