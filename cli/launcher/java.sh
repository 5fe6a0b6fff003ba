# Finds Java. It is sourced.

# Sets JAVA_HOME to a Java 21 or newer that has the given program, java or javac, and java_version to its version. The
# default one may be older, so the usual install places are tried too.
find_java() {
  local home on_path
  try_java "${JAVA_HOME:-}" "$1" && return
  on_path=$(command -v "$1") && on_path=$(readlink -f "$on_path")
  for home in "${on_path%/bin/*}" /usr/lib/jvm/* /usr/java/* /opt/java/* \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* {"${HOME:-}",}/Library/Java/JavaVirtualMachines/*/Contents/Home \
    {/opt/homebrew,/usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home "$user_cache/jdk/lib/jvm"; do
    try_java "$home" "$1" && return
  done
  [[ $1 == javac ]] && fail "Chestnut needs a JDK 21 or newer and found none. Install one, or set JAVA_HOME to it."
  fail "Chestnut needs Java 21 or newer and found none. Install it, or set JAVA_HOME to it."
}

try_java() {
  [[ -n $1 && -x $1/bin/$2 && -f $1/release && $(<"$1/release") =~ JAVA_VERSION=\"(([0-9]+)[^\"]*)\" ]] &&
    ((BASH_REMATCH[2] >= 21)) || return 1
  java_version=${BASH_REMATCH[1]}
  export JAVA_HOME=$1
}

fail() {
  echo "Error: $1" >&2
  exit 1
}

user_cache=${HOME:-}/.cache/chestnut
[[ ${XDG_CACHE_HOME:-} != /* ]] || user_cache=$XDG_CACHE_HOME/chestnut
