# What the R scripts in tools/ share: installing this checkout, and the packages that it needs.

source("inst/setup.R")

# The entries of DESCRIPTION's fields, such as "cli (>= 3.4.0)".
requirements <- function(fields) {
  entries <- read.dcf("DESCRIPTION", fields)
  trimws(unlist(strsplit(entries[!is.na(entries)], ",")))
}

# The library that install.packages() would choose in a console, where it offers a personal one.
use_writable_library <- function() {
  if (file.access(.libPaths()[1], 2) != 0) {
    use_library(strsplit(Sys.getenv("R_LIBS_USER"), .Platform$path.sep)[[1]][1])
  }
}

# Installs what the package needs to build and run, and `also`, or stops.
install_requirements <- function(also = character()) {
  use_writable_library()
  failed <- install_missing(c(requirements(c("Imports", "LinkingTo")), also))
  if (length(failed) > 0) {
    stop("Could not install ", toString(failed), ". The cause is printed above.", call. = FALSE)
  }
}

# Installs the checkout into the first library on the path.
install_checkout <- function() {
  remove_stale_objects()
  use_parallel_make()
  message("Building ggmcombine. The first time, this takes a few minutes.")
  status <- tools::Rcmd(c("INSTALL", "-l", shQuote(.libPaths()[1]), "."))
  if (status != 0) stop("ggmcombine did not build. The cause is printed above.", call. = FALSE)
}

# Leaves any installed ggmcombine as it is.
install_checkout_for_now <- function() {
  use_library(tempfile("library"))
  install_checkout()
}

# R's rules for make don't know which files a unit includes.
remove_stale_objects <- function() {
  in_source <- function(pattern) list.files("src", pattern, recursive = TRUE, full.names = TRUE)
  objects <- in_source("\\.o$")
  unlink(objects[file.mtime(objects) < max(file.mtime(in_source("\\.(h|cpp)$|^Makevars")))])
}
