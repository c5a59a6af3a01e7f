# Makes data/cooke16.rda from metaSEM 1.5.0 (GPL >= 2). Run from the package's root.
source_data <- new.env()
utils::data("Cooke16", package = "metaSEM", envir = source_data)
cooke16 <- source_data$Cooke16[c("data", "n")]
names(cooke16$n) <- names(cooke16$data)
save(cooke16, file = "data/cooke16.rda", compress = "xz", version = 2)
