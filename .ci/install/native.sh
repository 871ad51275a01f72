#!/bin/sh
# zig cross-compiles asm/ for every platform, and qemu-user runs its tests on other CPUs.
set -eu
cd "$(dirname "$0")/../.."
[ -x build/tools/zig/bin/zig ] || micromamba create -y -q -p "$PWD/build/tools/zig" -c conda-forge zig=0.15.2
command -v qemu-aarch64 >/dev/null && command -v aarch64-linux-gnu-gcc >/dev/null ||
  apt-get install -y -qq --no-install-recommends qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
