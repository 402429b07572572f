#!/usr/bin/env bash
# clang builds everything with no warning, passes the tests, and gives the same bits.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"
only_if_asked BUYGATE_TEST_REBUILD
need clang

# What a browser makes of the pages does not depend on the compiler.
unset BUYGATE_TEST_BROWSER
# LLVM's OpenMP signs in under the process id, in /dev/shm. It takes a blank entry, left by a process
# that a test killed, for a second copy of itself, and would end whichever process next has that id.
export KMP_DUPLICATE_LIB_OK=TRUE
build_another -DCMAKE_C_COMPILER=clang
(cd other && quietly ctest --output-on-failure --no-tests=error --exclude-regex '^install')

run=(run "$source_root/tests/data/reference.yaml" -n 65536 --no-report --json)
"$build/buygate" "${run[@]}" -o ours >ours.json 2>/dev/null
other/buygate "${run[@]}" -o clangs >clangs.json 2>/dev/null
cmp ours.json clangs.json || fail "the two compilers give different results"
