#!/usr/bin/env bash
# The .deb names all that it needs, and works where it is unpacked. This needs no root.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"
need dpkg-deb dpkg-shlibdeps file

quietly cpack --config "$build/CPackConfig.cmake" -B packages
deb=$(echo packages/buygate_*.deb)
dpkg-deb --extract "$deb" root
prefix=$scratch/root/usr

depends=$(dpkg-deb --field "$deb" Depends)
[[ $depends == *gnuplot-nox* ]] || fail "gnuplot is not among: $depends"
needed=$(objdump -p "$prefix/bin/buygate" "$(find "$prefix" -name libbuygate.so.0)" |
    awk '$1 == "NEEDED" {print $2}' | sort -u)
[[ $needed == *libhdf5* ]] || fail "the libraries in use could not be listed"
for library in $needed; do
    owners=$(dpkg-query --search "*/$library" | cut -d: -f1)
    tr -s ', |' '\n' <<<"$depends" | grep -xF "$owners" >/dev/null ||
        fail "$library comes from $owners, which is not among: $depends"
done
for file in share/man/man1/buygate.1.gz share/doc/buygate/{copyright,changelog.gz}; do
    [ -s "$prefix/$file" ] || fail "the .deb has no $file"
done

check_main_job "$prefix"
check_cmake_project "$prefix"
