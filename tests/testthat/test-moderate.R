test_that("a slope is that of weighted least squares on the studies' values", {
  set.seed(1)
  data <- data.frame(year = rnorm(14, 2010, 5), kind = rep_len(c("a", "b", "c"), 14))
  fit <- chain_fit(shifted_studies(0.02 * (data$year - 2010), c(100, 500)))
  own <- cbind(subset(study_estimates(fit), from == "x2"), data)
  oracle <- lm(yi ~ year * kind, own, weights = weight)
  found <- moderate(fit, ~ year * kind, data)
  slopes <- subset(edge_table(found), from == "x2")
  expect_equal(setNames(slopes$estimate, slopes$term), coef(oracle)[-1])
  expect_equal(found$terms[1:2], data.frame(term = c("year", "kind", "year:kind"), df = c(1, 2, 2)))
  at <- data.frame(year = c(2005, 2012), kind = c("B", "c"))
  expected <- predict(oracle, transform(at, kind = tolower(kind)))
  expect_equal(subset(predict(found, at), from == "x2")$partial_correlation, unname(expected))
  expect_fault(predict(found, data.frame(year = 1, kind = "d")), "argument", "kind")
  expect_fault(predict(found, data.frame(year = 1)), "argument", "kind")
})

test_that("the variance of a contrast and its degrees of freedom equal the dense formulas", {
  set.seed(2)
  cluster <- c(1, 2, 1, 3, 3, 3, 4, 5, 6, 2)
  design <- cbind(1, rnorm(10), rep(0:1, 5))
  table <- list(
    values = cbind(rnorm(10)), weights = cbind(runif(10, 1, 3)), sampling = cbind(runif(10)),
    clusters = unname(split(1:10, cluster))
  )
  found <- cpp_estimate_contrasts(table, design, cbind(c(0, 1, -1)), 0.3, native_runtime())
  weights <- c(table$weights)
  solver <- solve(crossprod(design, weights * design), t(weights * design))
  multipliers <- solver[2, ] - solver[3, ]
  covariance <- diag(c(table$sampling)) + 0.3 * outer(cluster, cluster, "==")
  residual <- diag(10) - design %*% solver
  influence <- rowsum(multipliers * residual, cluster)
  spread <- influence %*% covariance %*% t(influence)
  expect_equal(c(found$modelled), c(multipliers %*% covariance %*% multipliers))
  expect_equal(c(found$ratio), sum((influence %*% table$values)^2) / sum(diag(spread)))
  expect_equal(c(found$degrees), sum(diag(spread))^2 / sum(spread^2))
})

test_that("the residual variance is DerSimonian and Laird's", {
  skip_if_not_installed("metafor")
  set.seed(3)
  x <- rnorm(12)
  vi <- runif(12, 0.01, 0.1)
  yi <- rnorm(12, x, 0.5)
  table <- list(
    values = cbind(yi), weights = cbind(1 / vi), sampling = cbind(vi), clusters = as.list(1:12),
    spread = 1
  )
  expected <- metafor::rma(yi, vi, mods = ~x, method = "DL")$tau2
  expect_equal(residual_variances(table, cbind(1, x))$own, expected)
})

test_that("a known slope is found, on its own edge and term", {
  set.seed(4)
  data <- data.frame(dose = seq(-1, 1, length.out = 24), noise = rnorm(24))
  found <- moderate(chain_fit(shifted_studies(0.15 * data$dose)), ~ dose + noise, data)
  clear <- subset(edge_table(found), p_adjusted < 0.05)
  expect_equal(unlist(clear[c("from", "to", "term")]), c("x2", "x3", "dose"), ignore_attr = TRUE)
  expect_true(clear$lower < 0.15 && 0.15 < clear$upper)
  expect_equal(found$terms$p_value < 0.01, c(TRUE, FALSE))
  expect_lt(found$test$p_value, 0.01)
  expect_gt(found$edges$explained[2], 0.8)
  expect_output(print(found), "dose \\(p < 0.001\\)")
})

test_that("the p-value of a shuffled moderator is uniform, and fixed by the seed", {
  fit <- cooke_fit()
  p_value <- function() {
    moderate(fit, ~x, data.frame(x = sample(qexp(ppoints(33)))), permutations = 99)$test$p_value
  }
  set.seed(5)
  found <- replicate(100, p_value())
  expect_lt(max(abs(sort(found) - ppoints(100))), 0.136)
  withr::local_options(ggmcombine.threads = 1)
  set.seed(5)
  expect_identical(p_value(), found[1])
})

test_that("samples of one paper count as one", {
  set.seed(6)
  paper <- rep(1:6, each = 5)
  studies <- shifted_studies(c(-0.2, 0.1, -0.1, 0.2, 0, 0.25)[paper], 500)
  data <- data.frame(late = paper > 3)
  apart <- moderate(chain_fit(studies), ~late, data)
  nested <- moderate(chain_fit(as_studies(studies, cluster = paper)), ~late, data)
  expect_lt(apart$test$p_value, 0.01)
  expect_gt(nested$test$p_value, 0.08)
  expect_gt(edge_table(nested)$std_error[2], 2 * edge_table(apart)$std_error[2])
  expect_output(print(nested), "30 in 6 clusters.*none could give under 0.1")
})

test_that("an edge that changes sign is found among all pairs", {
  set.seed(7)
  side <- rep(c(-1, 1), 6)
  fit <- unaudited(combine_studies(shifted_studies(0.25 * side - 0.31)))
  expect_false("x2 x3" %in% edge_names(fit))
  slopes <- edge_table(moderate(fit, ~side, data.frame(side), all = TRUE))
  expect_equal(subset(slopes, p_adjusted < 0.01)$estimate, 0.25, tolerance = 0.15)
  empty <- update(fit, ~ x1 + x2)
  expect_fault(moderate(empty, ~side, data.frame(side)), "no_edges", "all = TRUE")
})

test_that("moderators come from the sheet or from data, matched by name", {
  sheet <- read.csv(system.file("extdata", "cooke16.csv", package = "ggmcombine"))
  fit <- quietly(combine_studies(sheet, indefinite = "drop"))
  expected <- edge_table(moderate(fit, ~Year))$estimate
  shuffled <- transform(sheet, when = as.character(Year))[34:1, ]
  expect_equal(edge_table(moderate(fit, ~when, shuffled))$estimate, expected)
  expect_fault(moderate(fit, ~when, shuffled["when"]), "argument", "names")
  shuffled$when[1:2] <- c("NR", "")
  expect_message(gapped <- moderate(fit, ~when, shuffled), "Left out 2 studies")
  expect_equal(gapped$studies, head(names(fit$studies), -2))
  shuffled$when[1] <- "in press"
  expect_fault(quietly(moderate(fit, ~when, shuffled)), "not_numeric", "in press")
  kinds <- rep(c("Students", "students ", "Adults"), 11)
  expect_message(merged <- moderate(fit, ~kinds, data.frame(kinds)), "Took")
  expect_equal(unique(edge_table(merged)$term), "kindsStudents")
})

test_that("a slope that an edge's studies can't show is NA", {
  fit <- cooke_fit()
  followed <- vapply(fit$studies, function(x) "BEH" %in% x$variables, NA)
  slopes <- edge_table(moderate(fit, ~followed, data.frame(followed)))
  expect_equal(is.na(slopes$estimate), slopes$to == "BEH")
})

test_that("moderators that can't be tested are refused by name", {
  set.seed(8)
  fit <- chain_fit(shifted_studies(numeric(8)))
  data <- data.frame(a = 1:8, b = 2 * (1:8), same = "x", many = letters[c(1:7, 7)])
  expect_fault(moderate(fit, ~ a + same, data), "constant", "same")
  expect_fault(moderate(fit, ~ I(a > 9), data), "constant", "a > 9")
  expect_fault(moderate(fit, ~ a + b, data), "collinear", "b")
  expect_fault(moderate(fit, ~many, data), "too_few_studies", "at least 9")
  expect_fault(moderate(fit, ~ log(a - 1), data), "infinite")
  expect_fault(moderate(fit, ~yaer, data), "unknown_moderator", c("yaer", "many"))
  expect_fault(moderate(fit, a ~ b, data), "argument", "one-sided")
  expect_fault(moderate(select_stepwise(swiss), ~a), "too_few_studies", "compare_networks")
})

test_that("Egger's test finds small studies that report more, on any pair", {
  set.seed(9)
  n <- round(seq(7, 35, length.out = 30)^2)
  fit <- chain_fit(shifted_studies(2.5 / sqrt(n), n))
  tests <- small_study_test(fit)
  own <- subset(study_estimates(fit), from == "x2")
  line <- coef(lm(yi ~ sqrt(vi), own, weights = weight))
  expect_equal(c(tests$limit[2], tests$slope[2]), unname(line))
  expect_equal(tests$p_adjusted < 0.05, c(FALSE, TRUE, FALSE))
  expect_gt(small_study_test(fit, c("x4", "x1"))$p_value, 0.05)
  expect_true(all(is.na(small_study_test(chain_fit(shifted_studies(numeric(6))))$slope)))
})

test_that("a study's influence is what leaving it out changes", {
  set.seed(10)
  fit <- chain_fit(shifted_studies(c(0, 0, 0.2, 0, 0, 0), c(800, 400)), effects = "fixed")
  table <- study_influence(fit)
  expect_equal(unlist(table[1, 1:3]), c("x2", "x3", "study_3"), ignore_attr = TRUE)
  refitted <- mapply(function(from, to, study) {
    change <- coef(update(fit, studies = fit$studies[names(fit$studies) != study])) - coef(fit)
    change[[paste(from, "--", to)]]
  }, table$from, table$to, table$study)
  expect_lt(max(abs(table$change - refitted)), 0.15 * max(abs(refitted)))
})
