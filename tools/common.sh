# Sourced by the shell scripts in tools/. They work from the package root, with a scratch folder.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
jobs=$(getconf _NPROCESSORS_ONLN)

# The hand-written C++ files whose names match a pattern.
cpp_files() { find src -name "$1" ! -name RcppExports.cpp ! -path 'src/units/*' | sort; }

# Runs a command on each file given after it, or on all, as {} and with compiler flags appended.
# Other projects' headers are system headers, so that their warnings are left out.
for_each_source() {
  local command=$1 includes
  shift
  mapfile -t includes < <(Rscript -e '
    packages <- vapply(c("Rcpp", "RcppEigen"), function(p) system.file("include", package = p), "")
    writeLines(paste0("-isystem", c(R.home("include"), packages)))')
  if (($#)); then printf '%s\n' "$@"; else cpp_files '*.cpp'; fi |
    xargs -P "$jobs" -I{} $command -std=c++17 -Isrc -DNDEBUG -DEIGEN_DONT_PARALLELIZE \
      -DEIGEN_DONT_VECTORIZE \
      "${includes[@]}" -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Werror
}

# Copies the files that git holds or would hold into a new folder, with nothing built.
copy_checkout() {
  mkdir "$1"
  git ls-files -z --cached --others --exclude-standard | tar -c --null -T - | tar -x -C "$1"
}
