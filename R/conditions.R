# `message` is a cli template and always a literal: users' names enter it only through `{}`, which
# inserts them as text. `kind` gives the class `ggmcombine_<level>_<kind>`; `...` become fields.

abort_ggm <- function(kind, message, ..., .envir = parent.frame()) {
  rlang::abort(
    format_bullets(message, .envir), condition_classes("error", kind), ..., call = NULL
  )
}

warn_ggm <- function(kind, message, ..., .envir = parent.frame()) {
  rlang::warn(format_bullets(message, .envir), condition_classes("warning", kind), ...)
}

inform_ggm <- function(kind, message, ..., .envir = parent.frame()) {
  rlang::inform(format_bullets(message, .envir), condition_classes("message", kind), ...)
}

condition_classes <- function(level, kind) {
  paste0("ggmcombine_", level, c(paste0("_", kind), ""))
}

format_bullets <- function(message, envir) {
  message <- gsub("\\s*\n\\s*", " ", message)
  vapply(message, cli::format_inline, "", .envir = envir, USE.NAMES = !is.null(names(message)))
}

# For `{.val {few(names)}}`: keeps a message short when thousands of variables are at fault.
few <- function(names) {
  cli::cli_vec(names, list("vec-trunc" = 8))
}

# Evaluates `code`, adding the study's name to each of the package's conditions that it signals.
in_study <- function(name, code) {
  named <- function(condition) {
    condition$message[1] <- paste0("In study \"", name, "\": ", condition$message[1])
    condition$study <- name
    condition
  }
  withCallingHandlers(
    code,
    ggmcombine_error = function(condition) stop(named(condition)),
    ggmcombine_warning = function(condition) {
      warning(named(condition))
      invokeRestart("muffleWarning")
    },
    ggmcombine_message = function(condition) {
      rlang::cnd_signal(named(condition))
      invokeRestart("muffleMessage")
    }
  )
}
