# From listed pairs, as long_pairs() describes them, to a matrix for each study.

# `groups` holds the rows of each study.
pair_sources <- function(pairs, groups, renaming, duplicates) {
  listed <- unique(c(t(pairs$ends)))
  renamed <- intersect(names(renaming), listed)
  names <- apply_renaming(listed, renaming)
  names <- apply_renaming(names, unicode_renaming(names))
  variables <- unique(names[!is.na(names)])
  ends <- matrix(match(names, variables)[match(pairs$ends, listed)], ncol = 2L)
  check_pair_spellings(variables, ends, pairs$rows)
  # A variable with itself is a diagonal of ones, or of reliabilities.
  filled <- which(!is.na(pairs$r) & (ends[, 1L] != ends[, 2L] | abs(pairs$r) > 1))
  check_pair_range(pairs, filled)
  owners <- rep.int(seq_along(groups), lengths(groups))[match(pairs$rows[filled], unlist(groups))]
  members <- split(filled, factor(owners, seq_along(groups)))
  studies <- lapply(seq_along(groups), function(k) {
    own <- members[[k]]
    read <- function() {
      pair_matrices(ends[own, , drop = FALSE], pairs$r[own], pairs$n[own], variables, duplicates)
    }
    if (is.null(names(groups))) read() else in_study(names(groups)[k], read())
  })
  names(studies) <- names(groups)
  averaged <- sum(vapply(studies, `[[`, 0L, "averaged"))
  list(
    inputs = lapply(studies, `[[`, "r"), n = lapply(studies, `[[`, "n"), renamed = renamed,
    variables = variables, notes = c(averaged = if (averaged > 0L) {
      sprintf("Averaged the values of %s that a study repeats.", count_of(averaged, "pair"))
    })
  )
}

check_pair_range <- function(pairs, filled) {
  wrong <- filled[abs(pairs$r[filled]) > 1][1L]
  if (!is.na(wrong)) {
    pair <- pairs$ends[wrong, ]
    abort_ggm("beyond_one", c(
      "Row {pairs$rows[wrong]} gives {.val {pair}} a correlation of {pairs$r[wrong]}, beyond -1
       to 1.",
      i = "Correct it, or leave it blank if it is a code for a missing value."
    ), variables = pair, correlation = pairs$r[wrong])
  }
}

check_pair_spellings <- function(variables, ends, rows) {
  check_variants(
    variables,
    function(alike) any(ends[, 1L] != ends[, 2L] & ends[, 1L] %in% alike & ends[, 2L] %in% alike),
    function(alike) paste("row", rows[(match(alike, t(ends)) + 1L) %/% 2L])
  )
}

# One study's correlations `r` and sizes `n`, from the positions of its pairs among all `variables`.
# A pair with no size gets the smallest that the study gives.
pair_matrices <- function(ends, r, n, variables, duplicates) {
  own <- which(tabulate(ends, length(variables)) > 0)
  from <- match(ends[, 1L], own)
  to <- match(ends[, 2L], own)
  cells <- pmax.int(from, to) + (pmin.int(from, to) - 1) * length(own)
  given <- n[!is.na(n)]
  one_size <- all(given == given[1L])
  if (!one_size) n[is.na(n)] <- min(given)
  first <- match(cells, cells)
  clashes <- which(abs(r[first] - r) > 1e-6 | (if (one_size) FALSE else n[first] != n))
  if (length(clashes) > 0L && duplicates != "average") {
    clash <- c(first[clashes[1L]], clashes[1L])
    values <- if (abs(diff(r[clash])) > 1e-6) r[clash] else paste("n =", n[clash])
    abort_duplicate_pair(variables[ends[clash[1L], ]], values, duplicates)
  }
  as_matrix <- function(values) {
    result <- matrix(NA_real_, length(own), length(own), dimnames = list(NULL, variables[own]))
    replace(result, cells, if (length(clashes) > 0L) stats::ave(values, first) else values)
  }
  list(
    r = as_matrix(r), n = if (one_size) given[1L] else as_matrix(n),
    averaged = length(unique(first[clashes]))
  )
}

abort_duplicate_pair <- function(pair, values, duplicates) {
  abort_ggm("duplicate_pair", c(
    "The pair {.val {pair}} has two values, {values}.",
    i = if (duplicates == "one_study") {
      "For a table of several studies, or to average the values, use {.fn as_studies}."
    } else {
      'If they measure the same in one sample, use {.code duplicates = "average"}. If they come from
       separate samples, name the columns that tell those apart in {.arg by}.'
    }
  ), variables = pair)
}
