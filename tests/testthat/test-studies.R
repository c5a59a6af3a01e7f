long_table <- function(matrices, n) {
  do.call(rbind, unname(Map(function(r, name, n) {
    cells <- which(lower.tri(r), arr.ind = TRUE)
    ends <- matrix(rownames(r)[cells], ncol = 2)
    data.frame(study = name, n = n, var1 = ends[, 2], var2 = ends[, 1], r = r[cells])
  }, matrices, names(matrices), n)))
}

valid_cooke <- lapply(cooke16, `[`, -3)

test_that("every form of the same matrices gives the same studies", {
  as_studies <- function(...) quietly(ggmcombine::as_studies(...))
  expected <- as_studies(valid_cooke$data, n = unname(valid_cooke$n))
  expect_identical(as_studies(expected), expected)
  expect_equal(expected[[1]]$correlation, unname(cooke16$data[[1]][1:4, 1:4]))
  long <- long_table(valid_cooke$data, valid_cooke$n)
  renamed <- setNames(long, c("paper", "size", "a", "b", "estimate"))
  columns <- c(study = "paper", n = "size", var1 = "a", var2 = "b", r = "estimate")
  forms <- list(
    as_studies(valid_cooke), as_studies(valid_cooke$data, n = rev(valid_cooke$n)),
    as_studies(long), as_studies(na.omit(long)), as_studies(long[-2], n = valid_cooke$n),
    as_studies(rbind(long, transform(long, var1 = var2, var2 = var1))),
    as_studies(setNames(long, c("Study ID", "Ni", "Var 1", "VAR2", "ri"))),
    as_studies(renamed, columns = columns), as_studies(renamed, by = "paper", columns = columns[-1])
  )
  for (form in forms) expect_equal(form, expected, ignore_attr = "read_as")
})

test_that("a data frame with a study column is its list of parts", {
  expect_equal(
    lapply(as_studies(iris, by = "Species"), `[[`, "correlation"),
    lapply(split(iris[1:4], iris$Species), function(part) unname(cor(part)))
  )
  matrices <- by(iris[1:4], iris$Species, cor)
  expect_named(as_studies(matrices, n = table(iris$Species)), levels(iris$Species))
  stacked <- iris
  stacked$Petal.Width[1:50] <- NA
  expect_message(studies <- as_studies(rbind(stacked, NA), by = "Species"), "setosa.*Petal.Width")
  expect_identical(studies$setosa$variables, names(iris)[1:3])
  stacked$Species[7] <- NA
  expect_fault(as_studies(stacked, by = "Species"), "no_study", "7")
  expect_fault(as_studies(iris), "argument", "by")
  expect_fault(as_studies(iris, by = "species"), "unknown_variable", "Species")
})

test_that("observations, matrices and studies mix", {
  mixed <- list(a = swiss, b = cor(swiss), study(cov = cov(swiss), n = 30))
  studies <- as_studies(mixed, n = c(NA, 20, NA))
  expect_equal(vapply(studies, `[[`, 0, "n"), c(a = 47, b = 20, study_3 = 30))
  expect_fault(as_studies(mixed, n = rep(NA_real_, 3)), "argument", c('"b"', "`n`"))
})

test_that("an indefinite study is refused, dropped or repaired", {
  name <- names(cooke16$data)[3]
  expect_fault(as_studies(cooke16), "indefinite", c(name, "drop", "repair"))
  expect_message(dropped <- as_studies(cooke16, indefinite = "drop"), name, fixed = TRUE)
  expect_named(dropped, names(valid_cooke$data))
  expect_match(summary(dropped)$notes, "-0.0477")
  expect_length(quietly(as_studies(cooke16, indefinite = "repair")), 34)
  expect_fault(as_studies(cooke16$data[3], n = 178, indefinite = "drop"), "empty", name)
})

test_that("a long table tells samples apart, and keeps the n of each pair", {
  long <- long_table(valid_cooke$data[3:4], c(100, 200))
  expect_length(as_studies(transform(long, study_id = study, study = "one paper")), 2)
  expect_fault(as_studies(transform(long, study = "one paper")), "duplicate_pair", "one paper")
  expect_fault(as_studies(transform(long, var1 = replace(var1, 2, "sn"))), "names", "row 2")
  long$n[1:5] <- 50
  sizes <- summary(as_studies(long)[1])$pair_sizes
  expect_equal(sizes[as.matrix(long[1:10, c("var1", "var2")])], long$n[1:10])
})

test_that("different names can be mapped to one variable", {
  a <- swiss[1:20, 1:3]
  b <- swiss[21:47, 2:4]
  other <- setNames(b, c("farming", "examination ", "Education"))
  rename <- list(Agriculture = "farming", Examination = "examination ")
  expect_fault(as_studies(list(a = a, b = other)), "names", c("Examination", "rename"))
  expect_equal(as_studies(list(a = a, b = other), rename = rename), as_studies(list(a = a, b = b)))
  expect_fault(as_studies(list(a, b), rename = c(x = "nothing")), "unknown_variable", "nothing")
  expect_fault(as_studies(list(a, b), rename = c(Fertility = "Agriculture")), "names", "Fertility")
  long <- long_table(valid_cooke$data[3:4], c(100, 200))
  mixed <- transform(long, var1 = replace(var1, 2, "norm"))
  expect_equal(as_studies(mixed, rename = c(SN = "norm")), as_studies(long))
  both <- setNames(a, c("t", "T", "Examination"))
  expect_length(as_studies(list(both, setNames(b, c("t", "Examination", "Education")))), 2)
})

test_that("shared individuals draw a warning, and numbered rows don't", {
  shared <- "ggmcombine_warning_shared_individuals"
  parts <- list(a = swiss[1:30, ], b = swiss[21:47, ])
  expect_warning(as_studies(parts), "10 row names", class = shared)
  labelled <- lapply(parts, function(part) data.frame(who = rownames(part), part, row.names = NULL))
  expect_warning(as_studies(labelled, id = "who"), class = shared)
  stacked <- cbind(do.call(rbind, labelled), site = rep(c("a", "b"), c(30, 27)))
  expect_warning(as_studies(stacked, by = "site", id = "who"), class = shared)
  numbered <- lapply(parts, function(part) `rownames<-`(part, paste0("S", seq_len(nrow(part)))))
  expect_silent(as_studies(numbered))
  expect_silent(as_studies(list(iris[2:60, 1:4], iris[40:99, 1:4])))
  split <- split_study(iris[1:4], list(1:3, 2:4))
  expect_warning(as_studies(list(split[[1]], split[[2]])), "split from one", class = shared)
})

test_that("pair sizes and unobserved pairs agree with counting stacked rows", {
  set.seed(1)
  for (run in 1:20) {
    parts <- replicate(3, with_gaps(chain_rows(40, 8)[, c(1, sample(2:8, 3))]), simplify = FALSE)
    parts[[1]][1:20, 1] <- parts[[1]][21:40, 2] <- NA
    studies <- quietly(as_studies(parts))
    variables <- studies_variables(studies)
    counts <- Reduce(`+`, lapply(parts, function(part) {
      present <- !is.na(part[, match(variables, colnames(part))])
      crossprod(present)
    }))
    edges <- all_edges(length(variables))
    expect_equal(summary(studies)$pair_sizes[edges], counts[edges])
    expect_identical(studies_unobserved(studies), edges[counts[edges] == 0, , drop = FALSE])
  }
})

test_that("split studies count each row once, through subsetting and renaming", {
  studies <- split_study(swiss, list(a = c(4, 1, 2), b = names(swiss)[c(2, 4, 5)], c = 5:6))
  for (form in list(studies, studies[1:2], as_studies(studies, rename = c(y = "Education")))) {
    expect_identical(attr(form, "parent")$variables, studies_variables(form))
    expect_setequal(summary(form)$pair_sizes, c(NA, 0, 47))
  }
  studies$c <- NULL
  expect_length(attr(as_studies(studies), "parent")$variables, 4)
  expect_fault(split_study(swiss, list("Wealth")), "unknown_variable", "Wealth")
  expect_fault(split_study(swiss, list(0:2)), "argument", "sets")
})

test_that("studies that the user has edited are checked again", {
  studies <- as_studies(iris, by = "Species")
  studies$extra <- cbind(iris[1:4], flat = 1)
  expect_fault(as_studies(studies), "constant", c("extra", "flat"))
})

test_that("the audit fits one screen", {
  local_reproducible_output(width = 80)
  expect_snapshot(quietly(as_studies(cooke16, indefinite = "drop")))
  expect_snapshot(quietly(study(airquality)))
  set.seed(1)
  many <- replicate(200, with_gaps(chain_rows(20, 30)[, sample(30, 10)]), simplify = FALSE)
  lines <- capture.output(quietly(as_studies(many)))
  expect_lte(length(lines), 24)
  expect_lte(max(nchar(lines)), 80)
})

test_that("published long tables go in as they are read", {
  sizes <- c(cooke16 = 34, digman97 = 14, roorda11 = 45, ptsd_fried2018 = 4)
  for (name in names(sizes)) {
    table <- read.csv(real_data_path(paste0(name, ".csv")))
    studies <- quietly(as_studies(table, indefinite = "repair"))
    expect_length(studies, sizes[[name]])
    reported <- table[!is.na(table$r) & table$var1 != table$var2, ]
    expect_equal(sum(summary(studies)$pair_sizes, na.rm = TRUE) / 2, sum(reported$n))
  }
  skip_if_not_installed("metadat")
  expect_length(as_studies(metadat::dat.craft2003), 10)
})

test_that("the ovarian cohorts go in with their gaps", {
  studies <- quietly(as_studies(ovarian_cohorts()))
  expect_equal(sum(summary(studies)$studies$rows), 490)
  expect_length(studies_variables(studies), 359)
})

test_that("clusters come from a vector, a column or an element of a metaSEM list", {
  clusters <- function(...) unname(study_clusters(quietly(as_studies(...))))
  expected <- list(c(1L, 3L), 2L, 4L)
  matrices <- valid_cooke$data[1:4]
  paper <- c("A", "B", "A ", NA)
  expect_identical(clusters(matrices, rep(99, 4), cluster = paper), expected)
  named <- rev(setNames(paper, names(matrices)))
  expect_identical(clusters(matrices, rep(99, 4), cluster = named), expected)
  collection <- list(data = matrices, n = rep(99, 4), lab = paper)
  expect_identical(clusters(collection, cluster = "lab"), expected)
  long <- long_table(matrices, rep(99, 4))
  long$paper <- paper[match(long$study, names(matrices))]
  expect_identical(clusters(long, cluster = "paper"), expected)
  rows <- data.frame(swiss[1:40, 1:3], sample = rep(1:4, each = 10), paper = rep(paper, each = 10))
  expect_identical(clusters(rows, by = "sample", cluster = "paper"), expected)
  expect_identical(clusters(as_studies(long, cluster = "paper")[-2]), list(1:2, 3L))

  expect_fault(as_studies(matrices, rep(99, 4), cluster = 1:3), "argument", "cluster")
  expect_fault(as_studies(long, cluster = "lab"), "unknown_variable", "lab")
  divided <- transform(long, paper = replace(paper, 1, "C"))
  expect_fault(as_studies(divided, cluster = "paper"), "cluster", "C")
})

test_that("assigning to an element of split studies takes effect", {
  set.seed(9)
  parts <- split_study(chain_rows(), list(a = 1:4, b = 3:6))
  other <- study(chain_rows(50, correlation = -0.5)[, 3:6])
  expected <- coef(fit_graph(list(a = parts$a, b = other), ~ x5:x6))
  assigned <- list(
    `[[<-`(parts, "b", other), `$<-`(parts, "b", other), `[<-`(parts, 2, list(other))
  )
  for (changed in assigned) expect_equal(coef(fit_graph(changed, ~ x5:x6)), expected)
  parts$b$correlation[3, 4] <- parts$b$correlation[4, 3] <- 0.1
  expect_equal(unname(coef(suppressWarnings(fit_graph(parts, ~ x5:x6)))), 0.1)
})
