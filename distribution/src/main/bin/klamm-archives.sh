# Class-data sharing. A JVM that starts spends most of its time loading classes, and maps them much faster from an
# archive. An archive fits only one Java and one set of jars, so it is made on first use, in the background.
# bin/klamm sets $home, $java, $java_binary and $options, and then sources this file.

readonly KEPT_ARCHIVES=3
readonly LONGEST_BOOT_SECONDS=600

# find_archive KIND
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
  archive=$cache/${sum%% *}.$1.jsa
}

# Fails if $archive is not made yet. If the JVM cannot use it after all, it runs without, and its output stays clean.
use_archive() {
  [[ -f $archive && -O $archive ]] && options+=("-XX:SharedArchiveFile=$archive" -Xshare:auto '-Xlog:cds*=off')
}

# Makes the folder in which $archive is prepared. Fails while another run is at it, and for an hour after one has failed.
claim_archive() {
  find "${archive%/*}" -maxdepth 1 -name '*.work' -mmin +60 -exec rm -rf {} +
  mkdir "$archive.work"
} 2>/dev/null

# make_archive JAVA_OPTION...
# Archives the classes that $archive.work/list names. The options say where they are.
make_archive() {
  local folder=${archive%/*} work=$archive.work
  unset CLASSPATH JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS
  nice "$java" -Xshare:dump -Xmx128m "-XX:SharedClassListFile=$work/list" "-XX:SharedArchiveFile=$work/archive" "$@"
  # The JVM checks only an archive's header, so a power loss must not leave one that has nothing else.
  sync "$work/archive"
  mv -f "$work/archive" "$archive"
  rm -r "$work"
  ls -t "$folder" | grep "\.${archive#"$folder"/*.}\$" | tail -n "+$((KEPT_ARCHIVES + 1))" |
    while read -r old; do rm -f "$folder/$old"; done
}

# archive_broker JAVA_OPTION...
# For the broker that this process is about to become: once that has served for some seconds, archives what it has loaded.
archive_broker() {
  local loaded=$archive.work/loaded
  until grep -q '^io/klamm/cli/start/Banner' "$loaded" || ! kill -0 $$; do
    ((SECONDS < LONGEST_BOOT_SECONDS)) || return 0
    sleep 1
  done
  sleep 5
  if kill -0 $$; then
    # The JVM may be writing the last line.
    sed '$d' "$loaded" >"$archive.work/list"
    make_archive "$@"
  else
    rm -r "$archive.work"
  fi
}

# share_broker_classes JAVA_OPTION...
share_broker_classes() {
  local archive
  # Process 1 is a container's: its files seldom last, and its memory limit has no room for a second JVM.
  if find_archive broker && ! use_archive && (($$ != 1)) && claim_archive; then
    options+=("-XX:DumpLoadedClassList=$archive.work/loaded")
    (archive_broker "$@" </dev/null >/dev/null 2>&1 &)
  fi
}
