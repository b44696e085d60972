#!/bin/sh
# Compiles bugs.cu with line tables, and for debugging, where nothing is inlined.
# Tools: NVCC.
set -eu
cd "$(dirname "$0")"

# The toolkit is put where it usually is. The sections of -G are left out: they spell absolute paths.
compile() {
    "${NVCC:-nvcc}" -ptx -arch=sm_90 "$1" bugs.cu -o /dev/stdout |
        sed -e "$3" -e 's/^\(\.target sm_90\), debug/\1/' \
            -e "/^[[:space:]]*\.file/{s|\"$PWD/|\"|;s|\".*/include/|\"/usr/local/cuda/include/|}" |
        gzip -9n >"$2.ptx.gz"
}

compile -lineinfo lines ""
compile -G debug '/^[[:space:]]*\.section/,$d'
