# What the tests of installing share. Each is given the build folder, and works in a scratch one.
# shellcheck shell=bash
set -euo pipefail
export LC_ALL=C

source_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$(cd "${1:?give the build folder}" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

skip() {
    echo "SKIPPED, tests/install/${0##*/}: $*"
    exit 77
}

need() {
    for tool in "$@"; do
        command -v "$tool" >/dev/null || skip "it needs $tool."
    done
}

only_if_asked() {
    [ -n "${!1:-}" ] || skip "it builds everything again. Set $1=1 to run it."
}

# Shows the command's output only if it fails.
quietly() {
    "$@" >"$scratch/log" 2>&1 || { cat "$scratch/log" >&2 && fail "$*"; }
}

# Naming the one component leaves alone the install_manifest.txt of a real install.
install_into() {
    quietly cmake --install "$build" --component Unspecified --prefix "$1"
}

# Configures with the arguments, and builds, in ./other.
build_another() {
    quietly cmake -S "$source_root" -B other -DBUYGATE_WERROR=ON "$@"
    quietly cmake --build other --parallel "$(nproc)"
}

# An installed program does the whole job on an installed example, far from any source.
check_main_job() {
    local prefix=$1 file
    mkdir elsewhere
    cd elsewhere
    quietly env -i PATH="$PATH" HOME="$PWD" OMP_WAIT_POLICY=passive "$prefix/bin/buygate" run \
        "$prefix/share/buygate/examples/one-node.yaml" -n 4096 -o out
    grep -q '^Verdict: ' "$scratch/log" || fail "there is no verdict"
    for file in results.h5 summary.json appendix.md appendix.html workbook.xlsx tables/lines.csv; do
        [ -s "out/$file" ] || fail "the run wrote no $file"
    done
    if command -v gnuplot >/dev/null; then
        [ -s out/charts/tornado.svg ] || fail "no chart was drawn"
    fi
    cd ..
}

check_example() {
    local program=$1 prefix=$2
    quietly "$program" "$prefix/share/buygate/examples/one-node.yaml" own.availability=90%
    grep -q '^Verdict: ' "$scratch/log" || fail "the example gave no verdict"
    # 8,760 hours, at a mean of 8 kW and of (0.06 + 4 * 0.09 + 0.18) / 6 for each kWh.
    grep -q '^Power costs 7008 ' "$scratch/log" || fail "the example's own model is wrong"
}

check_cmake_project() {
    local prefix=$1
    quietly cmake -S "$prefix/share/buygate/examples/api" -B outside -DCMAKE_PREFIX_PATH="$prefix"
    quietly cmake --build outside
    ldd outside/example | grep -F "=> $prefix/" >/dev/null || fail "another buygate was linked"
    check_example outside/example "$prefix"
}
