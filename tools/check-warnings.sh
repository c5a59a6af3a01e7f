#!/usr/bin/env bash
# Compiles the C++ files given, or all of them, with GCC's warnings as errors.
source "$(dirname "$0")/common.sh"
for_each_source 'g++ -fsyntax-only {}' "$@"
