#!/usr/bin/env bash
# Installs, on Debian, R, the checkers, and each package of DESCRIPTION that Debian has built.
# Debian 12's roxygen2 and Rcpp are the versions that wrote the generated files.
source "$(dirname "$0")/common.sh"
as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }
install() {
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends --no-upgrade "$@"
}

as_root apt-get update -qq
install r-base-dev r-recommended r-cran-lintr r-cran-remotes r-cran-roxygen2 \
  ccache clang-format clang-tidy fonts-dejavu-core git pandoc qpdf
Rscript -e 'source("tools/checkout.R")
  packages <- names(minimum_versions(requirements(c("Imports", "LinkingTo", "Suggests"))))
  writeLines(paste0("r-cran-", tolower(packages)))' > "$scratch/wanted"
install $(apt-cache pkgnames r-cran- | grep -Fx -f "$scratch/wanted")
