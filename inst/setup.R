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

# A script can't ask which mirror to use, so where none is set it takes CRAN's own.
repositories <- function() {
  sub("@CRAN@", "https://cloud.r-project.org", getOption("repos"), fixed = TRUE)
}

# Unless the user has chosen otherwise. Capped, because each compiler may take a gigabyte.
use_parallel_make <- function() {
  jobs <- min(parallel::detectCores(), 4, na.rm = TRUE)
  Sys.setenv(MAKEFLAGS = Sys.getenv("MAKEFLAGS", paste0("-s -j", jobs)))
}

# Installs into the first library on the path, and returns the packages that are still missing.
install_missing <- function(requirements) {
  wanted <- missing_packages(requirements)
  if (length(wanted) > 0) {
    available <- utils::available.packages(repos = repositories())
    wanted <- Filter(function(package) can_install(package, available), wanted)
  }
  if (length(wanted) > 0) {
    message("Installing ", toString(wanted), ". From source, this can take many minutes.")
    use_parallel_make()
    utils::install.packages(wanted, repos = repositories())
  }
  missing_packages(requirements)
}

# Asked first, so that dozens of dependencies are not compiled for a package that then fails.
can_install <- function(package, available) {
  needed <- tools::package_dependencies(package, available, recursive = TRUE)[[1]]
  absent <- setdiff(c(package, missing_packages(as.character(needed))), rownames(available))
  if (length(absent) > 0) {
    message("Can't install ", package, ": CRAN has no ", toString(absent), " for this R.")
  }
  length(absent) == 0
}
