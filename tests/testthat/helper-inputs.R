quietly <- function(code) {
  suppressMessages(code, classes = "ggmcombine_message")
}

# For input that is faulty on purpose, where the audit's warning is not what is tested.
unaudited <- function(code) {
  kinds <- c("collinear", "same_sample", "reversed", "missing_code", "wild_row")
  suppressWarnings(code, classes = paste0("ggmcombine_warning_", kinds))
}

# An error of the given kind whose message holds each of `words`.
expect_fault <- function(code, kind, words = character(), info = NULL) {
  error <- expect_error(code, class = paste0("ggmcombine_error", if (!is.null(kind)) "_", kind),
                        info = info)
  if (!inherits(error, "error")) {
    return(invisible())
  }
  for (word in words) expect_match(conditionMessage(error), word, fixed = TRUE, info = info)
}

with_gaps <- function(rows, share = 0.1) {
  rows[runif(length(rows)) < share] <- NA
  rows
}

without_cells <- function(matrix, from, to) {
  matrix[cbind(c(from, to), c(to, from))] <- NA
  matrix
}

with_cell <- function(matrix, from, to, value) {
  matrix[cbind(c(from, to), c(to, from))] <- value
  matrix
}

smallest_eigenvalue <- function(matrix) {
  min(eigen(matrix, symmetric = TRUE, only.values = TRUE)$values)
}

saved_and_read <- function(x, ..., write = utils::write.csv) {
  path <- withr::local_tempfile(fileext = ".csv")
  write(x, path, ...)
  utils::read.csv(path)
}

ovarian_cohorts <- function() {
  paths <- list.files(real_data_path("ovarian"), "^GSE", full.names = TRUE)
  stats::setNames(lapply(paths, function(path) read.csv(path, row.names = 1)[-1]), basename(paths))
}

typed <- function(..., check = FALSE) {
  utils::read.csv(text = c(...), check.names = check)
}

lower_cells <- function(x) {
  x$correlation[lower.tri(x$correlation)]
}

chain_ratings <- function(n = 200, p = 6) {
  data.frame(pmin(pmax(round(chain_rows(n, p) * 1.2 + 3), 1), 5))
}
