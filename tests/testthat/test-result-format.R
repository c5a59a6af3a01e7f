saved <- readRDS(test_path("format1.rds"))

test_that("estimates in format 1 keep their values, and every reader takes them", {
  for (name in names(saved$precision)) {
    fit <- saved$objects[[name]]
    expect_equal(precision_matrix(fit), saved$precision[[name]], info = name)
    expect_output(print(summary(fit)), "Gaussian graphical model")
    expect_identical(edge_table(fit)$partial_correlation, unname(coef(fit)))
    expect_true(is.finite(logLik(fit)), info = name)
    pairs <- pair_table(fit)
    expect_identical(is.finite(pairs$std_error), pairs$status != "unobserved", info = name)
    expect_true(all(is.finite(study_estimates(fit)$yi)), info = name)
    expect_identical(nrow(heterogeneity(fit)$edges), nrow(fit$graph$edges))
    expect_s3_class(plot(fit), "ggplot")
  }
})

test_that("a combination in format 1 keeps its tau, weights and likelihood, and can be repeated", {
  fit <- saved$objects$joint
  old <- saved$objects$heterogeneity
  now <- heterogeneity(fit)
  expect_identical(now[names(old)], unclass(old))
  expect_equal(now$studies$weight, 1 / (1 / now$studies$n + old$tau))
  expect_identical(deviance(fit), fit$likelihood$deviance)
  expect_gt(anova(fit)$Deviance[2], 0)
  set.seed(1)
  for (name in c("joint", "joint_rows", "joint_wide", "composed", "joint_split")) {
    expect_identical(attr(bootstrap_edges(saved$objects[[name]], 3), "failed"), 0L)
  }
  expect_identical(attr(leave_one_out(fit), "failed"), 0L)
})

test_that("other objects in format 1 print, and its studies fit as new ones do", {
  for (object in saved$objects) expect_output(print(object))
  fresh <- quietly(as_studies(cooke16, indefinite = "drop"))
  expect_equal(coef(combine_studies(saved$objects$studies)), coef(combine_studies(fresh)))
  expect_equal(
    coef(fit_graph(saved$objects$study_gaps, ~ Ozone:Temp)),
    coef(quietly(fit_graph(airquality[1:4], ~ Ozone:Temp)))
  )
  expect_identical(nobs(combine_studies(saved$objects$split)), 47)
  expect_s3_class(plot(saved$objects$heterogeneity), "ggplot")
})
