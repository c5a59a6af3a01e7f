# Slips that show only when the correlations of several studies are set side by side.

# Each variable is compared through its correlations with those that most studies measured, in about
# this many cells, so that the time is linear in the variables.
compared_cells <- 40000L
fewest_compared <- 16L

audit_correlations <- function(studies, variables, measured) {
  count <- min(max(compared_cells %/% length(variables), fewest_compared), length(variables))
  common <- order(-rowSums(measured))[seq_len(count)]
  stored <- Filter(function(x) !is.null(x$correlation), unclass(studies))
  if (length(stored) < 2L) {
    return(invisible())
  }
  parts <- Map(function(x, rows) {
    columns <- match(common, rows, 0L)
    cells <- `diag<-`(x$correlation, NA)
    cells[rbind(x$unobserved, x$unobserved[, 2:1])] <- NA
    list(rows = rows, columns = which(columns > 0L), cells = cells[, columns, drop = FALSE], n = x$rows)
  }, stored, match_each(lapply(stored, `[[`, "variables"), variables))
  warn_twins(parts, utils::head(common, fewest_compared))
  warn_reversed(parts, variables, count)
}

warn_twins <- function(parts, common) {
  pairs <- all_edges(length(common))
  cells <- vapply(parts, function(part) {
    part$cells[cbind(match(common, part$rows)[pairs[, 1L]], match(pairs[, 2L], part$columns))]
  }, numeric(nrow(pairs)))
  dim(cells) <- c(nrow(pairs), length(parts))
  twins <- names(parts)[cpp_twin_studies(cells, study_field(parts, "n"), native_runtime())]
  if (length(twins) > 0L) {
    warn_ggm("same_sample", c(
      "Studies {.val {twins}} have the same correlations, up to rounding, so they seem to be one sample.",
      i = "It would be counted twice. Keep only one of them."
    ), study = twins)
  }
}

# The variance between studies that honest differences are allowed, and the least chi-squared that a
# change of sign must gain.
honest_variance <- 0.01
reversal_gain <- 30

warn_reversed <- function(parts, variables, count) {
  sums <- sizes <- matrix(0, length(variables), count)
  for (part in parts) {
    seen <- !is.na(part$cells)
    sizes[part$rows, part$columns] <- sizes[part$rows, part$columns] + part$n * seen
    sums[part$rows, part$columns] <- sums[part$rows, part$columns] + part$n * replace(part$cells, !seen, 0)
  }
  found <- vapply(parts, function(part) {
    rest <- sizes[part$rows, part$columns, drop = FALSE] - part$n
    others <- (sums[part$rows, part$columns] - part$n * part$cells) / rest
    weights <- 1 / (1 / part$n + 1 / rest + honest_variance)
    clear <- rest > 0.5 & others^2 > 4 / rest + honest_variance
    misfit <- function(sign) rowSums(clear * weights * (part$cells - sign * others)^2, na.rm = TRUE)
    gains <- (misfit(1) - 4 * misfit(-1)) * (rowSums(clear, na.rm = TRUE) > 1L)
    if (max(gains) > reversal_gain) variables[part$rows[which.max(gains)]] else NA_character_
  }, "")
  # Two studies each contradict the other.
  if (length(found) == 2L && !anyNA(found)) found <- found[2L]
  found <- found[!is.na(found)]
  if (length(found) > 0L) {
    remedy <- sprintf("reverse = list(%s = %s)", deparse(names(found)[1L]), deparse(found[[1L]]))
    warn_ggm("reversed", c(
      "{few(sprintf('\"%s\" in study \"%s\"', found, names(found)))} {?has/have} correlations opposite
       in sign to those of the other studies.",
      i = "If it was scored in reverse, use {.fn as_studies} with {.code {remedy}}."
    ), variables = unname(found), study = names(found))
  }
}
