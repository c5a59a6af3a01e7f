test_that("the joint fit gives the published pooled correlations", {
  digman <- real_long_table("digman97")
  pooled <- covariance_matrix(fit_graph(digman, complete_graph(digman), effects = "fixed"))
  expect_equal(round(pooled[cbind(c("A", "C", "E"), c("C", "ES", "I"))], 4), c(.3633, .4161, .4246))
})

test_that("the joint fit of cooke16 has the known statistic and correlations", {
  cooke <- suppressMessages(as_studies(cooke16, indefinite = "drop"))
  fit <- fit_graph(cooke, complete_graph(cooke), effects = "fixed")
  pairs <- cbind(c("SN", "ATT", "BI"), c("ATT", "BI", "BEH"))
  expect_equal(round(covariance_matrix(fit)[pairs], 4), c(.4214, .5462, .3934))
  expect_equal(round(deviance(fit), 2), 3373.03)
  expect_identical(df.residual(fit), 252)
})

test_that("estimates, deviance and standard errors match multi-group lavaan", {
  skip_if_not_installed("lavaan")
  set.seed(1)
  studies <- as_studies(chain_studies(list(a = 1:3, b = 2:4, c = c(1, 2, 4), d = 1:4), tau = 0.03))
  fit <- fit_graph(studies, complete_graph(studies), effects = "fixed")
  peer <- lavaan_pooled(studies)
  pairs <- t(combn(paste0("x", 1:4), 2))
  labels <- paste(pairs[, 1], pairs[, 2], sep = "_")
  expect_equal(covariance_matrix(fit)[pairs], unname(lavaan::coef(peer)[labels]), tolerance = 1e-5)
  expect_equal(deviance(fit), lavaan::fitMeasures(peer, "chisq")[[1]], tolerance = 1e-6)
  expect_equal(df.residual(fit), lavaan::fitMeasures(peer, "df")[[1]])

  partials <- function(correlations) {
    sigma <- diag(4)
    sigma[lower.tri(sigma)] <- correlations
    -cov2cor(solve(sigma + t(sigma) - diag(4)))[lower.tri(sigma)]
  }
  at <- covariance_matrix(fit)[pairs]
  slopes <- apply(1e-6 * diag(6), 2, function(h) (partials(at + h) - partials(at - h)) / 2e-6)
  expected <- slopes %*% lavaan::vcov(peer)[labels, labels] %*% t(slopes)
  expect_equal(unname(vcov(fit)), expected, tolerance = 1e-4)
})

test_that("two collapsible studies on a common scale have the closed form", {
  set.seed(2)
  frames <- simulate_studies(chain_covariance(6), list(a = 1:4, b = 3:6), c(80, 200))
  scatter <- lapply(frames, function(frame) cov.wt(frame, method = "ML")$cov)
  padded_inverse <- function(block, names = rownames(block)) {
    padded <- chain_covariance(6) * 0
    padded[names, names] <- solve(block[names, names])
    padded
  }
  shared <- c("x3", "x4")
  pooled <- (80 * scatter$a[shared, shared] + 200 * scatter$b[shared, shared]) / 280
  expected <- padded_inverse(pooled) +
    padded_inverse(scatter$a) - padded_inverse(scatter$a, shared) +
    padded_inverse(scatter$b) - padded_inverse(scatter$b, shared)
  fit <- fit_graph(frames, ~ x1:x2:x3:x4 + x3:x4:x5:x6, effects = "fixed", scale = "common")
  expect_equal(precision_matrix(fit), expected, tolerance = 1e-6)
})

test_that("a cycle over overlapping studies is the maximum that optim() finds", {
  set.seed(3)
  frames <- simulate_studies(chain_covariance(4), list(1:3, 2:4, c(1, 4)), 60)
  fit <- fit_graph(frames, ~ x1:x2 + x2:x3 + x3:x4 + x1:x4, effects = "fixed")
  objective <- function(parameters) {
    precision <- diag(4)
    precision[cbind(c(2, 3, 4, 4), c(1, 2, 3, 1))] <- parameters[1:4]
    precision <- precision + t(precision) - diag(4)
    if (min(eigen(precision)$values) <= 0) {
      return(1e10)
    }
    sigma <- structure(solve(precision), dimnames = dimnames(chain_covariance(4)))
    plain_joint_deviance(sigma, frames, split(exp(parameters[-(1:4)]), rep(1:3, c(3, 3, 2))))
  }
  best <- optim(numeric(12), objective, method = "BFGS", control = list(reltol = 1e-14))
  expect_equal(-2 * c(logLik(fit)), best$value, tolerance = 1e-8)
  expect_equal(
    plain_joint_deviance(covariance_matrix(fit), frames, fit$study_sd), best$value,
    tolerance = 1e-8
  )
})

test_that("a wide fit, on sparse factors, is a stationary point of the plain likelihood", {
  set.seed(4)
  truth <- simulate_graph(250, "random", degree = 2)
  sigma <- suppressMessages(simulate_covariance(truth, 0.25))
  frames <- simulate_studies(sigma, list(1:250, 1:200, 41:250), c(300, 300, 40))
  fit <- fit_graph(frames, truth, effects = "fixed")
  sigma <- covariance_matrix(fit)
  expect_equal(-2 * c(logLik(fit)), plain_joint_deviance(sigma, frames, fit$study_sd))
  slope <- sigma * 0
  for (k in 1:3) {
    own <- names(frames[[k]])
    scatter <- cov.wt(frames[[k]], method = "ML")$cov / tcrossprod(fit$study_sd[[k]])
    inverse <- solve(sigma[own, own])
    excess <- inverse %*% scatter %*% inverse - inverse
    slope[own, own] <- slope[own, own] + nrow(frames[[k]]) * excess
    if (k < 3) expect_lt(max(abs(diag(inverse %*% scatter) - 1)), 1e-7)
  }
  free <- adjacency_matrix(fit) != 0 | diag(250) == 1
  expect_lt(max(abs((sigma %*% slope %*% sigma)[free])), 1e-3)
})

test_that("unreported cells are those that the model explains best, and cost a degree each", {
  set.seed(5)
  whole <- lapply(1:3, function(k) cor(chain_rows(300, 4)))
  gapped <- whole[[3]]
  cells <- cbind(c(1, 3, 2, 4), c(3, 1, 4, 2))
  gapped[cells] <- NA
  fit_with <- function(third) {
    studies <- suppressMessages(as_studies(c(whole[1:2], list(third)), n = rep(300, 3)))
    fit_graph(studies, complete_graph(studies), effects = "fixed")
  }
  filled <- function(values) replace(gapped, cells, rep(values, each = 2))
  deviance_at <- function(values) deviance(fit_with(filled(values)))
  best <- optim(c(0.25, 0.25), deviance_at, control = list(reltol = 1e-12))
  fit <- fit_with(gapped)
  expect_equal(deviance(fit), best$value, tolerance = 1e-6)
  expect_equal(coef(fit), coef(fit_with(filled(best$par))), tolerance = 1e-4)
  expect_identical(df.residual(fit), 10)
  expect_true(all(diag(vcov(fit)) > diag(vcov(fit_with(filled(best$par))))))
})

test_that("studies of one correlation each give back those correlations", {
  table <- data.frame(
    study = 1:3, n = 100, var1 = c("a", "b", "a"), var2 = c("b", "c", "c"), r = c(0.5, 0.4, 0.1)
  )
  fit <- fit_graph(as_studies(table), ~ a:b:c)
  expect_equal(covariance_matrix(fit)[cbind(table$var1, table$var2)], table$r, tolerance = 1e-7)
  table$r <- c(0.9, 0.9, -0.9)
  expect_error(fit_graph(as_studies(table), ~ a:b:c), class = "ggmcombine_error_no_fit")
})

test_that("split studies are fitted once, on their parent", {
  set.seed(6)
  rows <- chain_rows()
  graph <- ~ x1:x2:x3 + x3:x4 + x4:x5:x6
  fit <- fit_graph(split_study(rows, list(1:4, 3:6)), graph)
  whole <- fit_graph(rows, graph)
  expect_equal(coef(fit), coef(whole), tolerance = 1e-6)
  expect_equal(vcov(fit), vcov(whole), tolerance = 1e-6)
  expect_equal(c(logLik(fit)), c(logLik(whole)))
  expect_identical(nobs(fit), 200)
  expect_identical(heterogeneity(fit)$p_value, NA_real_)
})

test_that("a graph that the data can't support is refused", {
  set.seed(7)
  expect_error(fit_graph(chain_studies(), ~ x1:x6), class = "ggmcombine_error_unobserved")
  small <- chain_studies(list(1:12, 1:12), n = 5)
  expect_error(fit_graph(small, list(paste0("x", 1:12))), class = "ggmcombine_error_no_fit")
  expect_identical(nrow(edge_table(fit_graph(small, simulate_graph(12, "chain")))), 11L)
})

test_that("one study gives the same fit alone and in a list, however nearly collinear", {
  set.seed(8)
  rows <- chain_rows(60, 4)
  graph <- ~ x1:x2:sum + x2:x3 + x3:x4 + x4:x1
  for (noise in c(1, 1e-2, 1e-4)) {
    x <- cbind(rows, sum = rows[, 1] + rows[, 2] + noise * rnorm(60))
    expect_equal(coef(fit_graph(list(x), graph)), coef(fit_graph(x, graph)), tolerance = 1e-7)
  }
  x[, "sum"] <- rows[, 1] + rows[, 2]
  for (input in list(x, list(x))) expect_fault(unaudited(fit_graph(input, graph)), "no_fit", "sum")
})

test_that("a fit that did not converge is not said to have no maximum", {
  model <- joint_model(as_studies(chain_studies()), "fixed", "study")
  error <- expect_error(
    check_joint_fit(model, list(status = "not_converged"), "Use fewer edges."),
    class = "ggmcombine_error_not_converged"
  )
  expect_false(inherits(error, "ggmcombine_error_no_fit"))
  expect_fault(abort_no_fit(model$studies$a, "x1", "not_converged"), "not_converged", "x1")
})

test_that("a common scale refuses correlations among covariances, and the remedy works", {
  set.seed(9)
  studies <- list(raw = 10 * chain_rows(), published = study(cov = cor(chain_rows()), n = 200))
  expect_fault(fit_graph(studies, ~ x1:x2, scale = "common"), "mixed_scales", "published")
  expect_equal(unname(coef(fit_graph(studies, ~ x1:x2, scale = "study"))), 0.5, tolerance = 0.2)
  studies$raw <- scale(studies$raw)
  expect_equal(unname(coef(fit_graph(studies, ~ x1:x2, scale = "common"))), 0.5, tolerance = 0.2)
})
