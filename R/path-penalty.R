# The weights of a penalised fit, on the correlation scale: an entry's penalty is lambda times its
# weight. Forced edges have weight 0 and forbidden ones are left out. Otherwise each of `pairs` has
# its own weight, and any other pair has scale[i] * scale[j] * common, times matrix[i, j] if given.
new_penalty <- function(constraints, size, scale = rep.int(1, size), common = 1, matrix = NULL,
                        diagonal = numeric(size), pairs = no_edges, weights = numeric()) {
  list(
    scale = scale, common = common, matrix = matrix, diagonal = diagonal, pairs = pairs,
    weights = weights, force = constraints$force, forbid = constraints$forbid
  )
}

check_lambda <- function(lambda) {
  if (!is.numeric(lambda) || length(lambda) == 0L || !all(is.finite(lambda) & lambda >= 0) ||
        is.matrix(lambda)) {
    abort_argument(lambda, "lambda", "NULL or a vector of finite numbers that are not negative")
  }
}

# The user's matrix of penalties as doubles, in the order of `variables`.
penalty_matrix <- function(lambda, variables) {
  lambda <- as.matrix(lambda)
  size <- length(variables)
  if (!is.numeric(lambda) || any(dim(lambda) != size) || anyNA(lambda) || any(lambda < 0)) {
    abort_ggm("argument", c(
      "A matrix {.arg lambda} must have {size} rows and columns of numbers, none negative or NA.",
      i = "Give one row and one column for each variable."
    ))
  }
  rows <- penalty_positions(rownames(lambda) %||% colnames(lambda), variables)
  columns <- penalty_positions(colnames(lambda) %||% rownames(lambda), variables)
  lambda <- unname(lambda[rows, columns, drop = FALSE])
  if (!isSymmetric(lambda, tol = 1e-8)) {
    abort_ggm("argument", c(
      "A matrix {.arg lambda} must be symmetric.",
      i = "Give each pair the same penalty in both triangles."
    ))
  }
  (lambda + t(lambda)) / 2
}

penalty_positions <- function(names, variables) {
  if (is.null(names)) {
    return(seq_along(variables))
  }
  if (anyDuplicated(names)) {
    abort_ggm("argument", "{.arg lambda} names {.val {names[anyDuplicated(names)]}} twice.")
  }
  order(match_variables(names, variables, "lambda"))
}

# The pairs that a fit may join.
joinable_edges <- function(penalty) {
  size <- length(penalty$scale)
  edges <- if (is.finite(penalty$common)) all_edges(size) else penalty$pairs
  setdiff_edges(union_edges(edges, penalty$force, size), penalty$forbid, size)
}
