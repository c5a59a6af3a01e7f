test_that("chordality agrees with igraph", {
  set.seed(1)
  cases <- replicate(200, random_adjacency(sample(9, 1), runif(1)), simplify = FALSE)
  expected <- vapply(cases, igraph_chordal, NA)
  expect_equal(vapply(cases, is_decomposable, NA), expected)
  expect_setequal(expected, c(TRUE, FALSE))
})

test_that("a triangulation is chordal, minimal, and the same in any order of the nodes", {
  set.seed(2)
  for (p in c(rep(12, 15), 25, 25)) {
    adjacency <- random_adjacency(p, runif(1, 2, 5) / p)
    filled <- plain_adjacency(triangulate_graph(adjacency))
    expect_true(igraph_chordal(filled) && all(filled[adjacency]))
    added <- which(filled & !adjacency & upper.tri(filled), arr.ind = TRUE)
    spare <- vapply(seq_len(nrow(added)), function(k) {
      igraph_chordal(replace(filled, rbind(added[k, ], rev(added[k, ])), FALSE))
    }, NA)
    expect_false(any(spare))
    order <- sample(p)
    expect_equal(plain_adjacency(triangulate_graph(adjacency[order, order])), filled[order, order])
  }
})

test_that("a triangulation with cliques of over 64 nodes is minimal", {
  set.seed(3)
  adjacency <- random_adjacency(300, 0.03)
  filled <- plain_adjacency(triangulate_graph(adjacency))
  cliques <- junction_tree(filled)$cliques
  expect_gt(max(lengths(cliques)), 64)
  shared <- tcrossprod(vapply(cliques, function(clique) colnames(filled) %in% clique, logical(300)))
  expect_true(all(shared[filled & !adjacency] >= 2) && all(filled[adjacency]))
})

test_that("a junction tree has igraph's cliques and running intersection", {
  set.seed(4)
  for (run in 1:25) {
    graph <- triangulate_graph(random_adjacency(14, runif(1, 0.05, 0.4)))
    tree <- junction_tree(graph)
    peer <- igraph::graph_from_adjacency_matrix(plain_adjacency(graph) + 0, "undirected")
    expect_equal(set_labels(tree$cliques), set_labels(lapply(igraph::max_cliques(peer), names)))
    running <- vapply(seq_along(tree$cliques), function(k) {
      shared <- intersect(tree$cliques[[k]], unlist(tree$cliques[seq_len(k - 1)]))
      parent <- tree$parents[k]
      held <- !is.na(parent) && parent < k && all(shared %in% tree$cliques[[parent]])
      setequal(shared, tree$separators[[k]]) && held == (length(shared) > 0)
    }, NA)
    expect_true(all(running))
  }
})

test_that("prime pieces are the largest sets that no complete set separates", {
  set.seed(5)
  subsets <- lapply(1:63, function(code) which(bitwAnd(code, 2^(0:5)) > 0))
  for (run in 1:10) {
    adjacency <- random_adjacency(6, 0.5)
    connected <- function(nodes) {
      all(solve(diag(length(nodes)) - adjacency[nodes, nodes] / 7) > 1e-12)
    }
    cuts <- c(list(integer()), Filter(function(set) all_joined(adjacency, set), subsets))
    prime <- Filter(function(set) {
      all(vapply(cuts, function(cut) all(set %in% cut) || connected(setdiff(set, cut)), NA))
    }, subsets)
    largest <- Filter(function(set) sum(vapply(prime, function(o) all(set %in% o), NA)) == 1, prime)
    expect_equal(
      set_labels(cpp_prime_pieces(ggm_graph(adjacency), native_runtime())$cliques),
      set_labels(lapply(largest, function(set) colnames(adjacency)[set]))
    )
  }
})

test_that("a cycle of 20,000 nodes gains the fewest chords", {
  cycle <- ggm_graph(cbind(1:20000, c(2:20000, 1)))
  expect_false(is_decomposable(cycle))
  expect_equal(lengths(junction_tree(triangulate_graph(cycle))$cliques), rep(3, 19998))
})

test_that("a junction tree prints, and is refused with the nodes at fault", {
  expect_output(print(junction_tree(~ a:b:c + c:d)), "2 cliques, the largest of 3 nodes")
  expect_output(print(junction_tree(NULL)), "0 cliques")
  error <- expect_error(
    junction_tree(~ a:b + b:c + c:d + d:a + d:e:f:g:h), class = "ggmcombine_error_not_decomposable"
  )
  expect_setequal(error$variables, letters[1:4])
})

test_that("a decomposable graph within constraints is found exactly when one exists", {
  set.seed(6)
  pairs <- all_edges(7)
  outcomes <- replicate(60, {
    kinds <- sample(rep(c("force", "forbid", "free"), c(9, 7, 5)))
    constraints <- list(force = pairs[kinds == "force", ], forbid = pairs[kinds == "forbid", ])
    candidates <- lapply(0:31, function(code) {
      chosen <- which(kinds == "free")[bitwAnd(code, 2^(0:4)) > 0]
      union_edges(constraints$force, pairs[chosen, , drop = FALSE], 7)
    })
    valid <- Filter(function(edges) is_decomposable(new_graph(letters[1:7], edges)), candidates)
    found <- tryCatch(
      decomposable_start(letters[1:7], constraints),
      ggmcombine_error_constraints = function(error) NULL
    )
    expect_true(if (is.null(found)) length(valid) == 0 else list(found) %in% valid)
    is.null(found)
  })
  expect_setequal(outcomes, c(TRUE, FALSE))
})
