#!/bin/sh
# Regenerates the folders here. It needs no GPU.
# Usage: generate.sh [triton] [gluon] [bugs] [cutlass]   (default: all four)
# Tools: PYTHON (with triton), NVCC, CUTLASS (the folder that has CUTLASS's `include` and `tools`).
set -eu
TRITON_CACHE_DIR=$(mktemp -d)
trap 'rm -rf "$TRITON_CACHE_DIR"' EXIT
export TRITON_CACHE_DIR TRITON_DISABLE_LINE_INFO=1 TRITON_DEFAULT_FP_FUSION=1
"${PYTHON:-python3}" -B "$(dirname "$0")/src/generate.py" "$@"
