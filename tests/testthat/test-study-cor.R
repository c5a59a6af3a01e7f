printed_tables <- list(
  lower = c(
    "Variable,M,SD,1,2,3", "1. Sleep,6.9,1.1,(.88),,", "2. Mood,3.4,.8,.41**,(.79),",
    "3. Load,41,7.5,\u2212.20*,\u2013.33***,[.91]", "Note. *p < .05,,,,,"
  ),
  upper = c(
    "Measure,1,2,3", "1. Sleep,.88,.41**,-.20*", "2. Mood,,.79,-.33**", "3. Load,,,.91",
    "M,6.9,3.4,41.0", "SD,1.1,0.8,7.5"
  ),
  no_last_column = c("Variable,1.,2.", "1. Sleep,,", "2. Mood,.41,", "3. Load,-.2,-.33"),
  no_first_column = c(",2,3", "1. Sleep,.41,-.2", "2. Mood,,-.33", "3. Load,,"),
  no_diagonal_below = c(",Sleep,Mood", "Mood,.41,", "Load,-.2,-.33"),
  no_diagonal_above = c(",Mood,Load", "Sleep,.41,-.2", "Mood,,-.33"),
  numbers_apart = c(
    ",Measure,1,2,3,alpha", "1,Sleep,\u2014,,,.8", "2,Mood,.41,\u2014,,.7", "3,Load,-.2,-.33,x,.9"
  ),
  headings = c(
    ",1,2,3", "Predictors,,,", "Sleep,-,,", "Mood,.41,-,", "Outcome,,,", "Load,-.2,-.33,-",
    "Mean,1,2,3"
  ),
  unnumbered = c(",1,2", "Sleep,,", "Mood,.41,", "Load,-.2,-.33"),
  initials = c(",S,M,L", "Sleep,.8,,", "Mood,.41,.9,", "Load,-.2,-.33,.7"),
  intervals = c(
    "Variable,1,2", "1. Sleep,,", ",,", "2. Mood,.41**,", ",[.2; .5],", "3. Load,-.2 (.1),-.33"
  ),
  commas = c(",Sleep,Mood,Load", "Sleep,1,,", 'Mood,"0,41",1,', 'Load,"-,2","-0,33",1'),
  unlabelled = c("Sleep,Mood,Load", "1,,", ".41,1,", "-.2,-.33,1"),
  pairs = c("var1,var2,cor", "Sleep,Sleep,.9", "Sleep,Mood,.41", "Sleep,Load,-.2", "Load,Mood,-.33")
)

test_that("every printed form of a table gives its correlations", {
  for (name in names(printed_tables)) {
    for (check in c(FALSE, TRUE)) {
      x <- expect_silent(study(cor = typed(printed_tables[[name]], check = check), n = 120))
      expect_identical(x$variables, c("Sleep", "Mood", "Load"), info = name)
      expect_equal(lower_cells(x), c(0.41, -0.2, -0.33), info = name)
    }
  }
})

test_that("the print says how a table was read, and its deviations are kept", {
  for (name in c("lower", "upper")) {
    x <- study(cor = typed(printed_tables[[name]]), n = 120)
    expect_equal(x$sd, c(1.1, 0.8, 7.5))
    expect_output(print(x), paste(name, "triangle.*M,\\s+SD.*diagonal"))
  }
})

test_that("a variable may have the name of a summary", {
  x <- study(cor = typed(",M,SD,N", "M,1,,", "SD,.41,1,", "N,-.2,-.33,1"), n = 50)
  expect_identical(x$variables, c("M", "SD", "N"))
})

test_that("SPSS's tables hold their own sizes", {
  listwise <- typed(
    "ROWTYPE_,VARNAME_,a,b", "MEAN,,6.9,3.4", "STDDEV,,1.1,.8", "N,,120,120", "CORR,a,1,.41",
    "CORR,b,.41,1"
  )
  expect_equal(study(cor = listwise)[c("n", "sd")], list(n = 120, sd = c(1.1, 0.8)))
  pairwise <- typed(
    "ROWTYPE_,VARNAME_,a,b,c", "N,a,100,90,50", "N,b,90,95,55", "N,c,50,55,60", "CORR,a,1,,",
    "CORR,b,.41,1,", "CORR,c,.2,.1,1"
  )
  expect_equal(summary(study(cor = pairwise))$pair_sizes[c(2, 3, 6)], c(90, 50, 55))
  output <- study(cor = typed(
    ",,a,b", "a,Pearson Correlation,1,.410**", ",Sig. (2-tailed),,.000", ",N,120,118",
    "b,Pearson Correlation,.410**,1", ",Sig. (2-tailed),.000,", ",N,118,119"
  ))
  expect_equal(c(output$n, lower_cells(output)), c(118, 0.41))
})

test_that("the results of other packages are read", {
  skip_if_not_installed("psych")
  r <- cor(swiss)
  forms <- list(
    study(cor = psych::corr.test(swiss)), study(cor = cov.wt(swiss, cor = TRUE)),
    study(cor = as.data.frame(as.table(r)), n = 47), study(cor = r[-1, -6], n = 47),
    study(cor = format(r, digits = 12), n = 47)
  )
  for (x in forms) expect_equal(c(x$n, lower_cells(x)), c(47, r[lower.tri(r)]))
})

test_that("reliabilities given as a covariance are pointed out", {
  r <- `diag<-`(round(chain_covariance(3), 2), c(0.88, 0.79, 0.91))
  expect_warning(study(cov = r, n = 120), "cor =", class = "ggmcombine_warning_reliabilities")
  expect_equal(study(cor = r, n = 120)$correlation, unname(chain_covariance(3)))
})

test_that("what can't be read is named", {
  read <- function(...) study(cor = typed(...), n = 50)
  expect_fault(read(",a,b", "a,1,", "b,.4o,1"), "not_numeric", c(".4o", '"b"'))
  expect_fault(read(",a,b", "a,1,", "b,(.4),1"), "not_numeric", "(.4)")
  expect_fault(read(",a,b", "a,100,", "b,41,100"), "beyond_one", "decimal")
  expect_fault(read(",a,b", "c,.1,.2", "d,.3,.4"), "names", c('"a"', '"d"'))
  expect_fault(read(",1,2,3", "2. b,.3,1,", "3. c,.2,.1,1"), "names")
  expect_fault(read(",one,2,3", "1. a,1,,", "2. b,.3,1,", "3. c,.2,.1,1"), "names", "one")
  expect_fault(study(cor = swiss, n = 47), "names", "study(data)")
  expect_fault(study(cor = cor(swiss)), "argument", "`n`")
})
