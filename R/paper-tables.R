#' The tables of Massa and Chiogna, published and rerun
#'
#' Gives the paper's counts as proportions, and reruns their experiments with
#' [simulate_combination()].
#'
#' The methods are the paper's. `stepwise` is the coherent, unrestricted backward search by tests at
#' 5%. `bic` is the exhaustive search. `glasso` is unstandardised and penalises the diagonal, with
#' 0.13 on all variables and 0.04 on the sets in Table 1, and 1 in Table 2.
#'
#' The exact BIC optimum finds the truth more often than Table 2 prints. Table 5 can't be rerun,
#' because its covariance is lost: see [paper_scenario()].
#'
#' @param tables Whole numbers from 1 to 5.
#' @param runs A whole number: the runs for each row. With 0, nothing is rerun.
#' @param ... Must be empty.
#' @return A data frame with a row for each cell: its `table`, `scenario`, `method` and sample sizes
#'   (`n`, and `n_a` and `n_b` in an unbalanced design), which `count` it is, and the `published`
#'   proportion of `published_runs`. After a rerun it also has `ours`, its standard error `se`, and
#'   the number of runs that `failed`; these are `NA` for Table 5.
#' @inherit simulate_combination references
#' @family simulation
#' @examples
#' set.seed(1)
#' paper_tables(2, runs = 100)
#' @export
paper_tables <- function(tables = 1:5, runs = 0, ...) {
  check_no_dots(...)
  if (!is.numeric(tables) || length(tables) == 0 || !all(tables %in% 1:5)) {
    abort_argument(tables, "tables", "numbers from 1 to 5")
  }
  check_count(runs, min = 0)
  rows <- utils::read.csv(system.file("extdata", "paper-tables.csv", package = "ggmcombine"))
  rows <- rows[rows$table %in% tables, ]
  cells <- lapply(split(rows, seq_len(nrow(rows))), function(row) {
    published <- published_cells(row)
    if (runs == 0) published else cbind(published, rerun_cells(row, runs))
  })
  do.call(rbind, c(cells, make.row.names = FALSE))
}

published_cells <- function(row) {
  counts <- c("whole", "a", "b", "combined")
  data.frame(
    row[c("table", "scenario", "method", "n", "n_a", "n_b")],
    count = counts, published = unlist(row[counts]) / row$runs, published_runs = row$runs,
    row.names = NULL
  )
}

rerun_cells <- function(row, runs) {
  if (row$table == 5) {
    return(list(ours = NA_real_, se = NA_real_, failed = NA_integer_))
  }
  scenario <- paper_scenario(row$scenario)
  n <- if (is.na(row$n_a)) row$n else c(row$n_a, row$n_b)
  result <- do.call(simulate_combination, c(
    list(scenario$sigma, scenario$sets, n, runs = runs), paper_method(row$method, row$table)
  ))
  list(
    ours = unname(result$counts) / runs, se = unname(result$errors) / runs,
    failed = count_problems(result$problems, "error")
  )
}

paper_method <- function(method, table) {
  glasso_args <- function(lambda) {
    list(lambda = lambda, standardize = FALSE, penalize_diagonal = TRUE)
  }
  switch(method,
    stepwise = list(select = select_stepwise, select_args = list(coherent = TRUE)),
    bic = list(select = select_exhaustive, select_args = list(criterion = "bic")),
    glasso = list(
      select = select_glasso, select_args = glasso_args(if (table == 1) 0.04 else 1),
      whole_args = glasso_args(if (table == 1) 0.13 else 1)
    )
  )
}
