# Reading studies: matrices, missing values, lists and long tables. None has a target.

with_gaps <- function(rows, share = 0.1) {
  replace(rows, stats::runif(length(rows)) < share, NA)
}

has_studies <- function(count) {
  function(answer, input) all.equal(length(answer), count)
}

padded_matrices <- function(count, p) {
  rows <- simulated_rows(n = 2000, p = p)
  lapply(seq_len(count), function(k) {
    r <- stats::cor(rows[sample.int(2000, 100), ])
    unmeasured <- sample.int(p, p %/% 4)
    r[unmeasured, ] <- r[, unmeasured] <- NA
    r
  })
}

benchmark_case(
  "study(), a matrix of 5 variables",
  input = function() stats::cor(simulated_rows(n = 100, p = 5)),
  ours = function(r) study(cov = r, n = 100),
  check = function(answer, r) all.equal(answer$correlation, unname(r))
)

benchmark_case(
  "study(), a rounded singular matrix of 1000 variables",
  input = function() round(stats::cor(simulated_rows(n = 100, p = 1000)), 4),
  ours = function(r) study(cov = r, n = 100),
  check = function(answer, r) all.equal(answer$correlation, unname(r), tolerance = 1e-3)
)

benchmark_case(
  "study(), 500 rows of 15 variables with gaps",
  input = function() as.data.frame(with_gaps(simulated_rows(n = 500, p = 15))),
  ours = function(rows) suppressMessages(study(rows)),
  peers = list(peer(
    "lavaan",
    run = function(rows) lavaan::lavCor(rows, missing = "fiml"),
    agree = function(ours, theirs, rows) all.equal(c(ours$correlation), c(theirs), tolerance = 1e-3)
  ))
)

for (shape in list(c(20000, 50), c(300, 5000))) {
  local({
    size <- shape
    benchmark_case(
      sprintf("study(), %d rows of %d variables with gaps", size[1], size[2]),
      input = function() with_gaps(simulated_rows(n = size[1], p = size[2])),
      ours = function(rows) suppressMessages(study(rows)),
      note = function(answer, rows, seconds) sprintf("effective size %.0f", answer$n)
    )
  })
}

benchmark_case(
  "as_studies(), cooke16",
  input = function() cooke16,
  ours = function(x) suppressMessages(as_studies(x, indefinite = "drop")),
  check = has_studies(33L)
)

benchmark_case(
  "as_studies(), 1000 matrices of 20 variables",
  input = function() padded_matrices(1000, 20),
  ours = function(x) as_studies(x, n = rep(100, 1000)),
  check = has_studies(1000L)
)

benchmark_case(
  "as_studies(), a long table of 1000 studies of 20 variables",
  input = function() {
    matrices <- padded_matrices(1000, 20)
    pairs <- t(utils::combn(colnames(matrices[[1]]), 2))
    data.frame(
      study = rep(1:1000, each = 190), n = 100, var1 = pairs[, 1], var2 = pairs[, 2],
      r = unlist(lapply(matrices, `[`, pairs))
    )
  },
  ours = function(table) as_studies(table),
  check = has_studies(1000L)
)

benchmark_case(
  "split_study(), 6 variables in 2 sets",
  input = function() study(simulated_rows(n = 100, p = 6)),
  ours = function(x) split_study(x, list(1:4, 3:6)),
  check = has_studies(2L)
)

benchmark_case(
  "split_study(), 2000 variables in 10 sets",
  input = function() study(simulated_rows(n = 300, p = 2000)),
  ours = function(x) split_study(x, lapply(0:9 * 160, `+`, 1:560)),
  check = has_studies(10L)
)
