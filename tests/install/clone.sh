#!/usr/bin/env bash
# The last commit, cloned from a URL, builds and installs, and works once the clone is gone.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"
only_if_asked BUYGATE_TEST_REBUILD
need git

quietly git clone --quiet "file://$source_root" clone
# Where CMake is told to use ccache, as in .ci/run, files that are the same are not compiled again.
export CCACHE_BASEDIR=$scratch/clone
quietly cmake -S clone -B clone/build "-DBUYGATE_WERROR=${BUYGATE_WERROR:-OFF}"
quietly cmake --build clone/build --parallel "$(nproc)" --target installable
quietly cmake --install clone/build --prefix "$scratch/prefix"
rm -rf clone

check_main_job "$scratch/prefix"
check_cmake_project "$scratch/prefix"
