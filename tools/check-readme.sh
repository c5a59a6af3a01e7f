#!/usr/bin/env bash
# Installs the package outside the checkout, from a tarball and from the last commit by
# remotes::install_git(), and runs the README's R code on each.
# Usage: tools/check-readme.sh <tarball>
tarball=$(realpath "$1")
source "$(dirname "$0")/common.sh"
cd "$scratch"

# Every R block but those that install.
awk '/^``` ?r$/ { inside = 1; block = ""; next }
  /^```/ { if (inside && block !~ /install[._]/) printf "%s", block; inside = 0 }
  inside { block = block $0 "\n" }' "$root/README.md" > example.R
grep -q 'combine_studies(' example.R || { echo 'README.md has no example to run.'; exit 1; }

# Runs the R code that installs, and then the example, with a new library first on the path.
try_install() (
  mkdir "$1"
  export R_LIBS=$scratch/$1${R_LIBS:+:$R_LIBS}
  Rscript -e "$2" "$3"
  test -d "$1/ggmcombine"
  Rscript example.R
)

try_install from-tarball 'install.packages(commandArgs(TRUE), repos = NULL)' "$tarball"
try_install from-git \
  'remotes::install_git(commandArgs(TRUE), git = "external", dependencies = FALSE, force = TRUE)' \
  "file://$root"
