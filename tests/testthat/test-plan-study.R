test_that("the panel is the best of all, and keeps forced variables", {
  set.seed(1)
  for (run in 1:5) {
    gains <- symmetric_matrix(all_edges(9), rexp(36), 9)
    panels <- combn(9, 4)
    totals <- apply(panels, 2, function(panel) sum(gains[panel, panel]))
    expect_equal(best_panel(gains, 4, integer()), panels[, which.max(totals)])
    expect_equal(best_panel(gains, 4, 1L), panels[, which.max(totals * (panels[1, ] == 1))])
  }
})

test_that("a plan joins the unobserved pairs, and predicts the errors that follow", {
  set.seed(2)
  studies <- overlapping_studies()
  fit <- combine_studies(studies)
  plan <- plan_study(fit, size = 4, n = 600, force = "x3")
  expect_equal(plan$variables, c("x1", "x2", "x3", "x5"))
  expect_equal(paste(plan$joined$from, plan$joined$to), c("x1 x5", "x2 x5"))
  new <- exact_rows(600, chain_covariance(5)[plan$variables, plan$variables])
  after <- merge(plan$pairs, pair_table(combine_studies(c(studies, list(new = new)))), 1:2)
  expect_lt(max(abs(after$predicted_std_error / after$std_error.y - 1)), 0.1)
  expect_output(print(plan), "2 of 2 unobserved")
  expect_equal(plot(plan)$data$evidence[1:2], rep("unobserved", 2))
})

test_that("the size for a power is that of Fisher's z, less what is already known", {
  set.seed(3)
  fit <- fit_graph(exact_rows(100, chain_covariance(2, 0.05)), NULL)
  plan <- plan_study(fit, 2, 2000, pair = c("x2", "x1"), effect = 0.15)
  whole <- ((qnorm(0.975) + qnorm(0.8)) / atanh(0.15))^2 + 3
  expect_equal(plan$n_needed, whole - 100, tolerance = 0.02)
  expect_equal(nrow(plan$settled), 1)
  expect_equal(plan_study(fit, 2, 50, pair = c("x2", "x1"), effect = 0.5)$n_needed, 0)
  scattered <- plan_study(cooke_fit(), 3, 500, pair = c("PBC", "BEH"), effect = 0.05)
  expect_output(print(scattered), "more than any one")
})

test_that("bad sizes and unknown names are refused", {
  fit <- select_stepwise(swiss)
  expect_fault(plan_study(fit, 7, 100), "argument", "at most 6")
  expect_fault(plan_study(fit, 1, 100), "argument", "size")
  expect_fault(plan_study(fit, 3, 2), "argument", "n")
  expect_fault(plan_study(fit, 3, 100, force = "Wine"), "unknown_variable", "Wine")
  expect_fault(plan_study(fit, 2, 100, force = names(swiss)[1:3]), "argument", "Force fewer")
  expect_fault(plan_study(fit, 3, 100, pair = "Catholic"), "argument", "pair")
})
