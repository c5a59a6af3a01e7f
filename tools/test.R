# Installs what is missing, builds the package into a temporary library and runs its tests.
# Usage, from the package root: Rscript tools/test.R [pattern of test files]

source("tools/checkout.R")

# The tests don't need the first two. qgraph would bring some 60 packages, for tests that can skip.
not_installed_for_tests <- c("knitr", "rmarkdown", "qgraph")

suggested <- requirements("Suggests")
names(suggested) <- names(minimum_versions(suggested))
install_requirements(also = suggested["testthat"])
absent <- install_missing(suggested[setdiff(names(suggested), not_installed_for_tests)])
if (length(absent) > 0) message("Tests that need these will be skipped: ", toString(absent), ".")
install_checkout_for_now()
source("tools/run-tests.R")
