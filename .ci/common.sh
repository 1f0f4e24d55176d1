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

find_postgres() {
  compgen -G "/usr/lib/postgresql/*/bin/initdb" | sort -V | tail -n 1
}

# Starts a PostgreSQL of the step's own, and sets TEST_DATABASE_URL.
start_postgres() {
  local bin as_owner port
  find_postgres >/dev/null || apt_install postgresql
  bin=$(dirname "$(find_postgres)")

  # PostgreSQL refuses to run as root.
  as_owner=(env --chdir="$scratch")
  if [ "$(id -u)" = 0 ]; then
    chown postgres "$scratch"
    as_owner+=(setpriv --reuid=postgres --regid=postgres --clear-groups)
  fi

  port=$(node -e '
    const probe = net.createServer().listen(0, "127.0.0.1", () => {
      console.log(String(probe.address().port));
      probe.close();
    });')

  "${as_owner[@]}" "$bin/initdb" --pgdata=data --username=postgres --auth=trust \
    --encoding=UTF8 --locale=C.UTF-8 --no-sync >/dev/null
  serve_in_background "${as_owner[@]}" "$bin/postgres" -D data -h 127.0.0.1 -p "$port" \
    -c unix_socket_directories= -c max_connections=300 -c fsync=off
  wait_until "$bin/pg_isready" --quiet --host=127.0.0.1 --port="$port"

  export TEST_DATABASE_URL=postgres://postgres@127.0.0.1:$port/postgres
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

  local url
  url=$(sed -n 's/.*is listening on //p' "$scratch/server.log")
  node -e 'fetch(process.argv[1]).then((page) => page.text()).then(console.log)' "$url" | grep /assets/index-
}
