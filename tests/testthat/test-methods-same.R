# Inputs that must give the same graph and partial correlations as the clean input.

rows <- withr::with_seed(1, round(1000 * chain_rows()))
frame <- as.data.frame(rows)
r <- cor(rows)
odd_names <- c("a b", "\u00e9t\u00e9", "x:y", "\u57fa\u56e0", "{stop()}", "`1` ~ 100%")

same_rows <- list(
  data_frame = frame,
  integer = `storage.mode<-`(rows, "integer"),
  Matrix = Matrix::Matrix(rows),
  sparse_Matrix = Matrix::Matrix(rows, sparse = TRUE),
  reordered = rows[, c(4, 6, 1, 3, 5, 2)],
  variances = rows %*% diag(10^c(-7, 1, -3, 0, -5, 1)) |> `colnames<-`(colnames(rows)),
  huge_mean = rows / 1000 + 1e9,
  empty_rows = rbind(NA, rows[1:99, ], NaN, rows[100:200, ], NA),
  empty_column = cbind(frame[1:3], nothing = NA, frame[4:6])
)

pad <- function(diagonal) rbind(cbind(r, extra = NA), extra = c(rep(NA, 6), diagonal))

same_matrices <- list(
  covariance = cov(rows),
  correlation = r,
  Matrix = Matrix::Matrix(r),
  data_frame = as.data.frame(r),
  column_names = `rownames<-`(r, NULL),
  row_names = `colnames<-`(r, NULL),
  read_csv = saved_and_read(r),
  lower = replace(r, upper.tri(r), NA),
  upper = replace(cov(rows), lower.tri(r), NA),
  blank_diagonal = `diag<-`(r, NA),
  rounding = replace(r, upper.tri(r), round(r, 7)[upper.tri(r)]),
  padded = pad(NA),
  padded_with_one = pad(1)
)

given_graph <- method_entry(function(x) {
  nodes <- if (is.null(colnames(x))) as_study(x)$variables else colnames(x)
  if (all(colnames(rows) %in% nodes)) nodes <- colnames(rows)
  fit_graph(x, cbind(nodes, nodes[c(2:6, 1)]))
})

for (name in c(names(single_methods), "given_graph")) {
  method <- single_methods[[name]] %||% given_graph

  test_that(paste(name, "gives one answer for every form of the same data"), {
    clean <- method$run(rows)
    for (form in names(same_rows)) {
      expect_same_fit(quietly(method$run(same_rows[[form]])), clean, form)
    }
    expect_same_fit(method$run(`colnames<-`(rows, odd_names)), clean, "odd names", odd_names)
    expect_same_fit(method$run(unname(rows)), clean, "no names", paste0("V", 1:6))
    for (form in if (!method$rows) names(same_matrices)) {
      expect_same_fit(method$run(study(cov = same_matrices[[form]], n = 200)), clean, form)
    }
    skip_if_not_installed("tibble")
    expect_same_fit(method$run(tibble::as_tibble(frame)), clean, "tibble")
    skip_if_not_installed("data.table")
    expect_same_fit(method$run(data.table::as.data.table(frame)), clean, "data.table")
  })
}

# Permutes the columns, gives them new units and random names, and returns the names by old name.
disguise <- function(parts) {
  variables <- unique(unlist(lapply(parts, colnames)))
  aliases <- setNames(paste0("v", sample(1000, length(variables))), variables)
  parts <- lapply(parts, function(part) {
    part <- t(t(part) * 10^runif(ncol(part), -4, 4) + rnorm(ncol(part)))
    `colnames<-`(part, unname(aliases[colnames(part)]))[, sample(ncol(part))]
  })
  list(parts = parts, aliases = aliases)
}

random_rows <- function(n, p) {
  normal_rows(n, quietly(simulate_covariance(simulate_graph(p, "random"))))
}

test_that("no method depends on the order, units or names of the variables", {
  set.seed(2)
  for (run in 1:4) {
    original <- random_rows(120, 6)
    if (run == 4) original <- with_gaps(original, 0.05)
    changed <- disguise(list(original))
    for (name in names(single_methods)) {
      fit <- function(x) quietly(single_methods[[name]]$run(x))
      expect_same_fit(
        fit(changed$parts[[1]]), fit(original), paste(name, run), changed$aliases, tolerance = 1e-3
      )
    }
  }
})

test_that("no combination depends on the order, units or names of variables or studies", {
  set.seed(3)
  for (run in 1:4) {
    all_rows <- random_rows(450, 8)
    parts <- lapply(0:2, function(k) all_rows[150 * k + 1:150, c(1, sample(2:8, 5))])
    if (run == 4) parts[[1]] <- with_gaps(parts[[1]])
    changed <- disguise(parts)
    for (name in names(combining_methods)) {
      fit <- function(x) quietly(combining_methods[[name]](x))
      expect_same_fit(
        fit(rev(changed$parts)), fit(parts), paste(name, run), changed$aliases, tolerance = 1e-3
      )
    }
  }
})

test_that("combinations give one answer for every form of the same studies", {
  parts <- list(a = frame[1:100, 1:4], b = frame[101:200, 2:6])
  padded <- lapply(parts, function(part) {
    whole <- r * NA
    whole[names(part), names(part)] <- cor(part)
    whole
  })
  stacked <- cbind(frame, site = rep(c("a", "b"), each = 100))
  stacked[1:100, 5:6] <- stacked[101:200, 1] <- NA
  forms <- quietly(list(
    other_units = list(a = parts$a * 1e4 + 1e6, b = parts$b),
    empty_study = c(parts, list(c = frame[0, ], d = NULL, e = frame * NA)),
    one_matrix = list(a = study(cov = cov(parts$a), n = 100), b = parts$b),
    padded = as_studies(padded, n = c(100, 100)),
    stacked = as_studies(stacked, by = "site")
  ))
  methods <- c(combining_methods, given = function(x) fit_graph(x, ~ x1:x2:x3 + x3:x4:x5 + x5:x6))
  for (name in names(methods)) {
    clean <- methods[[name]](parts)
    for (form in names(forms)) {
      expect_same_fit(quietly(methods[[name]](forms[[form]])), clean, paste(name, form))
    }
    expect_message(methods[[name]](forms$empty_study), class = "ggmcombine_message_left_out")
  }
  expect_message(study(same_rows$empty_column), "nothing", class = "ggmcombine_message_left_out")
})

test_that("penalties in any order give the fit of a cold start", {
  lambda <- c(0.3, 0.02, 0.6, 0.1, 0.15)
  for (select in list(select_glasso, select_adaptive_glasso, select_neighbourhood)) {
    path <- select(rows, lambda = lambda)
    expect_same_fit(select(rows, lambda = rev(lambda)), path, "reversed")
    chosen <- path_estimate(path, path$lambda)
    expect_same_fit(select(rows, lambda = path$lambda), chosen, "cold", tolerance = 1e-3)
    cold <- vapply(path$path$lambda, function(one) nrow(edge_table(select(rows, lambda = one))), 0)
    expect_equal(path$path$edges, cold)
  }
})

test_that("no call changes the user's data, options or graphics settings", {
  gapped <- withr::with_seed(4, with_gaps(rows))
  inputs <- list(rows, gapped, without_cells(r, 1, 6))
  before <- serialize(inputs, NULL)
  exercise <- function() {
    for (method in single_methods) for (x in inputs[1:2]) quietly(method$run(x))
    fit <- unaudited(combine_studies(list(rows, study(cov = inputs[[3]], n = 200))))
    capture.output(print(fit), summary(fit), print(plot(fit)))
  }
  withr::local_pdf(NULL)
  # Packages set their own options as they load.
  exercise()
  withr::local_options(digits = 5, warn = 1, width = 71)
  settings <- list(options(), graphics::par(no.readonly = TRUE), RNGkind())
  exercise()
  expect_identical(list(options(), graphics::par(no.readonly = TRUE), RNGkind()), settings)
  expect_identical(serialize(inputs, NULL), before)
})
