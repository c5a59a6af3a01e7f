# The correlations of raw data. This file is also the model for new cases: ../define.R lists every
# argument, and ../inputs.R has the shared inputs.

base_cor <- peer(
  "stats",
  label = "cor",
  run = function(rows) stats::cor(rows),
  agree = function(ours, theirs, rows) all.equal(ours$correlation, unname(theirs))
)

correlations <- benchmark_group("correlations from data", target = 10)

benchmark_case(
  "study(), 1000 rows of 2000 variables",
  input = function() simulated_rows(n = 1000, p = 2000),
  ours = function(rows) study(rows),
  peers = list(base_cor), target = 10, group = correlations
)

benchmark_case(
  "study(), 452 stocks",
  input = function() stock_returns(),
  ours = function(rows) study(rows),
  peers = list(base_cor), group = correlations, needs = "huge"
)

benchmark_case(
  "study(), 100 rows of 7 variables",
  input = function() simulated_rows(n = 100, p = 7),
  ours = function(rows) study(rows),
  check = function(answer, rows) all.equal(answer$sd, unname(apply(rows, 2, stats::sd))),
  note = function(answer, rows, seconds) sprintf("%.0f calls a second", 1 / seconds)
)

for (gaps in c(TRUE, FALSE)) {
  local({
    gaps <- gaps
    benchmark_case(
      paste("study(), polychoric, 25 items", if (gaps) "with gaps" else "in complete rows"),
      input = function() {
        items <- data.frame(lapply(psych::bfi[1:25], ordered))
        if (gaps) items else stats::na.omit(items)
      },
      ours = function(items) study(items),
      peers = list(peer(
        "lavaan",
        run = function(items) lavaan::lavCor(items, missing = if (gaps) "pairwise" else "listwise"),
        agree = function(ours, theirs, items) {
          if (max(abs(ours$correlation - theirs)) < 1e-3) TRUE else "a correlation differs"
        }
      )),
      target = 80, needs = "psych"
    )
  })
}
