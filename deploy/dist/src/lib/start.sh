# shellcheck shell=sh
# Starts Java for bin/heapflux and for a checkout's launcher. They set:
#   conf   the folder of the *.options files
#   jar    heapflux.jar
#   cache  the folder for the class-data archive, or nothing to go without

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
command -v "$java" >/dev/null || {
  echo "heapflux: needs Java 17 or newer, and $java was not found" >&2
  exit 1
}

# Prints about how many bytes of text are in the files and folders that the words name, or fails if it cannot tell.
input_bytes() {
  [ $# -le 100 ] || return
  for word; do
    shift
    [ "$word" != - ] || return
    [ ! -e "$word" ] || set -- "$@" "$word"
  done
  [ $# -gt 0 ] || return
  # shellcheck disable=SC2012 # Only ls gives a size on every system.
  ls -nLq -- "$@" | {
    total=0
    while read -r mode _ _ _ size name; do
      # Pipes, devices and inner folders have no size. Other lines without one are headings.
      case $mode in [bcdps][r-][w-]*) exit 1 ;; esac
      case $size in '' | *[!0-9]*) continue ;; esac
      case $name in *.gz | *.zip | *.avro) size=$((size * 16)) ;; esac
      total=$((total + size))
    done
    echo "$total"
  }
}

options_for() {
  name=${1:-none}
  bytes=
  case $name in replay | compare) shift && bytes=$(input_bytes "$@" 2>/dev/null) || bytes= ;; esac
  options=
  for file in "$conf"/*.options; do
    while read -r commands words || [ -n "$commands" ]; do
      case ,$commands, in
        ,all, | *,"$name",*) ;;
        ,under-*MB,) limit=${commands#under-} && [ -n "$bytes" ] && [ "$bytes" -lt "${limit%MB}000000" ] || continue ;;
        *) continue ;;
      esac
      case "$words|${JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}" in
        *-XX:+Use*GC*\|*-XX:+Use*GC*) ;;
        *) options="$options $words" ;;
      esac
    done <"$file"
  done
}

# A class-data archive halves the start-up time. It fits one Java and one jar, so its name comes from both.
# Java trusts the code in it, so the folder must be the user's own.
find_classes() {
  [ -n "$cache" ] || return 1
  [ -d "$cache" ] || (umask 077 && mkdir -p "$cache") 2>/dev/null
  [ -O "$cache" ] && [ -w "$cache" ] || return 1
  java=$(command -v "$java")
  place=$(echo "$java $jar" | cksum)
  place=$cache/classes-${place%%[!0-9]*}
  classes=$(LC_ALL=C TZ=UTC0 ls -nLi "$java" "$jar" | cksum)
  classes=$place-${classes%%[!0-9]*}
}

# Away from the user's variables, which could name files to write or brokers to reach.
alone() {
  env -i PATH="$PATH" HOME="${HOME:-}" LC_ALL="${LC_ALL:-${LC_CTYPE:-${LANG:-}}}" \
    "$java" -XX:TieredStopAtLevel=1 -Djava.io.tmpdir="$PWD" "$@"
}

train_replay() {
  alone -Xmn2m -XX:+UseG1GC '-Xlog:gc*:own-gc.log:time,uptime,level,tags' -jar "$jar" --help &&
    alone -XX:DumpLoadedClassList=text.list -jar "$jar" replay own-gc.log --out own.avro &&
    alone -XX:DumpLoadedClassList=json.list -jar "$jar" replay own-gc.log own.avro --format json
}

train_kafka() {
  alone -XX:DumpLoadedClassList=demo.list -jar "$jar" demo --for 1s
}

# Makes the archive "replay" or "kafka" from the classes that its training loads.
# -XX:ArchiveClassesAtExit would save a step, but it skips picocli, whose bytecode is old.
# The archive appears whole or not at all. An empty one says that this Java cannot make it.
make_classes() (
  work=$(mktemp -d "$cache/work.XXXXXX") || exit
  trap 'rm -rf "$work"' EXIT
  trap 'exit 1' HUP INT TERM
  case $java in /*) ;; *) java=$PWD/$java ;; esac
  cd "$work" || exit
  # The lists' numbers would clash, and only classes from other loaders than Java's own need them.
  "train_$1" && sed -e '/ source: /d' -e 's/ id: [0-9]*$//' ./*.list >classes.txt &&
    alone -Xshare:dump -XX:SharedClassListFile=classes.txt -XX:SharedArchiveFile=classes.jsa -cp "$jar" ||
    { rm -f classes.jsa && touch classes.jsa; }
  for old in "$place"-*.jsa; do
    case $old in "$classes"-*) ;; *) rm -f "$old" ;; esac
  done
  mv -f classes.jsa "$classes-$1.jsa"
) </dev/null >/dev/null 2>&1

make_all_classes() {
  make_classes replay &
  make_classes kafka || true
  wait
}

start() {
  if [ "${1:-}" = --save-classes ]; then
    find_classes && make_all_classes && [ -s "$classes-kafka.jsa" ] && exit
    echo "heapflux: cannot save class data in '$cache'" >&2
    exit 1
  fi
  options_for "$@"
  archive=
  if find_classes; then
    archive=$classes-replay.jsa
    case ${1:-} in
      # The other commands run for long, and must answer a signal from the start.
      replay | compare) [ -e "$archive" ] || make_classes replay || true ;;
      demo | broker | run | reprocess | engine | tail | record) [ ! -s "$classes-kafka.jsa" ] || archive=$classes-kafka.jsa ;;
    esac
  fi
  if [ -n "${HEAPFLUX_CLASSPATH:-}" ]; then
    # -jar would ignore the class path. Without it, the manifest's leave to use native code does not count.
    set -- --enable-native-access=ALL-UNNAMED -cp "$jar:$HEAPFLUX_CLASSPATH" io.heapflux.cli.Heapflux "$@"
  else
    set -- -jar "$jar" "$@"
  fi
  [ ! -t 1 ] || options="$options -Dheapflux.terminal.out=true"
  [ ! -t 2 ] || options="$options -Dheapflux.terminal.err=true"
  set -f
  # shellcheck disable=SC2086 # Both are lists of words.
  set -- "-Dheapflux.command=$0" $options ${JAVA_OPTS:-} "$@"
  [ ! -s "$archive" ] || set -- "-XX:SharedArchiveFile=$archive" "$@"
  exec "$java" "$@"
}
