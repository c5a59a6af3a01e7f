#' Plot a graph or an estimate
#'
#' Every plot is a ggplot object: add to it with `+`, save it with [ggplot2::ggsave()], and
#' `print()` it inside a loop or a function. The colours are colour-blind safe, and plotting leaves
#' R's random stream as it was.
#'
#' # Types
#'
#' | `type` | For | What it shows |
#' |---|---|---|
#' | `"network"` | all | Edges, blue if positive and orange if negative, wider if stronger |
#' | `"matrix"` | estimates | Fitted and partial correlations, with unobserved pairs marked |
#' | `"studies"` | combinations | The studies beside the combined network, on one layout |
#' | `"coverage"` | combinations | Which study measured which variable |
#' | `"forest"` | combinations | One edge in each study |
#' | `"heterogeneity"` | combinations | Each study's share of the disagreement |
#' | `"path"` | penalty paths | Edges and the tuning score against the penalty |
#' | `"inclusion"` | [select_fincs()] | The inclusion probability of each pair |
#' | `"trace"` | [select_fincs()] | The log posterior along each chain |
#' | `"p_values"` | [select_sin()] | The simultaneous p-value of each pair |
#'
#' The default is `"studies"` for a combination of up to 30 variables, and otherwise `"network"`.
#'
#' # Arguments of the types
#'
#' * `layout`, for `"network"` and `"studies"`: a matrix with two columns and a row for each node,
#'   as [network_layout()] gives.
#' * `labels`, for the same: `TRUE`, `FALSE`, or the names of the nodes to label. By default all
#'   are labelled up to 60 nodes, and beyond that up to 15 of those with most edges.
#' * `studies`, for `"studies"` and `"forest"`: names or positions of the studies to show. By
#'   default `"studies"` shows the 36 largest for up to 10 variables, and otherwise the 9 largest.
#' * `edge`, for `"forest"`: the names of two variables. By default the strongest edge.
#' * `measure`, for `"forest"`: `"partial"` (the default) or `"correlation"`.
#'
#' # Comparing studies
#'
#' A partial correlation depends on what is held fixed, so studies with different variables do not
#' estimate the same one. The forest plot holds fixed the pair's neighbours in the graph, which
#' under the model is the same as holding everything fixed. A study that lacks some neighbours, or
#' has too few rows for all, is drawn hollow beside the model's value for what it can hold fixed.
#' Ordinary correlations, `measure = "correlation"`, are always comparable.
#'
#' Under `method = "compose"`, the `"studies"` plot shows each study's own selection. Otherwise it
#' shows the combined edges among the study's variables, estimated as in the forest plot.
#'
#' # Size
#'
#' A network draws its 5,000 strongest edges, and dots up to 30 unobserved pairs; its caption counts
#' the rest. An axis names up to 50 items. `"matrix"` takes at most 2,000 variables.
#'
#' @param x A graph or an estimate. A result of [as_studies()] gives the `"coverage"` plot, and one
#'   of [heterogeneity()] the `"heterogeneity"` plot.
#' @param type A string from the table below, or `NULL` for the default.
#' @param ... The type's own arguments, by name.
#' @return A ggplot object.
#' @examples
#' fit <- select_glasso(swiss)
#' plot(fit)
#' plot(fit, type = "path")
#'
#' both <- combine_studies(list(a = swiss[1:24, -6], b = swiss[25:47, -2]))
#' plot(both)
#' plot(both, type = "forest", edge = c("Fertility", "Education"))
#' @export
plot.ggm_estimate <- function(x, type = NULL, ...) {
  plots <- available_plots(x)
  beside_studies <- is_combination(x) && length(x$graph$nodes) <= 30L
  type <- type %||% if (beside_studies) "studies" else "network"
  plots[[match_choice(type, names(plots))]](x, ...)
}

#' @rdname plot.ggm_estimate
#' @export
plot.ggm_graph <- function(x, type = NULL, ...) {
  plot.ggm_estimate(x, type, ...)
}

available_plots <- function(x) {
  by_class <- list(
    ggm_estimate = list(matrix = plot_matrix),
    ggm_combination = list(
      studies = plot_studies, forest = plot_forest,
      coverage = function(x, ...) plot.ggm_studies(x$studies, ...),
      heterogeneity = function(x, ...) plot(heterogeneity(x), ...)
    ),
    ggm_path = list(path = plot_path),
    ggm_fincs = list(inclusion = plot_inclusion, trace = plot_trace),
    ggm_sin = list(p_values = plot_p_values)
  )
  c(network = plot_network, do.call(c, unname(by_class[names(by_class) %in% class(x)])))
}
