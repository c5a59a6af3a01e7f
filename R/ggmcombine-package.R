#' @keywords internal
#' @useDynLib ggmcombine, .registration = TRUE
#' @importFrom Rcpp evalCpp
#' @importFrom rlang %||%
"_PACKAGE"
