# The build step of a checkout's launcher. It is sourced after run.sh, and uses the launcher's root and builds.
#
# Each build is a folder of its own with copies of the modules' jars, so that building again never changes a jar under
# a running server. The file "current" names the newest.

is_fresh() {
  local name made_for jars jar
  [[ -f $builds/current ]] && read -r name <"$builds/current" && [[ -f $builds/$name/made-for ]] || return 1
  read -r made_for <"$builds/$name/made-for"
  [[ $made_for == "$root $JAVA_HOME $java_version" ]] || return 1
  IFS=: read -r -a jars <"$builds/$name/classpath"
  for jar in "${jars[@]}"; do
    [[ -f $jar ]] || return 1
  done
  # Folders count too: theirs is the only time that changes when a file is deleted.
  [[ -z $(find "$root"/pom.xml "$root"/*/pom.xml "$root"/*/src/main "$root"/cli/launcher \
    -newer "$builds/$name/made-for" -print -quit) ]]
}

# Of two launchers that start at once, one builds and the other waits for it.
build_once() (
  mkdir -p "$builds" 2>/dev/null && [[ -w $builds ]] || fail "Chestnut must be built, and cannot write to $builds."
  exec 7>"$builds/lock" </dev/null >&2
  if command -v flock >/dev/null; then flock 7; else perl -e 'flock STDIN, 2' <&7; fi
  is_fresh || build 7>&-
)

build() {
  command -v mvn >/dev/null || fail "Chestnut must be built, which needs Maven. Install it, so that mvn is on the PATH."
  echo "Building Chestnut, once for these sources..."
  local previous=none next
  [[ ! -f $builds/current ]] || read -r previous <"$builds/current"
  next=$(mktemp -d "$builds/build.XXXXXX")
  chmod 755 "$next"
  # Written first, so that a source that is saved during the build is newer than it.
  echo "$root $JAVA_HOME $java_version" >"$next/made-for"

  if ! (cd "$root" && mvn --batch-mode --quiet -Dmaven.test.skip --projects cli --also-make package) >"$next/log" 2>&1; then
    cat "$next/log"
    rm -rf "$next"
    fail "Chestnut could not be built. The log is above."
  fi
  write_classpath "$next"
  rehearse "$(<"$next/classpath")" "$next"

  echo "${next##*/}" >"$builds/current.next"
  mv -f "$builds/current.next" "$builds/current"
  # A JVM that is running has its jars open, but one that is just starting may still need the last build.
  find "$builds" -maxdepth 1 -name 'build.*' ! -name "${next##*/}" ! -name "$previous" -exec rm -rf {} +
}

write_classpath() {
  local jars jar own= libraries=
  IFS=: read -r -a jars <<<"$(<"$root/cli/target/classpath")"
  for jar in "$root"/cli/target/chestnut-cli.jar "${jars[@]}"; do
    if [[ ${jar##*/} == chestnut-* ]]; then
      cp "$jar" "$1"
      own+=:$1/${jar##*/}
    else
      libraries+=:$jar
    fi
  done
  echo "${own#:}$libraries" >"$1/classpath"
}
