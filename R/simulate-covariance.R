# The least eigenvalue that a simulated precision matrix with a unit diagonal may have.
least_simulated_eigenvalue <- 0.05

#' Simulate a covariance matrix for a graph
#'
#' Makes a covariance matrix whose inverse is zero exactly off the edges of a graph.
#'
#' `"partial"` draws a partial correlation for each edge. A node with many neighbours can't be tied
#' strongly to them all, so where the draws make no well-conditioned matrix (the least eigenvalue of
#' the scaled inverse must exceed 0.05), all are shrunk by one factor, which a message gives.
#'
#' `"completion"` is the construction of Massa and Chiogna, and is not random. It gives every edge
#' one positive correlation, and fills in the rest so as to maximise the determinant.
#'
#' The result is dense, and the limit is 10,000 variables.
#'
#' @param graph A graph, in any form that [ggm_graph()] takes.
#' @param strength One number between 0 and 1, or two that bound a uniform draw: the absolute
#'   partial correlations of the edges, by default 0.2 to 0.35. For a completion it is one number,
#'   the correlation of the edges, by default 0.6.
#' @param negative A number from 0 to 1: the probability that a partial correlation is negative.
#'   A completion does not take it.
#' @param variance A positive number: the variance of every variable.
#' @param method A string: `"partial"` or `"completion"`.
#' @param ... Must be empty.
#' @return A positive definite matrix, named by the nodes.
#' @family simulation
#' @examples
#' set.seed(1)
#' sigma <- simulate_covariance(simulate_graph(5, "cycle"))
#' round(solve(sigma), 2)
#' simulate_covariance(simulate_graph(4, "cycle"), variance = 2, method = "completion")
#' @export
simulate_covariance <- function(graph, strength = NULL, negative = 0.5, variance = 1,
                                method = c("partial", "completion"), ...) {
  check_no_dots(...)
  graph <- as_graph(graph, arg = "graph")
  method <- match_choice(method)
  if (method == "completion" && !missing(negative)) {
    abort_ggm("argument", "A completion has positive edges, and does not take {.arg negative}.")
  }
  check_number(variance, 0, open = TRUE)
  check_size(
    length(graph$nodes), dense_limit, "simulate_covariance()",
    "Simulate independent blocks of variables one at a time."
  )
  precision <- switch(method,
    partial = random_precision(graph, strength %||% c(0.2, 0.35), negative),
    completion = completed_precision(graph, strength %||% 0.6)
  )
  sigma <- cpp_inverse(precision, native_runtime())
  variance * (sigma / tcrossprod(sqrt(diag(sigma))))
}

check_strength <- function(strength) {
  if (!is.numeric(strength) || !length(strength) %in% 1:2) {
    abort_argument(strength, "strength", "one or two numbers")
  }
  for (bound in strength) check_number(bound, 0, 1, open = TRUE, arg = "strength")
}

# The fit of a graph keeps the correlations of its edges, and has the largest determinant that does.
completed_precision <- function(graph, strength) {
  check_number(strength, 0, 1, open = TRUE)
  size <- length(graph$nodes)
  equal <- matrix(strength, size, size)
  diag(equal) <- 1
  fit <- fit_study(new_study(graph$nodes, Inf, equal, rep(1, size)), graph$edges)
  matrix_on_edges(graph, fit$diagonal, fit$values)
}

random_precision <- function(graph, strength, negative) {
  check_strength(strength)
  check_number(negative, 0, 1)
  count <- nrow(graph$edges)
  signs <- ifelse(stats::runif(count) < negative, -1, 1)
  partials <- signs * stats::runif(count, min(strength), max(strength))
  shrinkage <- conditioning_factor(graph, partials)
  if (shrinkage < 1) {
    inform_ggm("shrunk", paste(
      "The partial correlations were multiplied by {signif(shrinkage, 2)},",
      "as this graph can't hold stronger ones."
    ))
  }
  matrix_on_edges(graph, 1, -shrinkage * partials)
}

# The first power of 0.9 that conditions the matrix well. The last candidate makes it diagonally
# dominant, so it needs no trial.
conditioning_factor <- function(graph, partials) {
  margin <- 1 - least_simulated_eigenvalue
  heaviest <- max(margin, rowsum(rep(abs(partials), 2), c(graph$edges)))
  candidates <- 0.9^seq(0, ceiling(log(margin / heaviest, 0.9)))
  for (factor in utils::head(candidates, -1)) {
    trial <- matrix_on_edges(graph, margin, -factor * partials)
    if (!is.null(cpp_lower_factor(trial, native_runtime()))) {
      return(factor)
    }
  }
  min(candidates)
}

matrix_on_edges <- function(graph, diagonal, values) {
  diagonal <- rep_len(diagonal, length(graph$nodes))
  named_matrix(list(diagonal = diagonal, edges = graph$edges, values = values), graph$nodes, FALSE)
}
