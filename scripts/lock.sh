# shellcheck shell=sh
# A lock between shell scripts, for Linux and macOS, which has no flock(1).

# lock FILE WAITING_MESSAGE
#
# Waits until this shell holds the lock. The kernel ties it to descriptor 9, so even kill -9 cannot
# leave it stale, and a child that outlives the shell keeps it until that child has finished too.
lock() {
  exec 9>>"$1"
  lock_descriptor -n || {
    printf '%s\n' "$2" >&2
    lock_descriptor
  }
}

unlock() {
  exec 9>&-
}

# With -n, fails at once if the lock is taken.
lock_descriptor() {
  if command -v flock >/dev/null; then
    flock "$@" 9
  else
    perl -MFcntl=:flock -e \
      'exit !flock(STDIN, @ARGV ? LOCK_EX | LOCK_NB : LOCK_EX)' -- "$@" <&9
  fi
}
