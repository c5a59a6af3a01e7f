# The warnings of the audit on public data that have none of the faults that it looks for.
# Usage, from the package root: Rscript inst/studies/audit-alarms.R
library(ggmcombine)
source("inst/setup.R")
source("inst/studies/joint-designs.R")

alarms_of <- function(code) {
  found <- character()
  note <- function(warning) {
    found <<- c(found, strtrim(gsub("\\s+", " ", sub("\n.*", "", conditionMessage(warning))), 130))
    invokeRestart("muffleWarning")
  }
  withCallingHandlers(suppressMessages(code), ggmcombine_warning = note)
  found
}

# Every table of these packages with at least 20 rows and 3 numeric columns that vary.
numeric_tables <- function(package) {
  names <- sub(" .*", "", data(package = package)$results[, "Item"])
  tables <- lapply(setNames(nm = names), function(name) {
    place <- new.env()
    suppressWarnings(data(list = name, package = package, envir = place))
    table <- place[[name]]
    if (!is.data.frame(table) && !(is.matrix(table) && nrow(table) > ncol(table))) {
      return(NULL)
    }
    varies <- function(x) is.vector(x, "numeric") && isTRUE(sd(x, na.rm = TRUE) > 0)
    table <- Filter(varies, data.frame(table))
    if (nrow(table) >= 20 && ncol(table) >= 3) table
  })
  tables <- Filter(length, tables)
  setNames(tables, sprintf("%s::%s", package, names(tables)))
}

report <- function(title, alarms) {
  cat(sprintf("\n%s: %d of %d with a warning\n", title, sum(lengths(alarms) > 0), length(alarms)))
  cat(sprintf("%-24s %s\n", rep(names(alarms), lengths(alarms)), unlist(alarms)), sep = "")
}

audit_tables <- function(packages) {
  lapply(do.call(c, lapply(packages, numeric_tables)), function(table) alarms_of(study(table)))
}

# The rules were set on the first group.
report("Tables", audit_tables(c("datasets", "MASS", "psych")))
report("Fresh tables", audit_tables(c("boot", "cluster", "lavaan", "lattice", "rpart", "qgraph")))

collections <- c(
  "Becker09", "Becker92", "Becker94", "Boer16", "Cooke16", "Digman97", "Gnambs18",
  "Hunter83", "Mathieu15", "Nohe15A1", "Nohe15A2", "Norton13", "Roorda11", "Scalco17"
)
report("Collections", lapply(setNames(nm = collections), function(name) {
  alarms_of(as_studies(cran_data(name, "metaSEM"), indefinite = "drop"))
}))
