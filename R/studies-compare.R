# Slips that show only when the correlations of several studies are set side by side.

# Each variable is compared through its correlations with those that most studies measured, in about
# this many cells, so that the time is linear in the variables.
compared_cells <- 40000L
fewest_compared <- 16L

# Returns any note.
audit_correlations <- function(studies, variables, measured) {
  count <- min(max(compared_cells %/% length(variables), fewest_compared), length(variables))
  common <- order(-rowSums(measured))[seq_len(count)]
  stored <- Filter(function(x) !is.null(x$correlation), unclass(studies))
  if (length(stored) < 2L) {
    return(invisible())
  }
  parts <- Map(function(x, rows) {
    columns <- match(common, rows, 0L)
    cells <- x$correlation
    cells[rbind(cbind(seq_along(rows), seq_along(rows)), x$unobserved, x$unobserved[, 2:1])] <- NA
    cells <- cells[, columns, drop = FALSE]
    list(rows = rows, columns = which(columns > 0L), cells = cells, n = x$rows)
  }, stored, match_each(lapply(stored, `[[`, "variables"), variables))
  c(
    report_twins(parts, utils::head(common, fewest_compared)),
    report_reversals(reversed_variables(parts, variables, count))
  )
}

# Two reports of one sample differ in size by a few exclusions at most.
twin_size_ratio <- 1.25

report_twins <- function(parts, common) {
  pairs <- all_edges(length(common))
  cells <- vapply(parts, function(part) {
    part$cells[cbind(match(common, part$rows)[pairs[, 1L]], match(pairs[, 2L], part$columns))]
  }, numeric(nrow(pairs)))
  dim(cells) <- c(nrow(pairs), length(parts))
  sizes <- study_field(parts, "n")
  twins <- cpp_twin_studies(cells, sizes, native_runtime())
  same <- abs(log(sizes[twins[, 1L]] / sizes[twins[, 2L]])) <= log(twin_size_ratio)
  twins <- matrix(names(parts)[twins], ncol = 2L)
  if (any(same)) {
    studies <- unique(c(t(twins[same, ])))
    warn_ggm("same_sample", c(
      "Studies {.val {few(studies)}} repeat the same correlations, up to rounding, so a sample seems
       to be entered twice.",
      i = "It would be counted twice. Keep only one report of each sample."
    ), study = studies)
  }
  stats::setNames(sprintf(
    "Studies \"%s\" and \"%s\" differ in size but have the same correlations. One may be a copy.",
    twins[!same, 1L], twins[!same, 2L]
  ), rep("copied", sum(!same)))
}

# The variance between studies that honest differences are allowed.
honest_variance <- 0.01

# The chi-squared that a change of sign must gain on one correlation alone, as a variable's many
# correlations may all say the same. It rises with the number of variables searched.
reversal_gain <- function(searched) 15 + 3 * log(searched)

# The variable, if any, that each study seems to have scored in reverse, named by study.
reversed_variables <- function(parts, variables, count) {
  sums <- sizes <- matrix(0, length(variables), count)
  for (part in parts) {
    seen <- !is.na(part$cells)
    sizes[part$rows, part$columns] <- sizes[part$rows, part$columns] + part$n * seen
    known <- replace(part$cells, !seen, 0)
    sums[part$rows, part$columns] <- sums[part$rows, part$columns] + part$n * known
  }
  least_gain <- reversal_gain(length(variables) * length(parts))
  found <- vapply(parts, function(part) {
    rest <- sizes[part$rows, part$columns, drop = FALSE] - part$n
    others <- (sums[part$rows, part$columns] - part$n * part$cells) / rest
    weights <- 1 / (1 / part$n + 1 / rest + honest_variance)
    each <- -4 * weights * others * part$cells
    if (!any(each > least_gain, na.rm = TRUE)) {
      return(NA_character_)
    }
    clear <- rest > 0.5 & others^2 > 4 / rest + honest_variance
    misfit <- function(sign) rowSums(clear * weights * (part$cells - sign * others)^2, na.rm = TRUE)
    gains <- misfit(1) - 4 * misfit(-1)
    decisive <- rowSums(clear & each > least_gain, na.rm = TRUE) > 0L
    gains[!decisive | rowSums(clear, na.rm = TRUE) < 2L] <- 0
    if (max(gains) > least_gain) variables[part$rows[which.max(gains)]] else NA_character_
  }, "")
  # Two studies each contradict the other.
  if (length(found) == 2L && !anyNA(found)) found <- found[2L]
  found[!is.na(found)]
}

# One study against all others is most likely a slip. A sign that several share may be a finding.
report_reversals <- function(found) {
  if (length(found) == 0L) {
    return(NULL)
  }
  alone <- found[!found %in% found[duplicated(found)]]
  if (length(alone) > 0L) {
    remedy <- sprintf("reverse = list(%s = %s)", deparse(names(alone)[1L]), deparse(alone[[1L]]))
    places <- sprintf("\"%s\" in study \"%s\"", alone, names(alone))
    warn_ggm("reversed", c(
      "{few(places)} {?has/have} correlations opposite in sign to those of the other studies.",
      i = "If it was scored in reverse, use {.fn as_studies} with {.code {remedy}}."
    ), variables = unname(alone), study = names(alone), places = places, remedy = remedy)
  }
  shared <- split(names(found), found)[setdiff(found, alone)]
  stats::setNames(sprintf(
    "\"%s\" has the opposite sign in %d studies (%s). If they scored it in reverse, use `reverse`.",
    names(shared), lengths(shared), vapply(shared, function(x) list_some(clip_studies(x, 24L)), "")
  ), rep("reversed", length(shared)))
}
