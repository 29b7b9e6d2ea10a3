# How bin/klamm starts a tool. It sets $home, $java, $java_binary, $java_major and $options, and then sources this file.
#
# A tool spends most of its short life loading classes. So it runs from the class path, which resolves no modules, and
# maps the classes from an archive that the JVM has prepared (class-data sharing).

readonly KEPT_ARCHIVES=3

# Sets $archive to the file for these jars and this Java. Fails if there is no folder of the user's own to keep it in.
find_archive() {
  local cache=${XDG_CACHE_HOME:-${HOME:+$HOME/.cache}} sum
  [[ $cache == /* ]] || return 1
  cache+=/klamm/classes
  # Root may have another user's HOME, where it must neither make folders nor trust them.
  local nearest=${cache%/*/*}
  while [[ -n $nearest && ! -e $nearest ]]; do nearest=${nearest%/*}; done
  [[ -O $nearest ]] || return 1
  [[ -d $cache ]] || (umask 077 && mkdir -p "$cache") 2>/dev/null || return 1
  # The JVM runs what an archive holds.
  [[ -O $cache ]] || return 1
  sum=$({ echo "$home" && LC_ALL=C TZ=UTC ls -iln "$home/libs" "$java_binary"; } | cksum)
  archive=$cache/${sum%% *}.jsa
}

# Rehearses the tools, and archives the classes that this has loaded. Of the runs that come meanwhile, or within a day
# of a failure, none tries again.
make_archive() {
  local folder=${archive%/*} work=$archive.work
  find "$folder" -maxdepth 1 -name '*.work' -mtime +0 -exec rm -rf {} +
  mkdir "$work" || return 0
  unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS
  nice "$java" -XX:TieredStopAtLevel=1 "-XX:DumpLoadedClassList=$work/list" -cp "$home/libs/*" \
    io.klamm.cli.speed.Rehearsal "$home/libs"
  nice "$java" -Xshare:dump "-XX:SharedClassListFile=$work/list" "-XX:SharedArchiveFile=$work/archive" -cp "$home/libs/*"
  mv -f "$work/archive" "$archive"
  rm -r "$work"
  ls -t "$folder" | grep '\.jsa$' | tail -n "+$((KEPT_ARCHIVES + 1))" | while read -r old; do rm -f "$folder/$old"; done
}

# run_tool NAME [ARGUMENT]...
run_tool() {
  local archive
  if find_archive; then
    if [[ -f $archive && -O $archive ]]; then
      # If the JVM cannot use it after all, the tool runs without, and its output stays clean.
      options+=("-XX:SharedArchiveFile=$archive" -Xshare:auto '-Xlog:cds*=off')
    else
      (make_archive </dev/null >/dev/null 2>&1 &)
    fi
  fi
  # All but these end before the optimizing compiler would pay off.
  [[ $1 == *-perf-test || $1 == *console-* || $1 == *run-class ]] || options+=(-XX:TieredStopAtLevel=1 -XX:-UsePerfData)
  ((java_major < 22)) || options+=(--enable-native-access=ALL-UNNAMED)
  exec "$java" "${options[@]}" ${KAFKA_OPTS:-} -cp "$home/libs/*:$home/plugins/*${CLASSPATH:+:$CLASSPATH}" \
    "-Dklamm.home=$home" io.klamm.cli.Klamm "$@"
}

# run_class NAME [-daemon] [JVM OPTION]... CLASS [ARGUMENT]...
# Kafka's servers have scripts of their own here; every other class is for the tool to find.
run_class() {
  local name=$1 daemon=
  shift
  while [[ ${1:-} == -daemon || ${1:-} == -name || ${1:-} == -loggc || ${1:-} == -[DX]* ]]; do
    case $1 in
      -daemon) daemon=$1 ;;
      -name | -loggc) fail "Error: $1 is not supported, since the logs have fixed names; LOG_DIR sets their folder, and KAFKA_OPTS=-Xlog:gc logs collections." ;;
      *) export KAFKA_OPTS="${KAFKA_OPTS:-} $1" ;;
    esac
    shift
  done
  case ${1:-} in
    kafka.Kafka) exec "$home/bin/kafka-server-start.sh" $daemon "${@:2}" ;;
    org.apache.zookeeper.server.quorum.QuorumPeerMain) exec "$home/bin/zookeeper-server-start.sh" $daemon "${@:2}" ;;
  esac
  [[ -z $daemon ]] || fail "Error: -daemon is only for the classes of the broker and of ZooKeeper."
  run_tool "$name" "$@"
}
