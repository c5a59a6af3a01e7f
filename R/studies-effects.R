# The correlations and sizes of a long table, which metafor may have put on Fisher's z scale.

# Gives `r` and `n`, and `read_as` where they were converted.
long_effects <- function(table, roles) {
  n <- if (!is.na(roles[["n"]])) column_numbers(table, roles[["n"]], reported_counts)
  if (!is.na(roles[["r"]])) {
    return(list(r = column_numbers(table, roles[["r"]]), n = n))
  }
  column <- if (is.na(roles[["z"]])) match("yi", names(table)) else roles[["z"]]
  if (is.na(column)) abort_no_column("r", table, "long table")
  values <- column_numbers(table, column)
  variances <- if ("vi" %in% names(table)) column_numbers(table, match("vi", names(table)))
  sizes <- if (!is.null(variances)) {
    list(z = 1 / variances + 3, r = (1 - values^2)^2 / variances + 1)
  }
  scale <- if (is.na(roles[["z"]])) effect_scale(table[[column]], sizes, n) else "z"
  list(
    r = if (scale == "z") tanh(values) else values,
    n = n %||% if (!is.null(sizes)) round(sizes[[scale]]),
    read_as = sprintf(
      "\"%s\" as %s", names(table)[column], if (scale == "z") "Fisher's z" else "correlations"
    )
  )
}

# A saved table has lost escalc()'s record of the measure. The variances then tell: on only one
# scale do they imply the table's sizes `n` or, without those, whole numbers.
effect_scale <- function(yi, sizes, n) {
  measure <- attr(yi, "measure")
  fits <- if (is.null(measure)) {
    vapply(sizes, function(implied) {
      all(abs(implied - n %||% round(implied)) < if (is.null(n)) 1e-4 else 0.01 * n, na.rm = TRUE)
    }, NA)
  } else {
    c(z = measure == "ZCOR", r = measure %in% c("COR", "UCOR"))
  }
  if (sum(fits) != 1L) {
    abort_ggm("effect_size", c(
      "Can't tell that column {.val yi} holds correlations, or Fisher's z.",
      i = 'Say which by {.code columns = c(r = "yi")} or {.code columns = c(z = "yi")}.'
    ))
  }
  names(which(fits))
}

is_rcalc_result <- function(x) {
  is.list(x) && !is.data.frame(x) && is.data.frame(x[["dat"]]) && !is.null(x[["V"]])
}

# Its first column, whatever the name, is the study, unless it has only one.
rcalc_table <- function(x) {
  table <- x[["dat"]]
  table$vi <- Matrix::diag(x[["V"]])
  if (names(table)[1L] != "var1") names(table)[1L] <- "study"
  table
}
