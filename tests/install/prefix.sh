#!/usr/bin/env bash
# `cmake --install` gives a tree that works after it is moved.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

install_into "$scratch/first"
mv first moved
prefix=$scratch/moved
library=$(find "$prefix" -name libbuygate.so.0)
libraries=$(dirname "$library")

for file in include/buygate/buygate.h share/man/man1/buygate.1 \
    share/bash-completion/completions/buygate share/doc/buygate/{LICENSE,docs/api.md} \
    share/doc/buygate/runs/robotics-lab.yaml; do
    [ -s "$prefix/$file" ] || fail "$file was not installed"
done
! grep -rlF -e "$source_root/" -e "$scratch/first" "$libraries"/{cmake,pkgconfig} ||
    fail "these files name a folder that users will not have"

declared=$(grep -oE '^[a-z][a-z_ ]+\*?bg_[a-z_]+\(' "$prefix/include/buygate/buygate.h" |
    grep -v ^typedef | grep -oE 'bg_[a-z_]+\($' | tr -d '(' | sort)
exported=$(nm -D --defined-only "$library" | awk '{print $3}' | sort)
diff <(echo "$declared") <(echo "$exported") || fail "the library's exports are not its header's"
for function in $exported; do
    grep -qF "$function" "$prefix/share/doc/buygate/docs/api.md" || fail "api.md lacks $function"
done

check_main_job "$prefix"
check_cmake_project "$prefix"

read -ra flags < <(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs buygate)
strict=(-Wall -Wextra -pedantic -Werror "-Wl,-rpath,$libraries")
quietly cc -std=c99 "${strict[@]}" "$prefix/share/buygate/examples/api/example.c" "${flags[@]}"
check_example ./a.out "$prefix"
