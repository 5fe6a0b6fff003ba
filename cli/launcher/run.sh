# Starts the JVM, for a checkout and for the archive alike. It is sourced after java.sh, once find_java has run.

# Java decodes arguments and file names by the locale, and C would garble all but ASCII. On macOS it is always UTF-8.
[[ $OSTYPE == darwin* ]] || export LC_ALL=C.UTF-8

# The JVM's own messages never go to standard output. Java's vector module is left out: it prints a warning that no
# flag silences, and makes no measurable difference to a load or a search of 100,000 rows.
flags=(-Xlog:disable -XX:+DisplayVMOutputToStderr -XX:-UsePerfData --enable-native-access=ALL-UNNAMED)
((${java_version%%[!0-9]*} < 23)) || flags+=(--sun-misc-unsafe-memory-access=allow)

# rehearse CLASSPATH FOLDER
# Fills a folder with what makes later starts quick: RocksDB's native library, and the usual classes in a form that the
# JVM maps. Chestnut runs as well without them, only slower, so a failure here is merely logged.
rehearse() {
  "$JAVA_HOME/bin/java" "${flags[@]}" -XX:TieredStopAtLevel=1 "-XX:ArchiveClassesAtExit=$2/classes.jsa" \
    "-Djava.library.path=$2" -cp "$1" dev.chestnut.cli.Rehearsal "$2" "$2/stage" </dev/null >>"$2/log" 2>&1 ||
    rm -f "$2/classes.jsa"
  rm -rf "$2/stage"
}

# run CLASSPATH FOLDER ARGUMENT...
# Becomes Chestnut, using what a rehearsal left in the folder.
run() {
  local classpath=$1 rehearsed=$2 java_opts quick=false collector=
  shift 2
  flags+=("-Djava.library.path=$rehearsed" "-Dchestnut.program=$(program_name)")
  [[ ! -f $rehearsed/classes.jsa ]] || flags+=("-XX:SharedArchiveFile=$rehearsed/classes.jsa")

  [[ ! -t 0 ]] || flags+=(-Dchestnut.keyboard=true)
  [[ ! -t 1 ]] || { flags+=("-Dchestnut.stdout.width=$(width_of 8)"); } 8>&1
  [[ ! -t 2 || ${TERM:-} == dumb ]] || { flags+=("-Dchestnut.stderr.width=$(width_of 8)"); } 8>&2

  case ${1:-help} in
    # These end before the optimising compiler has repaid its cost.
    demo | search | status | collection | keys | tg-invoke-row-embeddings | help | -h | --help | --version)
      quick=true collector=Serial
      flags+=(-XX:TieredStopAtLevel=1)
      ;;
    # Nobody waits on a pause of these, so they take the collector that costs least in all.
    load | match | embed)
      collector=Parallel
      # Their garbage dies young, and would otherwise fill a third of the heap before it is collected.
      flags+=(-XX:NewRatio=8)
      ;;
  esac
  # Indexes are read at random, and huge pages spare the processor most of its walks through the page table.
  $quick || [[ $OSTYPE != linux* ]] || flags+=(-XX:+UseTransparentHugePages)
  # With less inlining the optimising compiler does half the work, and a few cores get to full speed much sooner.
  # A server runs for long enough to gain more from the inlining.
  $quick || [[ $1 == serve || $1 == worker ]] || flags+=(-XX:FreqInlineSize=50)
  # The JVM refuses two collectors, so the user's choice must stand alone.
  [[ -z $collector || "${JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-}" =~ Use[A-Za-z0-9]+GC ]] ||
    flags+=("-XX:+Use${collector}GC")

  read -r -a java_opts <<<"${JAVA_OPTS:-}"
  exec "$JAVA_HOME/bin/java" "${flags[@]}" ${java_opts[@]+"${java_opts[@]}"} -cp "$classpath" dev.chestnut.cli.Main "$@"
}

# What the user would type to run this program again.
program_name() {
  [[ $(type -P "${0##*/}") == "$0" ]] && echo "${0##*/}" || echo "$0"
}

width_of() {
  local size
  size=$(stty size <&"$1" 2>/dev/null) || size=
  ((${size#* } + 0 > 0)) && echo "${size#* }" || echo 80
}
