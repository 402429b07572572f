#!/usr/bin/env bash
# The portable path, built for 64-bit Arm and run under QEMU. It downloads Debian's Arm libraries.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"
only_if_asked BUYGATE_TEST_ARM64
need aarch64-linux-gnu-gcc qemu-aarch64 mmdebstrap

root=$scratch/root
packages=$(grep -oE 'lib[a-z0-9.-]+-dev' "$source_root/quickstart" | paste -sd,)
quietly mmdebstrap --mode=chrootless --variant=extract --arch=arm64 --include="$packages,libgomp1" \
    "$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" "$root"
# Absolute links would lead out of the root.
find "$root/usr/lib" -lname '/*' | while read -r link; do
    ln -sfn "$root$(readlink "$link")" "$link"
done

libraries=$root/usr/lib/aarch64-linux-gnu
export QEMU_LD_PREFIX=$root PKG_CONFIG_SYSROOT_DIR=$root PKG_CONFIG_LIBDIR=$libraries/pkgconfig

# h5cc would describe this machine's HDF5, so CMake is left to search the root.
build_another -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_SYSROOT="$root" \
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64 \
    -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER -DHDF5_C_COMPILER_EXECUTABLE=/bin/false
# The other modules' tests start the program themselves, which would need binfmt_misc.
(cd other && quietly ctest --output-on-failure --no-tests=error --parallel "$(nproc)" \
    --tests-regex '^(base|stats|sampling|engine|analysis|tco)$')

run=(run "$source_root/tests/data/reference.yaml" -n 65536 --no-report)
"$build/buygate" "${run[@]}" -o out >ours.txt 2>/dev/null
qemu-aarch64 other/buygate "${run[@]}" -o out --force >arms.txt 2>/dev/null
diff ours.txt arms.txt || fail "the two processors print different results"
