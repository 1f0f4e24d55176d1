# Sourced by each step, from the root of the checkout.
set -euo pipefail

TOOLS=${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}/boxwright-ci

# $scratch, and the server that `serve_in_background` started, end with the step.
scratch=$(mktemp -d)
server_pid=
clean_up() {
  if [ -n "$server_pid" ]; then
    kill -INT "$server_pid" 2>/dev/null && wait "$server_pid" || true
  fi
  rm -rf "$scratch"
}
trap clean_up EXIT
trap 'exit 1' INT TERM

serve_in_background() {
  "$@" >"$scratch/server.log" 2>&1 &
  server_pid=$!
}

# Repeats a command until it succeeds, while the server lives and for a minute at most.
wait_until() {
  for _ in $(seq 300); do
    "$@" && return
    kill -0 "$server_pid" 2>/dev/null || break
    sleep 0.2
  done
  echo "The server did not come up:" >&2
  cat "$scratch/server.log" >&2
  return 1
}

apt_install() {
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
}

# Puts a program from conda-forge first on the PATH: `use_from_conda_forge nodejs=24`.
use_from_conda_forge() {
  local prefix=$TOOLS/${1/=/-}
  if [ ! -d "$prefix/bin" ]; then
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$1"
  fi
  export PATH=$prefix/bin:$PATH
}

use_node_24() {
  use_from_conda_forge nodejs=24
  [[ $(node --version) == v24.* ]]
}

# Given an installed `boxwright`, checks that it serves the demo and answers a program.
check_installed() {
  export XDG_DATA_HOME=$scratch/data
  unset "${!BOXWRIGHT_@}"
  cd "$scratch"
  serve_in_background "$1" serve --demo --port 0
  wait_until grep -q "is listening" "$scratch/server.log"

  local answer
  answer=$("$1" run 'sorted(a.name for a in paginate(accounts.list))[0]')
  echo "The installed package answered: $answer"
  [ "$answer" = "Alder Outlet" ]
  "$1" accounts list --status suspended | grep "Harbour Events"
}
