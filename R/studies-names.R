# Matching variables between studies.

# From `new = old`, the new names named by the old.
read_renaming <- function(rename) {
  if (is.null(rename)) {
    return(NULL)
  }
  old <- unlist(rename, use.names = FALSE)
  if (!is.character(old) || !rlang::is_named(rename) || anyNA(old) || anyDuplicated(old)) {
    abort_argument(rename, "rename", "a vector or list of `new = \"old\"`, with each old name once")
  }
  stats::setNames(rep(names(rename), lengths(rename)), old)
}

apply_renaming <- function(variables, renaming) {
  found <- match(variables, names(renaming))
  variables[!is.na(found)] <- renaming[found[!is.na(found)]]
  variables
}

# `done` holds the old names that were replaced before the studies were made.
rename_studies <- function(studies, renaming, done) {
  if (!is.null(done)) {
    match_variables(setdiff(names(renaming), done), studies_variables(studies), "rename")
    return(studies)
  }
  match_variables(names(renaming), studies_variables(studies), "rename")
  rename_one <- function(x, name) in_study(name, rename_variables(x, renaming))
  attr(studies, "variables") <- unique(apply_renaming(studies_variables(studies), renaming))
  map_studies(studies, rename_one)
}

rename_variables <- function(x, renaming) {
  x$variables <- variable_names(apply_renaming(x$variables, renaming), length(x$variables))
  if (!is.null(x$data)) colnames(x$data) <- x$variables
  x
}

# An accent may be saved as one character or as two. The first form of a name stands for all.
unicode_renaming <- function(variables) {
  forms <- utf8::utf8_normalize(encode_text(variables))
  later <- duplicated(forms) & !duplicated(variables) & !is.na(variables)
  if (any(later)) stats::setNames(variables[match(forms[later], forms)], variables[later])
}

# What is left of a name without case and spacing. Readers turn spaces into dots or underscores,
# but between digits those tell items apart.
spelling_key <- function(names) {
  spacing <- "[\\h\\v]|(?<![0-9])[._]|[._](?![0-9])"
  tolower(gsub(spacing, "", encode_text(names), perl = TRUE))
}

# What is left of a name without case and punctuation, in one Unicode form.
loose_key <- function(names) {
  text <- tolower(utf8::utf8_normalize(encode_text(names), map_compat = TRUE))
  text <- gsub("[^\\p{L}\\p{N}\\p{M}]+", ".", text, perl = TRUE)
  gsub("(?<![0-9])[.]|[.](?![0-9])", "", text, perl = TRUE)
}

# Valid UTF-8, with any byte of an undeclared encoding spelt out.
encode_text <- function(text) {
  iconv(enc2utf8(text), "UTF-8", "UTF-8", sub = "byte")
}

check_named <- function(studies) {
  unnamed <- names(studies)[!vapply(studies, `[[`, NA, "named")]
  if (length(unnamed) > 0) {
    abort_ggm("names", c(
      "The variables of stud{?y/ies} {.val {few(unnamed)}} have no names.",
      i = "Studies are matched by variable name, never by position. Set the column names."
    ), study = unnamed)
  }
}

check_spellings <- function(variables, measured, labels) {
  together <- function(alike) any(colSums(measured[alike, , drop = FALSE]) == length(alike))
  owners <- function(alike) labels[max.col(measured[alike, , drop = FALSE], "first")]
  places <- function(alike) sprintf("study \"%s\"", owners(alike))
  check_variants(variables, together, places, owners)
}

# Two spellings are two variables only if they occur `together`. Punctuation can matter, as in CD4+
# and CD4-, so it is no error.
check_variants <- function(variables, together, places, owners = function(alike) NULL) {
  keys <- loose_key(variables)
  if (!anyDuplicated(keys)) {
    return(invisible())
  }
  doubtful <- function(keys) {
    sets <- lapply(unique(keys[duplicated(keys)]), function(key) which(keys == key))
    Find(Negate(together), sets)
  }
  alike <- doubtful(spelling_key(variables))
  signal <- if (is.null(alike)) warn_ggm else abort_ggm
  difference <- if (is.null(alike)) "punctuation" else "case or spacing"
  alike <- alike %||% doubtful(keys)
  if (!is.null(alike)) {
    spellings <- variables[alike]
    signal("names", c(
      "Names differ only in {difference}: {paste(dQuote(spellings, FALSE), 'in', places(alike))}.",
      i = "If they are one variable, use {.fn as_studies} with
           {.code rename = c(\"{spellings[1]}\" = \"{spellings[2]}\")}. If not, rename one."
    ), variables = spellings, study = owners(alike), difference = difference)
  }
}

# The names that readers give to columns with no header.
warn_made_up_names <- function(studies) {
  made_up <- vapply(studies, function(x) {
    prefix <- sub("1$", "", x$variables[1L], useBytes = TRUE)
    prefix %in% c("V", "X", "...") && identical(x$variables, paste0(prefix, seq_along(x$variables)))
  }, NA)
  if (sum(made_up) > 1L) {
    warn_ggm("made_up_names", c(
      "Studies {.val {few(names(studies)[made_up])}} have only made-up names, such as
       {.val {studies[[which(made_up)[1L]]]$variables[1L]}}, so their columns match by position
       alone.",
      i = "Name the variables, or read the files with their headers."
    ), study = names(studies)[made_up])
  }
}
