random_sparse_matrix <- function(p, degree) {
  edges <- all_edges(p)
  edges <- edges[runif(nrow(edges)) < degree / p, , drop = FALSE]
  values <- runif(nrow(edges), -1, 1)
  dense <- matrix(0, p, p)
  dense[edges] <- values
  dense <- dense + t(dense)
  diag(dense) <- rowSums(abs(dense)) + 0.1
  list(sparse = list(diagonal = diag(dense), edges = edges, values = values), dense = dense)
}

test_that("the sparse factor gives R's determinant, inverse and solutions at any density", {
  set.seed(1)
  for (p in c(1, 2, 9, 40, 200)) {
    for (degree in c(0, 2, 5, 30, 200)) {
      x <- random_sparse_matrix(p, degree)
      inverse <- solve(x$dense)
      result <- cpp_sparse_inverse(x$sparse, native_runtime())
      expect_equal(result$log_det, c(determinant(x$dense)$modulus), tolerance = 1e-10)
      expect_equal(result$inverse$diagonal, diag(inverse), tolerance = 1e-10)
      expect_equal(result$inverse$values, inverse[x$sparse$edges], tolerance = 1e-10)
      rows <- matrix(rnorm(100 * p), 100)
      expect_equal(
        cpp_sparse_solve(x$sparse, rows, native_runtime()), rows %*% inverse,
        tolerance = 1e-10
      )
    }
  }
})

test_that("an indefinite sparse matrix has no factor", {
  indefinite <- list(diagonal = c(1, 1), edges = all_edges(2), values = 1.5)
  expect_null(cpp_sparse_inverse(indefinite, native_runtime()))
})
