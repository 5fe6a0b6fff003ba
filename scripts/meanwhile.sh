# Sourced by the scripts that install things while the first tests run. Tests that need them wait for this folder to empty.
export CHESTNUT_TEST_INSTALLING=${CHESTNUT_TEST_INSTALLING:-$(mktemp -d)}

# meanwhile COMMAND...
# Runs a command in the background, and once more if it fails, as a download may.
meanwhile() {
  local mark
  mark=$(mktemp "$CHESTNUT_TEST_INSTALLING/XXXXXX")
  (
    trap 'rm "$mark"' EXIT
    "$@" || "$@"
  ) &
}
