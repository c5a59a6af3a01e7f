# Makes data/cooke16.rda from metaSEM 1.5.0 (GPL >= 2). Run from the package's root.
source_data <- new.env()
utils::data("Cooke16", package = "metaSEM", envir = source_data)
cooke16 <- source_data$Cooke16[c("data", "n")]
names(cooke16$n) <- names(cooke16$data)
save(cooke16, file = "data/cooke16.rda", compress = "xz", version = 2)

# The same as a coding sheet, for the examples that start from one.
variables <- colnames(cooke16$data[[1]])
pairs <- t(utils::combn(variables, 2))
correlations <- t(vapply(cooke16$data, function(r) r[pairs], numeric(nrow(pairs))))
colnames(correlations) <- paste("r", pairs[, 1], pairs[, 2], sep = "_")
labels <- names(cooke16$data)
sheet <- data.frame(
  Study = labels, Paper = sub("[a-z]?\\).*", ")", labels),
  Year = as.integer(sub(".*\\(([0-9]{4}).*", "\\1", labels)), N = cooke16$n, correlations
)
utils::write.csv(sheet, "inst/extdata/cooke16.csv", row.names = FALSE, na = "")
