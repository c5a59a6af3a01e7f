#!/usr/bin/env bash
# Runs the checks of .clang-tidy on the C++ files given, or on all of them.
source "$(dirname "$0")/common.sh"
for_each_source 'clang-tidy --quiet {} -- -fno-caret-diagnostics' "$@"
