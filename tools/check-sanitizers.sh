#!/usr/bin/env bash
# Runs the tests under GCC's address and undefined-behaviour sanitizers, with the assertions of
# Eigen and of the standard library on. Linux only. The build uses CRAN's current RcppEigen, so that
# it covers a newer Eigen than Debian's.
# Usage: tools/check-sanitizers.sh [pattern of test files]
source "$(dirname "$0")/common.sh"
library=$scratch/library
mkdir "$library"

# Only its headers are needed, so it is not compiled. A fixed folder lets ccache reuse objects.
eigen_library=$(Rscript -e 'source("inst/setup.R")
  use_script_library("eigen")
  install.packages("RcppEigen", repos = repositories(), quiet = TRUE, dependencies = FALSE,
                   INSTALL_opts = c("--no-libs", "--no-test-load", "--no-docs"))
  cat(.libPaths()[1])')
grep -m3 'define EIGEN_.*_VERSION' "$eigen_library/RcppEigen/include/Eigen/src/Core/util/Macros.h"

cat > "$scratch/Makevars" <<'MAKEVARS'
CXX17 = g++ -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
CXX17FLAGS = -O1 -g1 -fno-omit-frame-pointer -UNDEBUG -D_GLIBCXX_ASSERTIONS
MAKEVARS
copy_checkout "$scratch/source"
R_LIBS=$eigen_library${R_LIBS:+:$R_LIBS} R_MAKEVARS_USER=$scratch/Makevars MAKEFLAGS="-s -j$jobs" \
  R CMD INSTALL --no-test-load --no-docs -l "$library" "$scratch/source"

# R itself is not instrumented: it needs the runtime loaded first, and frees nothing at exit.
cd "$scratch/source"
LD_PRELOAD="$(g++ -print-file-name=libasan.so) $(g++ -print-file-name=libstdc++.so)" \
  ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 UBSAN_OPTIONS=print_stacktrace=1 \
  R_LIBS=$library${R_LIBS:+:$R_LIBS} GGMCOMBINE_SANITIZERS=true Rscript tools/run-tests.R "$@"
