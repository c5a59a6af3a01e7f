thread_count <- function() {
  threads <- getOption("ggmcombine.threads")
  if (is.null(threads)) {
    return(2L)
  }
  check_count(threads, arg = "options(ggmcombine.threads)")
  threads
}

# What a C++ routine needs from R. The progressor is made at the first report, so that short calls
# pay nothing for it, and ends with the function that asked for the runtime.
native_runtime <- function() {
  frame <- parent.frame()
  progress <- NULL
  shown <- 0
  report_progress <- function(share) {
    if (is.null(progress)) progress <<- progressr::progressor(100, envir = frame)
    percent <- floor(100 * share)
    if (percent > shown) progress(amount = percent - shown)
    shown <<- max(shown, percent)
  }
  list(threads = thread_count(), report_progress = report_progress)
}

# Seeds the C++ random streams from R's generator, so that set.seed() fixes a result.
draw_seed <- function() {
  sample.int(.Machine$integer.max, 1L)
}

# lapply(tasks, run) under the user's future plan, with one random stream for each task.
map_replicates <- function(tasks, run) {
  progress <- progressr::progressor(along = tasks)
  future.apply::future_lapply(
    tasks, run_replicate,
    run = run, threads = thread_count(), progress = progress,
    future.seed = TRUE, future.packages = "ggmcombine"
  )
}

run_replicate <- function(task, run, threads, progress) {
  previous <- options(ggmcombine.threads = threads)
  on.exit(options(previous))
  result <- run(task)
  progress()
  result
}
