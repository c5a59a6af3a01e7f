test_that("the log-likelihood is the sum of normal log densities", {
  set.seed(1)
  frame <- as.data.frame(chain_rows(50, 4) %*% diag(c(1, 10, 0.1, 3)))
  for (fit in list(fit_graph(frame, ~ V1:V2 + V2:V3:V4), select_glasso(frame, 0.2))) {
    expected <- plain_joint_deviance(covariance_matrix(fit), list(frame), list(rep(1, 4)))
    expect_equal(-2 * c(logLik(fit)), expected)
    expect_equal(BIC(fit), expected + log(50) * (4 + nrow(edge_table(fit))))
  }
})

test_that("anova() gives differences of deviance, and refuses other comparisons", {
  set.seed(2)
  frames <- chain_studies(tau = 0.02)
  small <- fit_graph(frames, simulate_graph(6, "chain"))
  large <- fit_graph(rev(frames), ~ x1:x2:x3 + x3:x4:x5 + x5:x6)
  table <- anova(large, small)
  expect_equal(table$Deviance[2], deviance(small) - deviance(large))
  expect_equal(table$`Pr(>Chi)`[2], pchisq(table$Deviance[2], 2, lower.tail = FALSE))
  expect_error(anova(small, fit_graph(frames, ~ x1:x3)), class = "ggmcombine_error_not_nested")
  expect_error(anova(small, fit_graph(frames[1:2], NULL)), class = "ggmcombine_error_not_nested")

  alone <- fit_graph(frames$a, ~ x1:x2 + x3:x4)
  expect_equal(anova(alone)$Deviance[2], deviance(alone))
})
