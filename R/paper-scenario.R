#' The scenarios of Massa and Chiogna
#'
#' The populations, graphs and sets of the paper's simulation studies.
#'
#' * `"four_1"`, `"four_2"` and `"four_3"` (Tables 1 and 3) have four variables and every edge but
#'   `x1 -- x3`. Their covariances are as printed, to four decimals.
#' * `"seven"` (Table 2) and `"six_1"` (Table 4) are rebuilt, because the available copy of the
#'   paper lacks its figures and all but two rows of these matrices. Each is the completion of
#'   [simulate_covariance()] with variances of 2 and covariances of 1.2 on the edges, for the graph
#'   that agrees with the surviving entries and the published counts.
#' * `"six_2"` (Table 5) is lost, and asking for it is an error.
#'
#' @param name A string, one of those above.
#' @param ... Must be empty.
#' @return A list with the `name`, the covariance `sigma`, its `graph`, the `sets` `a` and `b`, the
#'   paper's sample size `n`, and the `source` of `sigma`: `"printed"` or `"rebuilt"`.
#' @inherit simulate_combination references
#' @family simulation
#' @examples
#' seven <- paper_scenario("seven")
#' seven$graph
#' seven$sets
#' @export
paper_scenario <- function(name = c("four_1", "four_2", "four_3", "seven", "six_1", "six_2"), ...) {
  check_no_dots(...)
  name <- match_choice(name)
  scenario <- switch(name,
    four_1 = printed_scenario(c(-1.7807, -0.9121, 1.3406, 0.6424, -1.7697, 0.0593)),
    four_2 = printed_scenario(c(1.4445, 0.0032, 1.1479, 0.9234, -0.0087, -1.154)),
    four_3 = printed_scenario(c(-1.8689, -1.0958, -0.3287, 0.9283, -0.0753, 1.1081)),
    seven = rebuilt_scenario(c(12, 14, 23, 27, 34, 35, 36, 45, 56, 67), 1:5, c(2, 3, 5:7), 200),
    six_1 = rebuilt_scenario(c(12, 14, 23, 34, 35, 36), 1:4, c(3, 5, 6), 100),
    six_2 = abort_ggm("lost", c(
      "The covariance of {.val six_2} is missing from the available copy of the paper.",
      i = "{.val six_1} has the same graph and sets, and {.fn paper_tables} the published counts."
    ))
  )
  c(list(name = name), scenario)
}

# `covariances` are those of the pairs 12, 13, 14, 23, 24 and 34.
printed_scenario <- function(covariances) {
  graph <- digit_graph(c(12, 14, 23, 24, 34))
  entries <- list(diagonal = rep(2, 4), edges = all_edges(4L), values = covariances)
  sigma <- named_matrix(entries, graph$nodes, sparse = FALSE)
  new_scenario(sigma, graph, c(1, 2, 4), 2:4, 100, "printed")
}

rebuilt_scenario <- function(edges, a, b, n) {
  graph <- digit_graph(edges)
  sigma <- simulate_covariance(graph, 0.6, variance = 2, method = "completion")
  new_scenario(sigma, graph, a, b, n, "rebuilt")
}

new_scenario <- function(sigma, graph, a, b, n, source) {
  sets <- list(a = graph$nodes[a], b = graph$nodes[b])
  list(sigma = sigma, graph = graph, sets = sets, n = n, source = source)
}

# Each edge is written as the two digits of its ends.
digit_graph <- function(edges) {
  size <- max(edges %% 10)
  new_graph(paste0("x", seq_len(size)), tidy_edges(edges %/% 10, edges %% 10, size))
}
