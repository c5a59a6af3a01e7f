# The message of `fault` holds the `advice`, and the call that follows it raises nothing.
expect_remedy <- function(fault, advice, remedy) {
  raised <- rlang::catch_cnd(quietly(fault), c("ggmcombine_error", "ggmcombine_warning"))
  expect_match(gsub("\\s+", " ", conditionMessage(raised)), advice, fixed = TRUE)
  expect_null(rlang::catch_cnd(quietly(remedy), c("error", "warning")), label = advice)
}

test_that("the advice on tables works", {
  two <- typed(",a,b,c", "a,1,.3,.2", "b,.41,1,.1", "c,-.2,-.33,1")
  expect_remedy(study(cor = two, n = 99), "triangle", study(cor = two, n = 99, triangle = "lower"))
  zeros <- cor(swiss) * lower.tri(cor(swiss), TRUE)
  expect_remedy(
    study(cov = zeros, n = 47), "triangle",
    study(cov = zeros, n = 47, triangle = "lower")
  )
  stars <- typed(",a,b", "a,1,", "b,.41**,1")
  expect_remedy(study(cov = stars, n = 99), "study(cor = ", study(cor = stars, n = 99))
  expect_remedy(study(cor = cov(swiss), n = 47), "`cov`", study(cov = cov(swiss), n = 47))
  expect_remedy(study(cor(swiss)), "study(cov = ", study(cov = cor(swiss), n = 47))
  expect_remedy(study(cov = swiss, n = 47), "study(data)", study(swiss))
  expect_remedy(as_studies(cooke16), '"repair"', as_studies(cooke16, indefinite = "repair"))
})

test_that("the advice on sheets works", {
  sheet <- typed("study,people,a_b", "A,50,.3")
  expect_remedy(as_studies(sheet), "columns = c(n =", as_studies(sheet, columns = c(n = "people")))
  named <- function(...) stats::setNames(typed("study,n,x,y", "A,50,.3,.2"), c("study", "n", ...))
  expect_remedy(
    as_studies(named("r12", "r13")), "r_sleep_mood",
    as_studies(named("r_a_b", "r_a_c"))
  )
  expect_remedy(as_studies(named("a_b", "c_d")), "r_", as_studies(named("r_a_b", "c_d")))
  expect_remedy(as_studies(named("a_b_c", "x")), "with", as_studies(named("a_b with c", "x")))
  lines <- c("Table 1,,", "study,n,a_b", "A,50,.3")
  expect_remedy(as_studies(typed(lines)), "skip", as_studies(read.csv(text = lines, skip = 1)))
  lines <- c("study;n;a_b", "A;50;0.3")
  expect_remedy(as_studies(typed(lines)), "read.csv2", as_studies(read.csv2(text = lines)))
})

test_that("the advice on long tables works", {
  long <- typed("Quelle,study,var1,var2,r,n", "A,1,x,y,.3,99", "A,2,y,z,.2,60", "B,1,x,z,.1,80")
  expect_remedy(
    as_studies(long), 'by = c("Quelle", "study")',
    as_studies(long, by = c("Quelle", "study"))
  )
  expect_remedy(as_studies(long[-2, -2]), 'by = "Quelle"', as_studies(long[-2, -2], by = "Quelle"))
  twice <- typed("study,wave,var1,var2,r,n", "Ann,1,x,y,.3,99", "Ann,2,x,y,.4,99")
  expect_remedy(as_studies(twice), '"average"', as_studies(twice, duplicates = "average"))
  expect_remedy(as_studies(twice), "`by`", as_studies(twice, by = c("study", "wave")))
  effects <- typed("study,var1,var2,yi,ni", "A,x,y,.3,99")
  expect_remedy(as_studies(effects), 'c(z = "yi")', as_studies(effects, columns = c(z = "yi")))
  spelt <- typed("study,var1,var2,r,n", "A,PHQ-9,y,.3,99", "B,PHQ_9,y,.2,60")
  expect_remedy(
    as_studies(spelt), 'c("PHQ-9" = "PHQ_9")',
    as_studies(spelt, rename = c("PHQ-9" = "PHQ_9"))
  )
})

test_that("the advice on rows works", {
  set.seed(1)
  expect_remedy(study(iris), "`by`", as_studies(iris, by = "Species"))
  expect_remedy(study(iris), "`adjust`", study(iris, adjust = ~Species))
  worded <- transform(chain_ratings(), x1 = letters[x1])
  expect_remedy(study(worded), "ordered", study(transform(worded, x1 = ordered(x1, letters[1:5]))))
  wild <- `[<-`(chain_rows(), 11, 2, 172)
  expect_remedy(study(wild), "normal_scores", study(wild, transform = "normal_scores"))
  numbered <- list(cbind(subject = 1:200, chain_ratings()))
  expect_remedy(as_studies(numbered), "`id`", as_studies(numbered, id = "subject"))
  ordinal <- data.frame(lapply(chain_ratings(), ordered))
  expect_remedy(
    select_glasso(ordinal, tune = "cv"), "data.matrix",
    select_glasso(data.matrix(ordinal), tune = "cv")
  )
  frames <- list(a = chain_ratings(), b = transform(chain_ratings(), x3 = 6 - x3))
  expect_remedy(
    as_studies(frames), 'list("b" = "x3")',
    as_studies(frames, reverse = list("b" = "x3"))
  )
})

test_that("the advice on methods works, and names only what the call has", {
  set.seed(2)
  wide <- chain_rows(8, 12)
  expect_remedy(select_sin(wide), "select_fincs()", select_fincs(wide))
  expect_remedy(
    select_stepwise(wide), '"ebic"',
    select_stepwise(wide, direction = "both", criterion = "ebic")
  )
  expect_remedy(
    select_exhaustive(wide), "decomposable",
    select_exhaustive(wide, decomposable = TRUE)
  )
  expect_remedy(select_glasso(wide, 0), "positive lambda", select_glasso(wide, 0.3))
  complete <- t(combn(colnames(wide), 2))
  expect_remedy(select_glasso(wide, 0.3, force = complete), "Force fewer", select_glasso(wide, 0.3))
  expect_remedy(fit_graph(wide, complete), "fewer edges", fit_graph(wide, complete[1:3, ]))
  halves <- list(wide[1:4, ], wide[5:8, ])
  expect_remedy(combine_studies(halves, force = complete), "Force fewer", combine_studies(halves))
  many <- chain_rows(30, 501)
  expect_remedy(select_stepwise(many), "Use select_glasso()", select_glasso(many, 0.7))
  expect_remedy(select_exhaustive(many), "or select_glasso()", select_glasso(many, 0.7))
  weights <- `diag<-`(matrix(1e-12, 12, 12), 0)
  unforced <- rlang::catch_cnd(select_glasso(wide, 0.3, weights = weights), "error")
  expect_false(grepl("orce", conditionMessage(unforced)))
})
