as_igraph_oracle <- function(graph) {
  igraph::make_graph(c(t(graph$edges)), n = length(graph$nodes), directed = FALSE)
}

test_that("the fixed shapes are those that igraph makes", {
  expect_shape <- function(graph, oracle) {
    expect_true(igraph::isomorphic(as_igraph_oracle(graph), oracle))
  }
  star <- function(size) igraph::make_star(size, "undirected")
  expect_shape(simulate_graph(7), igraph::make_ring(7, circular = FALSE))
  expect_shape(simulate_graph(7, "cycle"), igraph::make_ring(7))
  expect_shape(simulate_graph(12, "grid"), igraph::make_lattice(c(4, 3)))
  expect_shape(simulate_graph(9, "hub", hub_size = 5), igraph::disjoint_union(star(5), star(4)))
  expect_shape(simulate_graph(5, "triangles"), igraph::make_graph(~ a - b - c - a, c - d - e - c))
})

test_that("every shape gives distinct sorted edges at every small size", {
  set.seed(1)
  for (shape in eval(formals(simulate_graph)$shape)) {
    valid <- vapply(c(1:6, 11), function(p) {
      edges <- simulate_graph(p, shape, degree = 5)$edges
      is.integer(edges) && all(edges[, 1] >= 1, edges[, 1] < edges[, 2], edges[, 2] <= p) &&
        !is.unsorted(edge_keys(edges, p), strictly = TRUE)
    }, NA)
    expect_true(all(valid), label = shape)
  }
})

test_that("the random shapes have the degree asked for, and their own form", {
  set.seed(2)
  expect_identical(simulate_graph(6, "random", degree = 5)$edges, all_edges(6))
  for (degree in c(1, 3, 7)) {
    graphs <- lapply(c("random", "scale-free", "decomposable"), simulate_graph, p = 1000, degree)
    for (graph in graphs) expect_equal(nrow(graph$edges) / 500, degree, tolerance = 0.1)
    expect_true(igraph::is_chordal(as_igraph_oracle(graphs[[3]]))$chordal)
  }
  expect_gt(max(tabulate(graphs[[2]]$edges)), 3 * max(tabulate(graphs[[1]]$edges)))
})

test_that("bad arguments and huge graphs are refused", {
  expect_error(simulate_graph(2.5), class = "ggmcombine_error_argument")
  expect_error(simulate_graph(5, "tree"), class = "ggmcombine_error_argument")
  expect_error(simulate_graph(1e9), class = "ggmcombine_error_size_limit")
  expect_error(simulate_graph(1e6, "random", 1e3), class = "ggmcombine_error_size_limit")
})
