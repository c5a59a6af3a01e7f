# Installs packages for the scripts in tools/ and inst/. It uses base R alone, and loads no package,
# because a loaded package can't be replaced by a newer one.

# "huge (>= 2.0.0)" and "glasso" become c(huge = "2.0.0", glasso = "0.0").
minimum_versions <- function(requirements) {
  requirements <- trimws(requirements)
  versions <- sub(".*>=?\\s*([0-9.-]+).*", "\\1", requirements)
  versions[!grepl(">", requirements, fixed = TRUE)] <- "0.0"
  stats::setNames(versions, sub("[[:space:](].*", "", requirements))
}

# The packages among `requirements` that are absent from the library path, or too old there.
missing_packages <- function(requirements) {
  versions <- minimum_versions(requirements)
  is_missing <- function(package, version) {
    !nzchar(system.file(package = package)) || utils::packageVersion(package) < version
  }
  unique(names(versions)[as.logical(Map(is_missing, names(versions), versions))])
}

# Puts `path` first on the library path of this process and of those that it starts.
use_library <- function(path) {
  dir.create(path, recursive = TRUE, showWarnings = FALSE)
  .libPaths(c(path, .libPaths()))
  Sys.setenv(R_LIBS = paste(.libPaths(), collapse = .Platform$path.sep))
}

# A library for packages that only the scripts need, apart from the user's own.
use_script_library <- function(name) {
  platform <- paste0(R.version$platform, "-", getRversion()[, 1:2])
  use_library(file.path(tools::R_user_dir("ggmcombine", "cache"), platform, name))
}

# Installs into the first library on the path, and returns the packages that are still missing.
install_missing <- function(requirements) {
  wanted <- missing_packages(requirements)
  if (length(wanted) > 0) {
    repositories <- getOption("repos")
    repositories[repositories == "@CRAN@"] <- "https://cloud.r-project.org"
    message("Installing from CRAN: ", toString(wanted))
    utils::install.packages(wanted, repos = repositories, Ncpus = parallel::detectCores())
  }
  missing_packages(requirements)
}
