# What a file in cases/ uses to declare its timings. See cases/moments.R for an example.
# The top level of such a file only declares: all work happens inside the functions it gives.

declared <- new.env()

# name:     unique within the file.
# input:    function() that draws the input, untimed.
# ours:     function(input), the call as a user makes it.
# peers:    a list of peer(), perhaps empty.
# target:   the least ratio of the fastest peer's time to ours on two threads.
# group:    a benchmark_group(), whose cases are also judged by their geometric mean.
# needs:    packages that `input` or a check needs, written as in DESCRIPTION.
# check:    function(answer, input), giving TRUE or a phrase that says what is wrong.
# note:     function(answer, input, seconds), giving a phrase to print, such as a residual.
# memory:   the most megabytes that the R process may reach, with the input.
benchmark_case <- function(name, input, ours, peers = list(), target = NA, group = NULL,
                           needs = character(), check = NULL, note = NULL, memory = NA) {
  case <- mget(names(formals()))
  case$name <- paste0(declared$file, ": ", name)
  declared$cases <- c(declared$cases, list(case))
  invisible()
}

# package:  as in DESCRIPTION, such as "huge (>= 2.0.0)".
# run:      function(input), the peer's call and nothing else.
# agree:    function(ours, theirs, input), giving TRUE or a phrase, as all.equal() does.
# scale:    multiplies the peer's time, where it is too slow to be given the whole job.
peer <- function(package, run, agree, label = names(minimum_versions(package)), scale = 1) {
  list(package = package, run = run, agree = agree, label = label, scale = scale)
}

benchmark_group <- function(name, target) {
  list(name = name, target = target)
}

# For `input` to call when the case can't run here.
skip_case <- function(reason) {
  stop(errorCondition(reason, class = "skipped_case"))
}

read_cases <- function(folder, pattern) {
  for (file in list.files(folder, "\\.R$", full.names = TRUE)) {
    declared$file <- sub("\\.R$", "", basename(file))
    sys.source(file, new.env(parent = environment(benchmark_case)))
  }
  cases <- Filter(function(case) grepl(pattern, case$name), declared$cases)
  declared$cases <- NULL
  if (length(cases) == 0) stop("No case matches \"", pattern, "\".", call. = FALSE)
  cases
}

case_requirements <- function(cases) {
  unique(unlist(lapply(cases, function(case) c(case$needs, lapply(case$peers, `[[`, "package")))))
}
