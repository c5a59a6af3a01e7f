# The lines that a method adds to the printed estimate, as a character vector.
describe_method <- function(x) {
  UseMethod("describe_method")
}

#' @export
describe_method.default <- function(x) {
  character()
}
