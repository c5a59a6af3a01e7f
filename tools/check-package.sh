#!/usr/bin/env bash
# Builds the tarball into a folder, by default the package root, and runs R CMD check --as-cran on
# it with no use of the network. An error or a warning fails.
# Usage: tools/check-package.sh [folder]
destination=$(realpath "${1:-$(dirname "$0")/..}")
source "$(dirname "$0")/common.sh"
copy_checkout "$scratch/source"
cd "$scratch"
R CMD build --no-manual source
cp ggmcombine_*.tar.gz "$destination"

# The check reads a repository's index, so it is given an empty one.
mkdir -p repository/src/contrib
touch repository/src/contrib/PACKAGES
echo "options(repos = c(CRAN = 'file://$scratch/repository'))" > profile.R
export R_PROFILE_USER=$scratch/profile.R _R_CHECK_XREFS_REPOSITORIES_=file://$scratch/repository
export _R_CHECK_CRAN_INCOMING_REMOTE_=false _R_CHECK_SYSTEM_CLOCK_=false _R_CHECK_TESTS_NLINES_=0
R CMD check --as-cran --no-manual ggmcombine_*.tar.gz
! grep -E '^Status:.*(ERROR|WARNING)' ggmcombine.Rcheck/00check.log
