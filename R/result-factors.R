#' The hidden factors of a combination
#'
#' Each variable's loading on each factor of [combine_studies()]: their correlation. The factors are
#' uncorrelated, and rotated so that they are also uncorrelated given the variables, with the best
#' determined first. Any other rotation fits as well, such as `varimax(factor_loadings(fit))`.
#' `plot(fit, type = "loadings")` draws them.
#'
#' @param fit An estimate.
#' @param ... Must be empty.
#' @return A matrix with a row for each variable and a column for each factor, of which there may be
#'   none.
#' @examples
#' halves <- split(USJudgeRatings[-1], rep_len(1:2, 43))
#' round(factor_loadings(combine_studies(halves, factors = 1)), 2)
#' @export
factor_loadings <- function(fit, ...) {
  check_no_dots(...)
  check_estimate(fit, "fit")
  `rownames<-`(estimate_loadings(fit), fit$graph$nodes)
}

check_no_factors <- function(x, what, remedy) {
  if (has_factors(x)) {
    abort_ggm("factors", c("{what} can't allow for this fit's hidden factors.", i = "{remedy}"))
  }
}

# A factor is dominant where it has this share of the variance and this many times the next one's,
# in a graph with more edges than a chain or a hub would need for that.
dominant_factor <- list(share = 0.15, ratio = 2.5, variables = 10L, edges_per_variable = 1.5)

describe_factors <- function(x) {
  size <- length(x$graph$nodes)
  if (has_factors(x)) {
    return(sprintf(
      "%d, with %.0f%% of the variance; the edges are given %s", ncol(x$loadings),
      100 * sum(x$loadings^2) / size, if (ncol(x$loadings) == 1L) "it" else "them"
    ))
  }
  dense <- size >= dominant_factor$variables &&
    nrow(x$graph$edges) > dominant_factor$edges_per_variable * size
  if (!is_combination(x) || !dense || identical(x$selector$args$factors, "auto")) {
    return(NULL)
  }
  runtime <- native_runtime()
  values <- leading_eigen(size, function(vectors) {
    t(cpp_sparse_solve(x$precision, t(vectors), runtime))
  }, steps = 6L)$values
  if (values[1L] > max(dominant_factor$share * size, dominant_factor$ratio * values[2L])) {
    paste(
      sprintf("none, but one dominant factor has %.0f%% of the variance,", 100 * values[1L] / size),
      'and may explain many edges: try `factors = "auto"` in combine_studies()'
    )
  }
}

plot_loadings <- function(x, ...) {
  check_no_dots(...)
  if (!has_factors(x)) {
    abort_ggm(
      "argument", c("The fit has no factors.", i = "Give {.arg factors} to {.fn combine_studies}.")
    )
  }
  loadings <- x$loadings
  main <- max.col(abs(loadings), "first")
  loadings <- loadings[order(main, -loadings[cbind(seq_along(main), main)]), , drop = FALSE]
  bars <- data.frame(
    row = c(row(loadings)), loading = c(loadings),
    factor = factor(colnames(loadings)[col(loadings)], colnames(loadings))
  )
  ggplot2::ggplot(bars, aes(.data$loading, .data$row)) +
    plot_theme() +
    ggplot2::geom_col(orientation = "y", fill = plot_colours[["positive"]], width = 0.75) +
    reference_line(0) +
    ggplot2::facet_wrap(ggplot2::vars(.data$factor), nrow = 1L) +
    ggplot2::scale_x_continuous(labels = without_zero, n.breaks = 3L) +
    name_axis("y", clip_names(rownames(loadings), 24L), expand = c(0, 0.3)) +
    plot_titles(NULL, x = "Loading")
}
