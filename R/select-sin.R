sin_limit <- 3000L

#' Select a graph by simultaneous tests
#'
#' The SIN method of Drton and Perlman tests every partial correlation, given all other variables,
#' by Fisher's z, and adjusts the p-values for their number by Sidak's inequality. The graph holds
#' the pairs whose adjusted p-value is at most `alpha`, so the chance of any false edge is at most
#' about `alpha`.
#'
#' Forced and forbidden pairs are not tested, and do not count in the adjustment. The method needs
#' `n` above `p + 1` for `p` variables, and takes up to 3,000 variables.
#'
#' @inheritParams select_stepwise
#' @param alpha A number between 0 and 1: the level of all the tests together.
#' @param adjust A string. `"holm"` steps down from the smallest p-value, and finds at least the
#'   edges of the single step, `"sidak"`, with the same guarantee.
#' @return A `ggm_estimate` of subclass `ggm_sin`: the maximum-likelihood fit of the selected
#'   graph. Its `$p_values` is the matrix of adjusted p-values, with `NA` for what was not tested.
#' @family selectors
#' @examples
#' fit <- select_sin(swiss, alpha = 0.1)
#' round(fit$p_values, 3)
#' plot(fit, type = "p_values")
#' @export
select_sin <- function(x, alpha = 0.05, adjust = c("holm", "sidak"), force = NULL, forbid = NULL,
                       ...) {
  check_no_dots(...)
  check_number(alpha, 0, 1, open = TRUE)
  adjust <- match_choice(adjust, c("holm", "sidak"))
  x <- study_for_selection(x)
  size <- length(x$variables)
  check_sin_size(x, size)
  constraints <- edge_constraints(x$variables, force, forbid, x$unobserved)
  tested <- all_edges_except(rbind(constraints$force, constraints$forbid), size)
  precision <- cpp_inverse(study_correlation(x), native_runtime())
  adjusted <- cpp_sin_p_values(precision, x$n, tested, adjust == "holm")
  p_values <- matrix(NA_real_, size, size, dimnames = list(x$variables, x$variables))
  p_values[tested] <- p_values[tested[, 2:1, drop = FALSE]] <- adjusted
  searched_estimate(
    x, union_edges(tested[adjusted <= alpha, , drop = FALSE], constraints$force, size),
    "simultaneous tests (SIN)", "ggm_sin", "select_sin",
    list(alpha = alpha, adjust = adjust, force = force, forbid = forbid),
    p_values = p_values, alpha = alpha
  )
}

check_sin_size <- function(x, size) {
  remedy <- "Use select_glasso() or select_fincs()."
  check_size(size, sin_limit, "SIN", remedy)
  if (x$n <= size + 1) {
    abort_ggm("too_few_rows", c(
      "SIN needs a sample size above {size + 1} for {size} variable{?s}, and has {round(x$n, 1)}.",
      i = "{remedy}"
    ))
  }
  require_inverse(x, "SIN")
}

#' @export
describe_method.ggm_sin <- function(x) { # nolint: object_name_linter.
  paste("the chance of any false edge is held to", format(x$alpha))
}
