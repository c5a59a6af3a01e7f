#!/usr/bin/env bash
# Checks the layout of the C++ files. `clang-format -i <file>` mends it.
source "$(dirname "$0")/common.sh"
{ cpp_files '*.cpp'; cpp_files '*.h'; } | xargs clang-format --dry-run --Werror
