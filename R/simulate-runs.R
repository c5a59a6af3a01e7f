# Runs a simulation in batches, and keeps what went wrong.

# A batch shares the cost of R's calls among its runs. Its size must not depend on the plan, because
# each batch has one random stream.
wanted_batches <- 100L
most_batch_values <- 1e6

# `run_batch(rows, runs, log)` takes the rows of `runs` runs and a problem_log(). The result has the
# batches' `values`, and the `problems` of all runs.
run_simulation <- function(design, runs, run_batch) {
  run_values <- sum(as.numeric(design$n)) * nrow(design$factor)
  size <- min(ceiling(runs / wanted_batches), most_batch_values / run_values)
  batches <- split(seq_len(runs), (seq_len(runs) - 1L) %/% max(1L, as.integer(size)))
  results <- map_replicates(unname(batches), logged_batch(design, run_batch))
  entries <- unlist(lapply(results, `[[`, "problems"), recursive = FALSE)
  column <- function(name, type) vapply(entries, `[[`, type, name)
  problems <- data.frame(
    run = column("run", 0L), step = column("step", ""), type = column("type", ""),
    message = column("message", "")
  )
  warn_problems(problems, runs)
  list(values = lapply(results, `[[`, "value"), problems = problems)
}

logged_batch <- function(design, run_batch) {
  force(design)
  force(run_batch)
  function(numbers) {
    log <- problem_log(numbers)
    value <- run_batch(draw_batch(design, length(numbers)), length(numbers), log)
    list(value = value, problems = log$entries())
  }
}

# For the runs with these `numbers`. `each_run(step, attempt)` is lapply() over the runs of the
# batch, with NULL for one that fails; `note()` records a problem that signalled nothing.
problem_log <- function(numbers) {
  entries <- list()
  note <- function(run, step, type, message) {
    entries[[length(entries) + 1L]] <<- list(
      run = numbers[run], step = step, type = type, message = paste(message, collapse = "\n")
    )
    NULL
  }
  each_run <- function(step, attempt) {
    lapply(seq_along(numbers), function(run) {
      with_record(attempt(run), function(type, message) note(run, step, type, message))
    })
  }
  list(each_run = each_run, note = note, entries = function() entries)
}

with_record <- function(code, record) {
  tryCatch(
    withCallingHandlers(
      code,
      warning = function(condition) {
        record("warning", conditionMessage(condition))
        tryInvokeRestart("muffleWarning")
      },
      ggmcombine_message = function(condition) tryInvokeRestart("muffleMessage")
    ),
    error = function(condition) {
      # These would end every run.
      if (inherits(condition, paste0("ggmcombine_error_", c("argument", "size_limit")))) {
        stop(condition)
      }
      record("error", conditionMessage(condition))
    }
  )
}

# How many runs had a problem of one `type`, in any of `steps`.
count_problems <- function(problems, type, steps = problems$step) {
  length(unique(problems$run[problems$type == type & problems$step %in% steps]))
}

describe_problems <- function(problems) {
  counts <- c(count_problems(problems, "error"), count_problems(problems, "warning"))
  phrases <- paste(vapply(counts, count_of, "", "run"), c("failed in some step", "gave a warning"))
  paste(phrases[counts > 0], collapse = ", and ")
}

warn_problems <- function(problems, runs) {
  if (nrow(problems) > 0) {
    warn_ggm("runs", c(
      "Of {format_count(runs)}, {describe_problems(problems)}.",
      x = "The first, in {.val {problems$step[1]}}: {problems$message[1]}",
      i = "A failed selection counts as a wrong graph. {.code $problems} lists them all."
    ))
  }
}

# The standard error of a count of successes.
count_error <- function(counts, runs) {
  sqrt(counts * (1 - counts / runs))
}
