factor_studies <- function(p = 24, loading = 0.9, n = 400) {
  sigma <- chain_covariance(p) + tcrossprod(loading * seq(0.7, 1.3, length.out = p))
  simulate_studies(sigma, list(a = 1:(p - 4), b = 5:p, c = setdiff(1:p, 9:12)), n, scale = "study")
}

test_that("with no edges the factors are those of factanal()", {
  r <- cov2cor(ability.cov$cov)
  every_pair <- list(colnames(r))
  for (count in 1:2) {
    fit <- combine_studies(list(r), n = 1e5, factors = count, forbid = every_pair)
    oracle <- factanal(factors = count, covmat = r, n.obs = 1e5, rotation = "none")
    expect_equal(abs(c(factor_loadings(fit))), abs(c(oracle$loadings)), tolerance = 1e-3)
    expect_equal(deviance(fit) / 1e5, oracle$criteria[["objective"]], tolerance = 1e-4)
    expect_equal(df.residual(fit), oracle$dof)
  }
})

test_that("a chain is found under a factor, and no factor is invented without one", {
  set.seed(1)
  studies <- as_studies(factor_studies())
  fit <- combine_studies(studies, factors = "auto")
  expect_equal(fit$factors, 1)
  expect_lte(compare_graphs(fit, chain_graph_on(paste0("x", 1:24)))$wrong_edges, 1)
  expect_output(print(fit), "Factors: +1, with")
  expect_output(print(combine_studies(studies)), "dominant factor.*factors")
  plain <- combine_studies(factor_studies(loading = 0), factors = "auto")
  expect_equal(dim(factor_loadings(plain)), c(24, 0))
  expect_false(any(grepl("Factors", capture.output(print(update(plain, factors = 0))))))
  expect_equal(combine_studies(studies, "penalised", factors = "auto")$factors, 1)
})

test_that("a block's residual moments are those expected given its variables", {
  set.seed(2)
  fit <- combine_studies(factor_studies(16), factors = 1)
  own <- fit$studies$b$variables
  sigma <- covariance_matrix(fit)[own, own]
  loadings <- factor_loadings(fit)[own, , drop = FALSE]
  scores <- solve(sigma, loadings)
  left <- diag(length(own)) - loadings %*% t(scores)
  expected <- left %*% fit$studies$b$correlation %*% t(left) +
    c(1 - crossprod(loadings, scores)) * tcrossprod(loadings)
  expect_equal(crossprod(estimate_model(fit)$blocks[[2]]$root), expected, ignore_attr = TRUE)
})

test_that("every reader of a fit takes factors and penalties into account", {
  set.seed(3)
  studies <- as_studies(factor_studies(16, n = 150))
  withr::local_pdf(NULL)
  for (method in c("joint", "penalised")) {
    fit <- combine_studies(studies, method, factors = 1)
    sigma <- covariance_matrix(fit)
    expect_equal(sigma, solve(precision_matrix(fit)) + tcrossprod(factor_loadings(fit)))
    expect_equal(unname(diag(sigma)), rep(1, 16), tolerance = 1e-3)
    expect_equal(as.matrix(covariance_matrix(fit, sparse = TRUE)), sigma)
    own <- studies$c$variables
    expect_equal(cov2cor(covariance_matrix(fit, study = "c")), cov2cor(sigma[own, own]))
    predicted <- predict(fit, c(x1 = 1, x9 = -2), standardised = TRUE)$mean
    expect_equal(c(predicted), c(sigma[, c(1, 9)] %*% solve(sigma[c(1, 9), c(1, 9)], c(1, -2))))
    expect_lt(max(abs(cov(simulate(fit, 20000, seed = 1)) - sigma)), 0.04)
    expect_equal(node_table(fit)$predictability, unname(1 - 1 / diag(solve(sigma)) / diag(sigma)))
    pairs <- pair_table(fit)
    expect_equal(
      pairs$correlation, pair_table(fit_graph(studies, NULL))$correlation, tolerance = 0.01
    )
    expect_lt(max(abs(residuals(fit)), na.rm = TRUE), 0.2)
    expect_true(all(is.finite(summary(fit)$edges$std_error)))
    chain <- subset(bootstrap_edges(fit, 4), from == "x7" & to == "x8")
    expect_equal(chain$frequency, 1)
    expect_equal(attr(leave_one_out(fit), "failed"), 0)
    for (type in c("studies", "matrix", "forest", "loadings")) expect_silent(print(plot(fit, type)))
    expect_equal(coef(unserialize(serialize(fit, NULL))), coef(fit))
  }
})

test_that("more factors than the data can identify are refused, and fewer then fit", {
  studies <- list(swiss[1:24, ], swiss[25:47, ])
  expect_fault(combine_studies(studies, factors = 4), "too_many_factors", "at most 2")
  expect_fault(combine_studies(studies, "penalised", factors = 40), "too_many_factors")
  fit <- combine_studies(studies, factors = 2)
  expect_equal(ncol(factor_loadings(fit)), 2)
  expect_fault(anova(fit), "factors", "BIC")
  expect_fault(update(fit, "saturated"), "factors", "force")
})
