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

options_for() {
  options=
  for file in "$conf"/*.options; do
    while read -r commands words || [ -n "$commands" ]; do
      case ,$commands, in ,all, | *,"$1",*) ;; *) continue ;; esac
      case "$words|${JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}" in
        *-XX:+Use*GC*\|*-XX:+Use*GC*) ;;
        *) options="$options $words" ;;
      esac
    done <"$file"
  done
}

checksum() {
  cksum | { read -r sum _ && echo "$sum"; }
}

# A class-data archive cuts a third off the start-up time. It fits one Java and one jar, so its name comes from both.
# Java trusts the code in it, so the folder must be the user's own.
find_classes() {
  [ -n "$cache" ] || return 1
  [ -d "$cache" ] || (umask 077 && mkdir -p "$cache") 2>/dev/null
  [ -O "$cache" ] && [ -w "$cache" ] || return 1
  java=$(command -v "$java")
  place=$cache/classes-$(echo "$java $jar" | checksum)
  classes=$place-$(LC_ALL=C TZ=UTC0 ls -nLi "$java" "$jar" | checksum).jsa
}

# Java replays its own GC log to find the classes, away from the user's variables, which could name files to write.
# -XX:ArchiveClassesAtExit would save a step, but it skips picocli, whose bytecode is old.
# The archive appears whole or not at all. An empty one says that this Java cannot make it.
make_classes() (
  work=$(mktemp -d "$cache/work.XXXXXX") || exit
  trap 'rm -rf "$work"' EXIT
  trap 'exit 1' HUP INT TERM
  case $java in /*) ;; *) java=$PWD/$java ;; esac
  cd "$work" || exit
  alone() { env -i PATH="$PATH" HOME="${HOME:-}" LC_ALL="${LC_ALL:-${LC_CTYPE:-${LANG:-}}}" "$java" "$@"; }
  alone -Xmn2m -XX:+UseG1GC '-Xlog:gc*:own-gc.log:time,uptime,level,tags' -jar "$jar" --help &&
    alone -XX:DumpLoadedClassList=classes.txt -jar "$jar" replay own-gc.log --format json &&
    alone -Xshare:dump -XX:SharedClassListFile=classes.txt -XX:SharedArchiveFile=classes.jsa -cp "$jar" ||
    { rm -f classes.jsa && touch classes.jsa; }
  for old in "$place"-*.jsa; do [ "$old" = "$classes" ] || rm -f "$old"; done
  mv -f classes.jsa "$classes"
) </dev/null >/dev/null 2>&1

start() {
  options_for "${1:-none}"
  classes=
  if find_classes && [ ! -e "$classes" ]; then
    # The other commands run for long, and must answer a signal from the start.
    case ${1:-} in replay | compare) make_classes || true ;; esac
  fi
  set -- -jar "$jar" "$@"
  [ ! -t 1 ] || options="$options -Dheapflux.terminal.out=true"
  [ ! -t 2 ] || options="$options -Dheapflux.terminal.err=true"
  set -f
  # shellcheck disable=SC2086 # Both are lists of words.
  set -- "-Dheapflux.command=$0" $options ${JAVA_OPTS:-} "$@"
  [ ! -s "$classes" ] || set -- "-XX:SharedArchiveFile=$classes" "$@"
  exec "$java" "$@"
}
