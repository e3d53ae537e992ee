# What `run` and `release` share. Each lists its STEPS, defines `step_NAME` for each, and calls `run_steps`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

readonly PUBLISHED=(-p json-core -p json-core-derive -p json-time)
TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")
export CARGO_INCREMENTAL="${CARGO_INCREMENTAL:-0}"

fail() {
    echo "error: $*" >&2
    exit 1
}

apt_install() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install --no-install-recommends "$@"
}

# Runs the steps that are named, or else all of them, and stops at the first that fails.
run_steps() {
    local step started
    (($#)) || set -- "${STEPS[@]}"
    for step; do
        declare -F "step_$step" >/dev/null || fail "no step '$step'; the steps are: ${STEPS[*]}"
    done
    for step; do
        echo "== $step"
        started=$SECONDS
        # A subshell, so that one step's variables do not reach the next.
        ("step_$step")
        echo "== $step passed in $((SECONDS - started)) s"
    done
}
