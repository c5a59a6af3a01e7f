expect_one_screen <- function(x) {
  lines <- capture.output(print(x))
  expect_gt(length(lines), 0)
  expect_lte(length(lines), 26)
  expect_lte(max(nchar(lines, "width")), 80)
}

test_that("graphs and estimates print as recorded", {
  graph <- ggm_graph(~ a:b:c + c:d + e)
  fit <- fit_graph(swiss, ~ Fertility:Education:Catholic + Education:Examination)
  expect_snapshot({
    graph
    summary(graph)
    print(fit, n = 2)
    summary(fit)
  })
})

test_that("combinations print as recorded", {
  set.seed(1)
  # No two edges are equally strong, so rounding can't reorder them.
  distance <- cumsum(c(0, 0.4, 0.6, 0.8, 0.9))
  sigma <- exp(-as.matrix(dist(setNames(distance, letters[1:5]))))
  north <- exact_rows(200, sigma[1:4, 1:4])
  studies <- list(north = north, south = exact_rows(100, sigma[3:5, 3:5]))
  odd <- list(odd = exact_rows(150, sigma[2:4, 2:4]^9))
  expect_snapshot({
    combine_studies(studies)
    summary(combine_studies(c(studies, odd), conflict = "union", effects = "fixed"))
    combine_studies(split_study(north, list(c("a", "b", "c"), c("c", "d"))))
  })
})

test_that("20,000 long names in any script fit one screen", {
  skip_if_not(l10n_info()$`UTF-8`)
  for (stem in c(strrep("\u907a\u4f1d\u5b50", 20), strrep("a {long}\nname ", 9))) {
    fit <- long_chain_estimate(paste0(stem, 1:20000))
    for (x in list(fit, fit$graph, summary(fit), summary(fit$graph))) expect_one_screen(x)
  }
})

test_that("1,000 studies fit one screen", {
  set.seed(2)
  sets <- replicate(1000, sample(8, 3), simplify = FALSE)
  studies <- lapply(sets, function(set) study(cov = cor(chain_rows(40, 8)[, set]), n = 40))
  fit <- combine_studies(setNames(studies, paste(strrep("Author and ", 9), 1:1000)))
  expect_one_screen(fit)
  expect_one_screen(summary(fit))
  expect_equal(nrow(summary(fit)$studies), 1000)
})

test_that("shortened names stay distinct at their ends", {
  expect_equal(clip_names(c("short", "questionnaire_item_12"), 12L), c("short", "questi..m_12"))
})
