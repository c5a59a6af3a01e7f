partials <- function(rows) -cov2cor(solve(cor(rows)))

test_that("two matrices differ as Fisher's z says", {
  set.seed(1)
  a <- chain_rows(150, 4)
  b <- chain_rows(300, 4, 0.2)
  found <- compare_networks(list(a = cor(a), b = cor(b)), n = c(150, 300))
  table <- edge_table(found)
  cells <- cbind(table$from, table$to)
  expect_equal(table$difference, (partials(a) - partials(b))[cells], tolerance = 1e-6)
  z <- (atanh(partials(a)[cells]) - atanh(partials(b)[cells])) / sqrt(1 / 144 + 1 / 294)
  expect_equal(table$p_value, 2 * pnorm(-abs(z)), tolerance = 0.02)
  expect_equal(table$lower > 0 | table$upper < 0, table$p_value < 0.05)
  expect_equal(table$p_adjusted, p.adjust(table$p_value))
  expect_lt(found$p_value, 0.001)
  expect_output(print(found), "the networks differ")
})

test_that("every form of the same groups gives the same result", {
  expected <- compare_networks(iris, by = "Species")
  groups <- split(iris[1:4], iris$Species)
  rescaled <- Map(function(x, k) x[sample(4)] * k + k, groups, 1:3)
  expect_equal(compare_networks(groups), expected)
  expect_equal(compare_networks(as.matrix(iris[1:4]), by = iris$Species), expected)
  expect_equal(compare_networks(lapply(groups, select_stepwise))$tests, expected$tests)
  expect_equal(compare_networks(rescaled)$p_value, expected$p_value, tolerance = 1e-5)
  gapped <- replace(iris, cbind(1:3, 5), NA)
  expect_message(found <- compare_networks(gapped, by = "Species"), "3 rows with no group")
  expect_equal(found$groups$n, c(47, 50, 50))
})

test_that("each two groups are compared on the variables that both have", {
  set.seed(2)
  groups <- list(
    a = chain_rows(500, 4), b = chain_rows(500, 4)[, -2], c = chain_rows(500, 4)[, 1:2]
  )
  found <- compare_networks(groups)
  table <- edge_table(found)
  expect_equal(paste0(table$group1, table$group2), c("ab", "ab", "ab", "ac"))
  expect_equal(table$estimate1[1], partials(groups$a[, -2])[1, 2], tolerance = 1e-6)
  expect_gt(found$p_value, 0.05)
  apart <- list(chain_rows(50, 4)[, 1:2], chain_rows(50, 4)[, 3:4])
  expect_warning(expect_fault(compare_networks(apart), "no_overlap"), "no variable in common")
})

test_that("splits of one skewed population with gaps seldom differ", {
  set.seed(3)
  p_values <- replicate(60, {
    rows <- with_gaps(exp(chain_rows(300, 4) / 2), 0.05)
    unaudited(quietly(compare_networks(rows, by = rep(1:2, c(100, 200)))))$p_value
  })
  expect_lte(sum(p_values < 0.05), qbinom(0.99, 60, 0.05))
  rows <- with_gaps(exp(rbind(chain_rows(100, 4, 0.1), chain_rows(200, 4)) / 2), 0.05)
  expect_lt(unaudited(quietly(compare_networks(rows, by = rep(1:2, c(100, 200)))))$p_value, 0.05)
})

test_that("groups of studies must differ by more than their studies do", {
  set.seed(4)
  group <- rep(c("young", "old"), each = 5)
  scattered <- shifted_studies(c(-0.2, 0.2, 0.1, 0, 0.2, -0.2, 0.2, -0.1, 0, 0), 2000)
  expect_gt(compare_networks(scattered, by = group)$p_value, 0.2)
  studies <- shifted_studies(0.3 * (group == "old"))
  table <- edge_table(compare_networks(studies, by = group))
  clear <- subset(table, p_adjusted < 0.05)
  expect_equal(c(clear$from, clear$to, clear$group1), c("x2", "x3", "old"))
  expect_equal(clear$difference, 0.3, tolerance = 0.2)
  expect_equal(table$difference, table$estimate1 - table$estimate2)
  listed <- compare_networks(list(old = studies[6:10], young = combine_studies(studies[1:5])))
  expect_equal(edge_table(listed), table, tolerance = 1e-5)
})

test_that("a sheet's column can give the groups", {
  sheet <- read.csv(system.file("extdata", "cooke16.csv", package = "ggmcombine"))
  sheet$era <- ifelse(sheet$Year < 2010, "early", "late")
  found <- quietly(compare_networks(sheet, by = "era", indefinite = "drop", cluster = "Paper"))
  expect_equal(found$groups$studies, as.vector(table(sheet$era[-3])))
})

test_that("what has no groups is refused", {
  expect_fault(compare_networks(iris[1:4]), "argument", "by")
  expect_fault(compare_networks(iris[1:50, ], by = "Species"), "too_few_groups")
  expect_fault(compare_networks(iris, by = "Kind"), "unknown_variable", "Kind")
  expect_fault(compare_networks(iris, by = 1:2), "argument", "each row")
  expect_fault(compare_networks(split_study(swiss, list(1:4, 2:6))), "argument", "one sample")
})
