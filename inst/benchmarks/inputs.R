# Inputs that several files of cases share.

# A matrix of `n` rows from a new random model on `p` variables; `...` goes to simulate_graph().
simulated_rows <- function(n, p, shape = "random", ...) {
  sigma <- suppressMessages(simulate_covariance(simulate_graph(p, shape, ...)))
  as.matrix(simulate_studies(sigma, list(seq_len(p)), n)[[1]])
}

# Daily log returns of `p` stocks drawn from 452. The case needs "huge".
stock_returns <- function(p = 452) {
  stocks <- package_data("stockdata", "huge")
  returns <- diff(log(stocks$data))
  colnames(returns) <- stocks$info[, 1]
  returns[, sort(sample.int(ncol(returns), p))]
}

# The complete rows of the first `p` of 25 personality items. The case needs "psychTools".
bfi_items <- function(p = 25) {
  as.matrix(stats::na.omit(psychTools::bfi[seq_len(p)]))
}

package_data <- function(name, package) {
  get(utils::data(list = name, package = package, envir = environment()))
}

real_data_path <- function(...) {
  path <- file.path(Sys.getenv("GGMCOMBINE_TEST_DATA"), ...)
  if (!all(file.exists(path))) skip_case("GGMCOMBINE_TEST_DATA does not hold the real data")
  path
}
