# Prints the results as Markdown tables, a row as soon as its case ends.

print_row <- function(...) {
  cat("|", paste(gsub("\\s+", " ", c(...)), collapse = " | "), "|\n")
}

print_columns <- function(...) {
  print_row(...)
  print_row(rep("---", ...length()))
}

print_header <- function() {
  cat(sprintf(
    "ggmcombine %s, R %s, %s, %d cores.\n%s\n\n", utils::packageVersion("ggmcombine"),
    getRversion(), R.version$platform, parallel::detectCores(),
    "A ratio is the fastest peer's time over ours. Memory is the peak of the whole R process."
  ))
  print_columns(
    "Case", "1 thread", "2 threads", "Fastest peer", "Ratio, 1", "Ratio, 2", "Target",
    "MB, ours", "MB, peer", "Notes"
  )
}

# On one thread and on two; NA without a peer.
speed_ratios <- function(result) {
  (result$peer$seconds %||% NA) / (c(result$ours$one_thread, result$ours$seconds) %||% c(NA, NA))
}

format_number <- function(x) {
  x <- x %||% NA
  ifelse(is.na(x), "", trimws(formatC(signif(as.numeric(x), 3), format = "fg", digits = 3)))
}

format_seconds <- function(seconds) {
  if (is.null(seconds)) "" else format(bench::as_bench_time(seconds))
}

format_target <- function(target, met, unit = "x") {
  if (!is.na(target)) paste0(target, unit, if (!is.na(met)) ifelse(met, " met", " MISSED"))
}

print_result <- function(result) {
  ratios <- speed_ratios(result)
  targets <- c(
    format_target(result$target, ratios[2] >= result$target),
    format_target(result$memory, (result$ours$megabytes %||% NA) <= result$memory, " MB")
  )
  print_row(
    result$name, format_seconds(result$ours$one_thread), format_seconds(result$ours$seconds),
    paste(result$peer$label, format_seconds(result$peer$seconds)), format_number(ratios),
    toString(targets), format_number(result$ours$megabytes), format_number(result$peer$megabytes),
    paste(result$notes, collapse = "; ")
  )
  result
}

print_summary <- function(results, unavailable) {
  grouped <- Filter(function(result) !is.null(result$group), results)
  if (length(grouped) > 0) {
    cat("\n")
    print_columns("Group", "Cases timed", "Geometric mean, 1", "Geometric mean, 2", "Target")
    lapply(split(grouped, vapply(grouped, function(result) result$group$name, "")), print_group)
  }
  if (length(unavailable) > 0) cat("\n", not_installed(unavailable), ".\n", sep = "")
}

print_group <- function(results) {
  ratios <- vapply(results, speed_ratios, numeric(2))
  means <- exp(rowMeans(log(ratios), na.rm = TRUE))
  group <- results[[1]]$group
  print_row(
    group$name, paste(sum(!is.na(ratios[2, ])), "of", length(results)), format_number(means),
    toString(format_target(group$target, means[2] >= group$target))
  )
}
