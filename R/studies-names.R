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
  new_studies(Map(rename_one, studies, names(studies)), attr(studies, "left_out"))
}

rename_variables <- function(x, renaming) {
  x$variables <- variable_names(apply_renaming(x$variables, renaming), length(x$variables))
  if (!is.null(x$data)) colnames(x$data) <- x$variables
  x
}

# What is left of a name without case and spacing. Readers turn spaces into dots or underscores,
# but between digits those tell items apart.
spelling_key <- function(names) {
  spacing <- "[\\h\\v]|(?<![0-9])[._]|[._](?![0-9])"
  tolower(gsub(spacing, "", encode_text(names), perl = TRUE))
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

# Two spellings are two variables only if some study has both.
check_spellings <- function(variables, measured, labels) {
  keys <- spelling_key(variables)
  for (key in unique(keys[duplicated(keys)])) {
    alike <- which(keys == key)
    if (any(colSums(measured[alike, , drop = FALSE]) == length(alike))) next
    owners <- labels[max.col(measured[alike, , drop = FALSE], "first")]
    abort_spellings(variables[alike], sprintf("study \"%s\"", owners), study = owners)
  }
}

abort_spellings <- function(spellings, places, ...) {
  abort_ggm("names", c(
    "Names differ only in case or spacing: {paste(dQuote(spellings, FALSE), 'in', places)}.",
    i = "If they are one variable, use {.fn as_studies} with
         {.code rename = c(\"{spellings[1]}\" = \"{spellings[2]}\")}. If not, rename one."
  ), variables = spellings, ...)
}
