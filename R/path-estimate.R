#' The estimate at another point of a path
#'
#' A tuned estimate keeps the sparse fit at every penalty of its path. This gives the one at
#' another penalty, without running the path again.
#'
#' @param x An estimate with a path, from [select_glasso()], [select_adaptive_glasso()] or
#'   [select_neighbourhood()].
#' @param lambda A number: one of `x$path$lambda`, to three significant digits.
#' @param step A whole number: a row of `x$path`. Give either this or `lambda`.
#' @param ... Must be empty.
#' @return A `ggm_estimate`, like that from a call with this one penalty. For the glasso it is the
#'   penalised fit.
#' @examples
#' fit <- select_glasso(swiss, lambda = c(0.1, 0.5, 0.3))
#' fit$path
#' path_estimate(fit, lambda = 0.3)
#' @export
path_estimate <- function(x, lambda = NULL, step = NULL, ...) {
  check_no_dots(...)
  if (!inherits(x, "ggm_path") || is.null(x$path_fits)) {
    abort_argument(x, "x", "an estimate fitted at several penalties")
  }
  if (is.null(lambda) == is.null(step)) {
    abort_ggm("argument", "Give exactly one of {.arg lambda} and {.arg step}.")
  }
  step <- step %||% path_step(x$path$lambda, lambda)
  check_count(step)
  check_number(step, max = nrow(x$path))
  selector <- x$selector
  selector$args$lambda <- x$path$lambda[step]
  new_path_estimate(
    x$studies[[1L]], x$path_fits[[step]], x$path$lambda[step],
    list(name = x$method, class = class(x)[1L]), x$tol, selector
  )
}

path_step <- function(lambdas, lambda) {
  check_number(lambda, min = 0)
  step <- which.min(abs(lambdas - lambda))
  if (abs(lambdas[step] - lambda) > 0.005 * lambda) {
    abort_ggm("argument", c(
      "The path has no fit at lambda = {lambda}. The nearest is at {signif(lambdas[step], 3)}.",
      i = "Choose one of {.code x$path$lambda}, or call the selector with this penalty."
    ))
  }
  step
}

#' @export
describe_method.ggm_path <- function(x) { # nolint: object_name_linter.
  penalty <- if (is.matrix(x$lambda)) "a matrix" else format(signif(x$lambda, 3L))
  choice <- if (!is.null(x$tune)) {
    sprintf(", chosen among %d by %s", nrow(x$path), tuning_labels[[x$tune]])
  }
  c(
    paste0("Penalty: ", penalty, choice),
    sprintf("Optimality residual: %.1e%s", x$residual, if (x$converged) "" else " (not converged)")
  )
}
