kite <- ggm_graph(~ a:b:c + c:d)

test_that("every form of input gives the same graph", {
  expect_equal(sorted_edges(kite), c("a-b", "a-c", "b-c", "c-d"))
  adjacency <- plain_adjacency(kite)
  table <- data.frame(from = c("a", "c", "b", "c", "b"), to = c("b", "a", "c", "d", "a"))
  file <- withr::local_tempfile()
  utils::write.csv(adjacency + 0, file)
  forms <- list(
    ~ a * b * c + c * d, ~ c:(a:b + d), ~ "a":b:c + (c:d),
    table, as.matrix(table), unname(as.matrix(table)), as.list(table),
    as.data.frame(lapply(table, factor)), cbind(weight = 1, table),
    list(c("a", "b", "c"), c("d", "c")), junction_tree(kite),
    adjacency, adjacency * -0.3 + diag(4), adjacency[4:1, ], adjacency[4:1, 4:1],
    adjacency * upper.tri(adjacency), replace(adjacency, upper.tri(adjacency, TRUE), NA),
    as.data.frame(adjacency), utils::read.csv(file), utils::read.csv(file, row.names = 1),
    Matrix::Matrix(adjacency + 0, sparse = TRUE), Matrix::Matrix(adjacency + 0, sparse = FALSE),
    Matrix::sparseMatrix(c(1, 1, 2, 3), c(2, 3, 3, 4), dims = c(4, 4), symmetric = TRUE),
    igraph::graph_from_data_frame(table, directed = FALSE),
    solve(solve(diag(4) - adjacency / 7)), unname(adjacency), kite$edges, list(1:3, 3:4)
  )
  for (form in forms) expect_identical(ggm_graph(form, nodes = letters[1:4]), kite)
})

test_that("small and empty inputs work", {
  expect_equal(sorted_edges(c("b", "a")), "a-b")
  expect_equal(ggm_graph(~ a + b:c)$nodes, c("a", "b", "c"))
  expect_equal(ggm_graph(diag(2))$nodes, c("V1", "V2"))
  expect_equal(sorted_edges(matrix(1, 2, 2)), "V1-V2")
  expect_equal(sorted_edges(rbind(c(1, 2), c(2, 3))), c("1-2", "2-3"))
  empties <- list(NULL, list(), character(), matrix("", 0, 2), data.frame(from = NA, to = NA)[0, ])
  for (empty in empties) expect_identical(ggm_graph(empty, "a"), new_graph("a"))
})

test_that("names stay text", {
  graph <- ggm_graph(~ `stop("no")`:`a:b` + `a:b`:`x y`)
  expect_equal(graph$nodes, c('stop("no")', "a:b", "x y"))
  expect_equal(ggm_graph(cbind(100000, 7157))$nodes, c("7157", "100000"))
  expect_equal(sorted_edges(ggm_graph(c(1, 2), nodes = c(3, 2, 1))), "1-2")
  expect_error(ggm_graph(~ a:stop("no")), "not a set of nodes", class = "ggmcombine_error")
})

test_that("a formula may have thousands of terms", {
  terms <- lapply(1:3000, function(k) call(":", as.name(k), as.name(k + 1)))
  formula <- stats::as.formula(call("~", Reduce(function(a, b) call("+", a, b), terms)))
  expect_equal(nrow(ggm_graph(formula)$edges), 3000)
})

test_that("the absent pairs of an edge table are no edges", {
  pairs <- data.frame(from = c("a", "a", "b"), to = c("b", "c", "c"))
  expected <- ggm_graph(~ a:b + c)
  expect_identical(ggm_graph(cbind(pairs, partial_correlation = c(0.2, 0, 0))), expected)
  expect_identical(ggm_graph(cbind(pairs, status = c("present", "absent", "unobserved"))), expected)
})

test_that("ambiguous or faulty input is refused with its cause", {
  adjacency <- plain_adjacency(kite)
  faults <- list(
    "two ends" = c("a", "b", "c"), "two ends" = "a-b", "left side" = a ~ b, "not a set" = ~ a - b,
    "itself" = c("a", "a"), "missing or empty" = c("a", NA), "neighbours" = list(a = "b", b = "a"),
    "not symmetric" = replace(adjacency, 2, FALSE), "is NA" = replace(adjacency, 2, NA),
    "different names" = `rownames<-`(adjacency, LETTERS[1:4]),
    "more than one node" = `dimnames<-`(adjacency, list(NULL, c("a", "a", "b", "c"))),
    "missing or empty" = cbind(1:2, c(NA, 3)),
    "not a graph" = matrix(0, 5, 3), "could be" = rbind(1:2, 2:1),
    "directed" = igraph::make_ring(3, directed = TRUE), "must be" = sum
  )
  for (k in seq_along(faults)) {
    expect_error(ggm_graph(faults[[k]]), names(faults)[k], class = "ggmcombine_error")
  }
  expect_error(ggm_graph(~ a:z, c("a", "b")), "z", class = "ggmcombine_error_unknown_variable")
  expect_error(ggm_graph(c(1, 3), c("a", "b")), "positions", class = "ggmcombine_error")
  expect_error(ggm_graph(diag(3), c("a", "b")), "3 unnamed", class = "ggmcombine_error")
  expect_error(ggm_graph(list(1:20000)), class = "ggmcombine_error_size_limit")
})
