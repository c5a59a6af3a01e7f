real_long_table <- function(name, ...) {
  suppressMessages(as_studies(read.csv(real_data_path(paste0(name, ".csv"))), ...))
}

complete_graph <- function(studies) {
  ggm_graph(list(studies_variables(studies)))
}

# Chain data through overlapping windows, each study in its own units.
chain_studies <- function(sets = list(a = 1:4, b = 3:6, c = c(1, 2, 3, 5)), n = 150, ...) {
  simulate_studies(chain_covariance(max(unlist(sets))), sets, n, scale = "study", ...)
}

edge_names <- function(x) {
  table <- edge_table(x)
  sort(paste(pmin(table$from, table$to), pmax(table$from, table$to)))
}

# Minus twice the joint log-likelihood, straight from its definition.
plain_joint_deviance <- function(sigma, frames, scales) {
  sum(mapply(function(frame, scale) {
    model <- sigma[names(frame), names(frame)] * tcrossprod(scale)
    scatter <- cov.wt(frame, method = "ML")$cov
    nrow(frame) * (ncol(frame) * log(2 * pi) + log(det(model)) + sum(scatter * solve(model)))
  }, frames, scales))
}

# Multi-group lavaan with one latent variable for each measured one: the loadings are the studies'
# scales, and the latent correlations are shared.
lavaan_pooled <- function(studies, ...) {
  variables <- studies_variables(studies)
  blocks <- vapply(seq_along(studies), function(k) {
    own <- studies[[k]]$variables[order(match(studies[[k]]$variables, variables))]
    pairs <- combn(own, 2)
    paste(c(
      paste("group:", k), sprintf("f%1$s =~ NA*%1$s\n%1$s ~~ 0*%1$s\nf%1$s ~~ 1*f%1$s", own),
      sprintf("f%1$s ~~ %1$s_%2$s*f%2$s", pairs[1, ], pairs[2, ])
    ), collapse = "\n")
  }, "")
  matrices <- lapply(unname(studies), function(x) {
    structure(x$correlation, dimnames = list(x$variables, x$variables))
  })
  lavaan::lavaan(
    paste(blocks, collapse = "\n"),
    sample.cov = matrices, sample.nobs = vapply(studies, `[[`, 0, "n", USE.NAMES = FALSE), ...
  )
}

# Chain data in which the partial correlation of `pair` varies between studies with deviation `sd`.
varying_studies <- function(count, n, pair, sd) {
  lapply(sd * qnorm(ppoints(count)), function(shift) {
    precision <- cov2cor(solve(chain_covariance(5, 0.3)))
    precision[rbind(pair, rev(pair))] <- precision[rbind(pair)] - shift
    normal_rows(n, solve(precision))
  })
}

cooke_fit <- function(...) {
  quietly(combine_studies(cooke16, indefinite = "drop", ...))
}

# Published matrices of a chain whose edge x2 -- x3 moves by `shifts`, one for each study.
shifted_studies <- function(shifts, n = 300, p = 4) {
  studies <- Map(function(shift, size) {
    precision <- cov2cor(solve(chain_covariance(p, 0.35)))
    precision[2, 3] <- precision[3, 2] <- precision[2, 3] - shift
    study(cor = cor(normal_rows(size, solve(precision))), n = size)
  }, shifts, n)
  quietly(as_studies(studies))
}

chain_fit <- function(studies, ...) {
  fit_graph(studies, chain_graph_on(studies_variables(studies)), ...)
}
