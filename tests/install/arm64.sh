#!/usr/bin/env bash
# The portable path, built for 64-bit Arm and run under QEMU. See docs/install.md.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"
only_if_asked BUYGATE_TEST_ARM64_ROOT
need aarch64-linux-gnu-gcc qemu-aarch64

root=$BUYGATE_TEST_ARM64_ROOT
libraries=$root/usr/lib/aarch64-linux-gnu
export QEMU_LD_PREFIX=$root PKG_CONFIG_SYSROOT_DIR=$root PKG_CONFIG_LIBDIR=$PWD:$libraries/pkgconfig
# Installing the package would have made this link.
ln -s "$libraries/pkgconfig/hdf5-serial.pc" hdf5.pc

build_another -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_SYSROOT="$root" \
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64 \
    -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER
# The other modules' tests start the program themselves, which would need binfmt_misc.
(cd other && quietly ctest --output-on-failure --no-tests=error --parallel "$(nproc)" \
    --tests-regex '^(base|stats|sampling|engine|analysis|tco)$')

run=(run "$source_root/tests/data/reference.yaml" -n 65536 --no-report)
"$build/buygate" "${run[@]}" -o out >ours.txt 2>/dev/null
qemu-aarch64 other/buygate "${run[@]}" -o out --force >arms.txt 2>/dev/null
diff ours.txt arms.txt || fail "the two processors print different results"
