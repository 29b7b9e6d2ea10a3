# How bin/klamm starts a tool. It sets $home, $java, $java_binary, $java_major and $options, and then sources this file.
#
# A tool's life is short, so it runs from the class path, which resolves no modules.

# Rehearses the tools, and archives the classes that this has loaded.
archive_tools() {
  claim_archive || return 0
  unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS
  nice "$java" -XX:TieredStopAtLevel=1 "-XX:DumpLoadedClassList=$archive.work/list" -cp "$home/libs/*" \
    io.klamm.cli.speed.Rehearsal "$home/libs"
  make_archive -cp "$home/libs/*"
}

# run_tool NAME [ARGUMENT]...
run_tool() {
  local archive
  if find_archive tools && ! use_archive; then
    (archive_tools </dev/null >/dev/null 2>&1 &)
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
