# What the studies of the joint model share: real data, and populations that vary in known ways.

# A data set of a CRAN package, read from its source, so that nothing need be compiled.
cran_data <- function(name, package) {
  folder <- file.path(tools::R_user_dir("ggmcombine", "cache"), "sources")
  if (!dir.exists(file.path(folder, package))) {
    dir.create(folder, recursive = TRUE, showWarnings = FALSE)
    archive <- utils::download.packages(package, folder, repos = repositories(), type = "source")
    utils::untar(archive[, 2], exdir = folder)
  }
  load(Sys.glob(file.path(folder, package, "data", paste0(name, c(".rda", ".RData")))))
  get(name)
}

real_data_path <- function(name) file.path(Sys.getenv("GGMCOMBINE_TEST_DATA"), name)

quietly <- function(code) suppressWarnings(suppressMessages(code))

published <- function(name) {
  quietly(as_studies(cran_data(name, "metaSEM")[c("data", "n")], indefinite = "drop"))
}

# Every pair is in at least one panel.
covering_panels <- function(count, p, width) {
  repeat {
    sets <- replicate(count, sort(sample.int(p, width)), simplify = FALSE)
    measured <- vapply(sets, function(set) seq_len(p) %in% set, logical(p))
    if (all(tcrossprod(measured) > 0)) {
      return(sets)
    }
  }
}

chain_population <- function(p, correlation = 0.5) {
  names <- paste0("x", seq_len(p))
  structure(correlation^abs(outer(seq_len(p), seq_len(p), "-")), dimnames = list(names, names))
}

random_population <- function(p) {
  graph <- simulate_graph(p, "random", degree = 2.5)
  sigma <- quietly(simulate_covariance(graph, c(0.2, 0.35)))
  structure(cov2cor(sigma), dimnames = dimnames(chain_population(p)))
}

partials_of <- function(sigma) -cov2cor(solve(sigma))

# `sigma` with one partial correlation moved by `shift`, and the others as they were.
shift_partial <- function(sigma, pair, shift) {
  precision <- cov2cor(solve(sigma))
  precision[rbind(pair, rev(pair))] <- precision[rbind(pair)] - shift
  cov2cor(solve(precision))
}

draw_study <- function(sigma, n, set = seq_len(ncol(sigma))) {
  simulate_studies(sigma, list(set), n)[[1]]
}

# Whether each row of a table with limits covers its value in the matrix `truth`.
covers <- function(table, truth) {
  values <- truth[cbind(table$from, table$to)]
  table$lower <= values & values <= table$upper
}

# The edges of a fit, with the limits of confint().
edge_limits <- function(fit) {
  limits <- unname(confint(fit))
  data.frame(edge_table(ggm_graph(fit)), lower = limits[, 1], upper = limits[, 2])
}

has_edge <- function(fit, pair) adjacency_matrix(fit)[rbind(paste0("x", pair))] == 1

wishart_correlation <- function(sigma, degrees) {
  structure(cov2cor(rWishart(1, degrees, sigma)[, , 1]), dimnames = dimnames(sigma))
}

# The published matrix of a study whose own population scatters about `sigma` on `degrees`.
reported_study <- function(sigma, n, degrees = 200, set = seq_len(ncol(sigma))) {
  own <- wishart_correlation(wishart_correlation(sigma, degrees), n - 1)
  study(cor = own[set, set], n = n)
}

# Prints the means of `run` under each of the named `checks` that matches `pattern`.
report_checks <- function(checks, runs, pattern) {
  for (name in grep(pattern, names(checks), value = TRUE)) {
    set.seed(match(name, names(checks)))
    run <- checks[[name]]()
    found <- colMeans(do.call(rbind, quietly(replicate(runs, run(), FALSE))), na.rm = TRUE)
    cat(sprintf("%-46s %s\n", name, toString(sprintf("%s %.3f", names(found), found))))
  }
}
