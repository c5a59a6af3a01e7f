# From a formula and what describes the studies to a design matrix.

# A test needs this many more clusters than the design has columns.
fewest_residual_clusters <- 2L

# design:   for the studies `kept`, which have every moderator.
# values:   their moderators, as they were given.
# terms, levels: what moderator_rows() needs for other values.
moderator_design <- function(formula, studies, data) {
  if (!inherits(formula, "formula") || length(formula) != 2L || length(all.vars(formula)) == 0L) {
    abort_argument(formula, "formula", "a one-sided formula, such as `~ year + clinical`")
  }
  available <- study_moderators(studies, data)
  if ("." %in% all.vars(formula)) {
    abort_ggm("argument", c(
      "{.arg formula} must name each moderator, and has {.code .}.",
      i = "The studies have {.val {few(names(available))}}."
    ))
  }
  values <- lapply(available[match_moderators(all.vars(formula), available)], merge_spellings)
  values <- list2DF(values)
  kept <- which(stats::complete.cases(values))
  inform_no_moderator(names(studies), kept)
  values <- values[kept, , drop = FALSE]
  check_enough_studies(studies[kept], 2L)
  check_varying(values)
  terms <- stats::terms(formula)
  attr(terms, "intercept") <- 1L
  frame <- stats::model.frame(terms, values, na.action = stats::na.pass, drop.unused.levels = TRUE)
  check_varying(frame)
  check_no_stray_text(frame)
  coding <- list(terms = stats::terms(frame), levels = stats::.getXlevels(terms, frame))
  design <- moderator_rows(coding, values)
  check_enough_studies(studies[kept], ncol(design))
  check_not_collinear(design)
  # The formula's environment could hold anything, and would be saved with the result.
  environment(coding$terms) <- topenv(environment(formula))
  c(coding, list(design = design, kept = kept, values = values))
}

# Each level of a factor is compared with the first, whatever `options(contrasts)` says.
moderator_rows <- function(coding, values) {
  frame <- stats::model.frame(
    coding$terms, values, na.action = stats::na.pass, xlev = coding$levels
  )
  treatments <- lapply(Filter(function(x) is.factor(x) || is.logical(x), frame), function(x) {
    "contr.treatment"
  })
  design <- stats::model.matrix(coding$terms, frame, if (length(treatments) > 0L) treatments)
  colnames(design) <- without_backquotes(colnames(design), names(values))
  infinite <- colnames(design)[colSums(!is.finite(design)) > 0]
  if (length(infinite) > 0L) abort_infinite(infinite)
  design
}

without_backquotes <- function(labels, names) {
  for (name in names) {
    quoted <- gregexpr(deparse(as.name(name), backtick = TRUE), labels, fixed = TRUE)
    regmatches(labels, quoted) <- name
  }
  labels
}

# A list with a vector for each thing that describes the studies. Those in `data` come first.
study_moderators <- function(studies, data) {
  given <- if (!is.null(data)) described_by_table(names(studies), data)
  own <- as.list(studies_characteristics(studies))
  all <- c(given, own, list(n = unname(vapply(studies, study_individuals, 0))))
  all[!duplicated(names(all))]
}

# Rows are matched by any column that names the studies, or else taken in order.
described_by_table <- function(studies, data) {
  check_class(data, "data.frame", "a data frame with a row for each study")
  keys <- lapply(c(list(rownames(data)), Filter(is.atomic, unname(as.list(data)))), tidy_labels)
  if (.row_names_info(data) < 0L) keys <- keys[-1L]
  keys <- c(lapply(keys, function(key) make.unique(paste(key), sep = "_")), keys)
  named <- vapply(keys, function(key) sum(studies %in% key), 0L)
  groups <- if (any(named == length(studies))) {
    split(seq_len(nrow(data)), factor(keys[[which.max(named)]], studies))
  } else if (nrow(data) == length(studies) && all(named == 0L)) {
    as.list(seq_along(studies))
  } else {
    unnamed <- setdiff(studies, unlist(keys[which.max(named)]))
    abort_ggm("argument", c(
      "Can't match the {nrow(data)} row{?s} of {.arg data} to the {length(studies)} studies: none is
       named {.val {few(unnamed)}}.",
      i = "Give {.arg data} a column with the studies' names, as in {.code names(fit$studies)}."
    ), study = unnamed)
  }
  lapply(table_characteristics(as.list(data), unname(groups)), unname)
}

match_moderators <- function(names, available) {
  unknown <- setdiff(names, names(available))
  if (length(unknown) > 0L) {
    abort_ggm("unknown_moderator", c(
      "The studies have no values of {.val {few(unknown)}}. They have
       {.val {few(names(available))}}.",
      i = "Give others in {.arg data}, a data frame with a row for each study."
    ), variables = unknown)
  }
  match(names, names(available))
}

# Labels that differ only in case or spacing are one level, spelt as it first is.
merge_spellings <- function(values) {
  if (!is.character(values)) {
    return(if (is.factor(values)) droplevels(values) else values)
  }
  keys <- label_keys(values)
  merged <- values[match(keys, keys)]
  changed <- which(merged != values & !duplicated(values))
  inform_notes(stats::setNames(
    sprintf("Took \"%s\" to be \"%s\".", values[changed], merged[changed]),
    rep("merged_labels", length(changed))
  ))
  merged
}

inform_no_moderator <- function(studies, kept) {
  if (length(kept) < length(studies)) {
    left_out <- studies[!seq_along(studies) %in% kept]
    inform_ggm(
      "left_out", "Left out {length(left_out)} stud{?y/ies} with a missing moderator:
      {.val {few(left_out)}}.",
      study = left_out
    )
  }
}

check_enough_studies <- function(studies, columns) {
  count <- length(study_clusters(studies))
  needed <- columns + fewest_residual_clusters
  if (count < needed) {
    unit <- if (count < length(studies)) "clusters of studies" else "studies"
    abort_ggm("too_few_studies", c(
      "Too few {unit}: {columns - 1} slope{?s} need{?s/} at least {needed}, and there
       {cli::qty(count)}{?is/are} {count}.",
      i = "Use fewer moderators or fewer levels. For a few samples, use {.fn compare_networks}."
    ), needed = needed, unit = unit)
  }
}

check_varying <- function(values) {
  constant <- names(values)[vapply(values, function(x) NROW(unique(x)) == 1L, NA)]
  if (length(constant) > 0L) {
    abort_ggm("constant", c(
      "The moderator{?s} {.val {few(constant)}} {?is/are} constant among the studies used.",
      i = "Leave {cli::qty(constant)}{?it/them} out of the formula."
    ), variables = constant)
  }
}

# A year with one "in press" would otherwise become a factor.
check_no_stray_text <- function(frame) {
  for (name in names(Filter(is.character, frame))) {
    text <- unique(frame[[name]])
    if (mean(reads_as_number(text)) <= 0.5) next
    abort_ggm("not_numeric", c(
      "The moderator {.val {name}} has numbers, and also
       {.val {few(text[!reads_as_number(text)])}}.",
      i = "Make those numbers or NA. If it is a grouping, wrap it in {.fn factor}."
    ), variables = name)
  }
}

check_not_collinear <- function(design) {
  decomposition <- qr(design)
  redundant <- colnames(design)[decomposition$pivot[-seq_len(decomposition$rank)]]
  if (length(redundant) > 0L) {
    abort_ggm("collinear", c(
      "The moderators are collinear: {.val {few(redundant)}} follow{?s/} from the others.",
      i = "Leave one of them out of the formula."
    ), variables = redundant)
  }
}
