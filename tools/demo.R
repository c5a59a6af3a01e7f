# Installs what is missing and the package, combines 34 published studies, and draws the network.
# Usage, from the package root: Rscript tools/demo.R [picture.png]

source("tools/checkout.R")
install_requirements()
install_checkout()

library(ggmcombine)
sheet <- read.csv(system.file("extdata", "cooke16.csv", package = "ggmcombine"))
fit <- combine_studies(sheet, indefinite = "drop")
print(fit)

picture <- c(commandArgs(trailingOnly = TRUE), "demo.png")[1]
ggplot2::ggsave(picture, plot(fit), width = 7, height = 4.3, dpi = 150)
cat("\nThe plot is in ", normalizePath(picture), ".\n", sep = "")
