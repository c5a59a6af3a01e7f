dense_simulation_limit <- 15000L

# The least eigenvalue that a simulated precision matrix with a unit diagonal may have.
least_simulated_eigenvalue <- 0.05

#' Simulate a covariance matrix for a graph
#'
#' Makes a covariance matrix whose inverse is zero exactly off the edges of a graph.
#'
#' The method draws a partial correlation for each edge. A node with many neighbours can't be tied
#' strongly to them all, so where the draws make no well-conditioned matrix (the least eigenvalue of
#' the scaled inverse must exceed 0.05), all are shrunk by one factor, which a message gives.
#'
#' The result is dense, and the limit is 15,000 variables.
#'
#' @param graph A graph, in any form that [ggm_graph()] takes.
#' @param strength One number between 0 and 1, or two that bound a uniform draw: the absolute
#'   partial correlations of the edges.
#' @param negative A number from 0 to 1: the probability that a partial correlation is negative.
#' @param variance A positive number: the variance of every variable.
#' @param ... Must be empty.
#' @return A positive definite matrix, named by the nodes.
#' @family simulation
#' @examples
#' set.seed(1)
#' sigma <- simulate_covariance(simulate_graph(5, "cycle"))
#' round(solve(sigma), 2)
#' @export
simulate_covariance <- function(graph, strength = c(0.2, 0.35), negative = 0.5, variance = 1, ...) {
  check_no_dots(...)
  graph <- as_graph(graph, arg = "graph")
  check_strength(strength)
  check_number(negative, 0, 1)
  check_number(variance, 0, open = TRUE)
  check_size(
    length(graph$nodes), dense_simulation_limit, "simulate_covariance()",
    "Simulate independent blocks of variables one at a time."
  )
  sigma <- variance * random_correlation(graph, strength, negative)
  dimnames(sigma) <- list(graph$nodes, graph$nodes)
  sigma
}

check_strength <- function(strength) {
  if (!is.numeric(strength) || !length(strength) %in% 1:2) {
    abort_argument(strength, "strength", "one or two numbers")
  }
  for (bound in strength) check_number(bound, 0, 1, open = TRUE, arg = "strength")
}

random_correlation <- function(graph, strength, negative) {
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
  sigma <- cpp_inverse(matrix_on_edges(graph, 1, -shrinkage * partials), native_runtime())
  sigma / tcrossprod(sqrt(diag(sigma)))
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
  matrix <- diag(diagonal, length(graph$nodes))
  matrix[rbind(graph$edges, graph$edges[, 2:1])] <- values
  matrix
}
