#!/usr/bin/env bash
# Checks that tools/generate.R has nothing to change.
source "$(dirname "$0")/common.sh"
copy_checkout "$scratch/present"
copy_checkout "$scratch/generated"
(cd "$scratch/generated" && Rscript tools/generate.R)
diff -ru "$scratch/present" "$scratch/generated" ||
  { echo 'Run "Rscript tools/generate.R" and commit what it changes.'; exit 1; }
