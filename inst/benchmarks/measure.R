# Runs one case. Each contender has a new R process, so that its peak memory is its own.

# A call slower than this is timed once. A quicker one is repeated for a second, by when a new
# process has stopped growing, and the median is kept.
long_call_seconds <- 3

time_call <- function(run, input) {
  start <- bench::hires_time()
  answer <- run(input)
  seconds <- as.numeric(bench::hires_time() - start)
  megabytes <- peak_megabytes()
  if (seconds < long_call_seconds) {
    repeats <- bench::mark(
      run(input),
      min_time = 1, min_iterations = 1, check = FALSE, memory = FALSE, filter_gc = FALSE
    )
    seconds <- as.numeric(repeats$median)
  }
  list(answer = answer, seconds = seconds, megabytes = megabytes)
}

# Only Linux gives a peak that leaves out the parent process.
peak_megabytes <- function() {
  if (!file.exists("/proc/self/status")) {
    return(NA_real_)
  }
  as.numeric(gsub("\\D", "", grep("^VmHWM", readLines("/proc/self/status"), value = TRUE))) / 1024
}

time_ours <- function(run, input) {
  options(ggmcombine.threads = 2)
  timing <- time_call(run, input)
  options(ggmcombine.threads = 1)
  c(timing, one_thread = time_call(run, input)$seconds)
}

time_peer <- function(peer, input) {
  loadNamespace(names(minimum_versions(peer$package)))
  timing <- time_call(peer$run, input)
  timing$seconds <- timing$seconds * peer$scale
  c(timing, label = peer$label)
}

in_new_process <- function(measure, ...) {
  callr::r(function(measure, ...) {
    library(ggmcombine)
    measure(...)
  }, list(measure, ...))
}

# The result has `failed` and `notes`, and the timings `ours` and `peer` where they were taken.
run_case <- function(case, unavailable) {
  result <- tryCatch(
    measure_case(case, unavailable),
    skipped_case = function(skip) list(failed = FALSE, notes = paste("skipped:", skip$message)),
    error = function(error) {
      list(failed = TRUE, notes = paste("ERROR:", conditionMessage(error$parent %||% error)))
    }
  )
  c(case[c("name", "target", "group", "memory")], result)
}

`%||%` <- function(x, otherwise) if (is.null(x)) otherwise else x

measure_case <- function(case, unavailable) {
  lacking <- function(requirements) intersect(names(minimum_versions(requirements)), unavailable)
  if (length(lacking(case$needs)) > 0) skip_case(not_installed(lacking(case$needs)))
  peers <- Filter(function(peer) length(lacking(peer$package)) == 0, case$peers)
  input <- case$input()
  ours <- in_new_process(time_ours, case$ours, input)
  theirs <- lapply(peers, function(peer) in_new_process(time_peer, peer, input))
  # Reading a peer's answer may need its methods.
  for (peer in peers) loadNamespace(names(minimum_versions(peer$package)))
  faults <- c(
    if (!is.null(case$check)) fault("WRONG", case$check(ours$answer, input)),
    unlist(Map(function(peer, timing) {
      fault(paste("DIFFERS from", peer$label), peer$agree(ours$answer, timing$answer, input))
    }, peers, theirs))
  )
  fastest <- if (length(theirs) > 0) theirs[[which.min(vapply(theirs, `[[`, 0, "seconds"))]]
  list(
    ours = ours[names(ours) != "answer"], peer = fastest[names(fastest) != "answer"],
    failed = length(faults) > 0,
    notes = c(
      faults, if (length(faults) == 0 && length(peers) > 0) "answers agree",
      not_installed(lacking(vapply(case$peers, `[[`, "", "package"))),
      if (!is.null(case$note)) case$note(ours$answer, input, ours$seconds)
    )
  )
}

fault <- function(label, verdict) {
  if (!isTRUE(verdict)) paste0(label, ": ", toString(verdict))
}

not_installed <- function(packages) {
  if (length(packages) > 0) paste(toString(packages), "could not be installed")
}
