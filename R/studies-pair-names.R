# The two variables in the name of a pair, such as "r_sleep_work_load". A variable's own name may
# hold the separator, so each name is split where its halves recur most among the other names.

# lavaan's and Mplus's spellings, also as read.csv() leaves them.
explicit_separator <- "(?i)\\s*(~~|<->|--)\\s*|[ ._]+(with|and|vs)[ ._]+| +[x\u00d7] +"
any_separator <- "[-_.~,:;/&|*\u00d7\u2013\u2014 ]+"
correlation_prefix <- "(?i)^(r|cor|corr|rho)([ _.:-]*\\(|[ _.:-]+)"

# A column such as "alpha_sleep" or "prop_female" describes a study.
statistic_words <- c(
  "alpha", "rel", "reliability", "omega", "rxx", "mean", "sd", "se", "var", "vi", "prop",
  "proportion", "pct", "perc", "percent", "percentage", "share", "ratio", "rate"
)

# Every way to split each name, as a data frame of its `owner` and the two ends.
name_splits <- function(names) {
  separators <- gregexpr(any_separator, names, perl = TRUE)
  explicit <- grepl(explicit_separator, names, perl = TRUE)
  separators[explicit] <- gregexpr(explicit_separator, names[explicit], perl = TRUE)
  owner <- rep(seq_along(names), lengths(separators))
  start <- as.integer(unlist(separators))
  width <- as.integer(unlist(lapply(separators, attr, "match.length")))
  from <- substring(names[owner], 1L, start - 1L)
  to <- substring(names[owner], start + width)
  list2DF(list(owner = owner, from = from, to = to))[nzchar(from) & nzchar(to) & from != to, ]
}

# A matrix of two columns, with NA for a name that has no split. Its attribute `tied` marks the
# names that have two splits as good as each other.
best_splits <- function(names) {
  best <- name_splits(names)
  # The names that the first round settles decide the ties in the second.
  for (round in 1:2) {
    halves <- match(c(best$from, best$to), c(best$from, best$to))
    counts <- matrix(tabulate(halves)[halves], ncol = 2L)
    score <- pmin(counts[, 1L], counts[, 2L]) * (2 * length(names) + 1) + rowSums(counts)
    best <- best[score == stats::ave(score, best$owner, FUN = max), ]
  }
  first <- match(seq_along(names), best$owner)
  tied <- tabulate(best$owner, length(names)) > 1L
  structure(cbind(best$from[first], best$to[first]), tied = tied)
}

# As best_splits(), without an affix that marks the names as correlations. The attribute `marked`
# says which names declare themselves pairs.
pair_ends <- function(names) {
  bare <- sub("[).]$", "", sub(correlation_prefix, "", names, perl = TRUE))
  prefixed <- grepl(correlation_prefix, names, perl = TRUE) &
    seq_along(bare) %in% name_splits(bare)$owner
  names[prefixed] <- bare[prefixed]
  ends <- best_splits(names)
  count_names <- function(ends) length(unique(c(ends)))
  for (affix in c("^([[:alpha:]]+)[ _.:-]+", "[ _.:-]+([[:alpha:]]+)$")) {
    words <- replace(vapply(regmatches(names, regexec(affix, names)), `[`, "", 2L), prefixed, NA)
    word <- names(which.max(table(words)))
    own <- words %in% word
    if (sum(own) <= sum(!is.na(ends[, 1L])) / 2) next
    rest <- sub(affix, "", names)
    shorter <- best_splits(ifelse(own, rest, names))
    if (anyNA(shorter[own, ]) || count_names(shorter[own, ]) >= count_names(ends[own, ])) next
    return(structure(shorter, marked = own, affix = word))
  }
  structure(ends, marked = prefixed | grepl(explicit_separator, names, perl = TRUE))
}

check_untied <- function(ends, names, used) {
  tied <- which(attr(ends, "tied") & used)[1L]
  if (!is.na(tied)) {
    abort_ggm("names", c(
      "Can't tell which two variables {.val {names[tied]}} names.",
      i = "Join them by {.code ~~} or by the word with, as in {.val work_load with sleep}."
    ), variables = names[tied])
  }
}

# For a long table's column of pairs.
listed_pair_ends <- function(labels) {
  distinct <- unique(labels[!is.na(labels)])
  ends <- pair_ends(distinct)
  check_untied(ends, distinct, TRUE)
  ends[match(labels, distinct), , drop = FALSE]
}
