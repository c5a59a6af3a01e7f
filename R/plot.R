#' Plot a graph or an estimate
#'
#' Every plot is a ggplot object: add to it with `+`, save it with [ggplot2::ggsave()], and
#' `print()` it inside a loop or a function. They read in grey and without colour vision, at 3.5
#' inches wide and above, and plotting leaves R's random stream as it was.
#'
#' # Types
#'
#' | `type` | For | What it shows |
#' |---|---|---|
#' | `"network"` | all | Edges: wider if stronger, and dashed and orange if negative |
#' | `"matrix"` | estimates | Fitted and partial correlations, with unobserved pairs marked |
#' | `"evidence"` | estimates | The `evidence` of [pair_table()] for each pair, at a `margin` |
#' | `"studies"` | combinations | The studies beside the combined network, on one layout |
#' | `"coverage"` | combinations | Which study measured which variable |
#' | `"forest"` | combinations | One edge in each study, with weights and a prediction interval |
#' | `"funnel"` | combinations | One edge against its standard error, with [small_study_test()] |
#' | `"influence"` | combinations | Which study moves which edge, from [study_influence()] |
#' | `"loadings"` | combinations | The loadings of any hidden factors |
#' | `"heterogeneity"` | combinations | Each study's share of the disagreement |
#' | `"path"` | penalty paths | Edges and the tuning score against the penalty |
#' | `"inclusion"` | [select_fincs()] | The inclusion probability of each pair |
#' | `"trace"` | [select_fincs()] | The log posterior along each chain |
#' | `"p_values"` | [select_sin()] | The simultaneous p-value of each pair |
#'
#' The default is `"studies"` for a combination of up to 30 variables, and otherwise `"network"`.
#'
#' # Arguments of `"network"` and `"studies"`
#'
#' * `layout`: a matrix with two columns and a row for each node, as [network_layout()] gives.
#' * `groups`: a named list of sets of variables, or a vector with the group of each. Nodes are
#'   filled by group, in colours that differ in lightness.
#' * `labels`: `TRUE`, `FALSE`, or the names of the nodes to label. By default all are labelled up
#'   to 60 nodes, or 120 with short names, and beyond that up to 15 of those with most edges.
#' * `short_labels`: a character vector named by the variables, `TRUE` for numbers, or `FALSE` for
#'   whole names. By default a name that does not fit its node is abbreviated. The caption has the
#'   key.
#' * `edge_values`: `TRUE` to write each partial correlation on its edge, for the 100 strongest.
#' * `predictability`: `TRUE` for a ring around each node, with the share from [node_table()].
#' * `maximum`: the partial correlation of the widest line, by default that of the strongest edge.
#'   Give two plots the same `maximum` and `layout` to compare them.
#'
#' An edge bends where it would pass through another node. Under `method = "compose"`, the
#' `"studies"` plot shows each study's own selection. Otherwise it shows the combined edges among
#' the study's variables, each with as many of its neighbours held fixed as the study allows.
#'
#' # Other arguments
#'
#' * `studies`, for `"studies"` and `"forest"`: names or positions of the studies to show. By
#'   default `"studies"` shows the 36 largest for up to 10 variables, and otherwise the 9 largest,
#'   and `"forest"` the 100 with most weight.
#' * `edge`, for `"forest"` and `"funnel"`: the names of two variables. By default the strongest
#'   edge.
#' * `measure`, for `"forest"`: `"partial"`, the default, for the values of [study_estimates()], or
#'   `"correlation"` for the reported correlations.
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
    ggm_estimate = list(matrix = plot_matrix, evidence = plot_evidence),
    ggm_combination = list(
      studies = plot_studies, forest = plot_forest, funnel = plot_funnel,
      influence = plot_influence, loadings = plot_loadings,
      coverage = function(x, ...) plot.ggm_studies(x$studies, ...),
      heterogeneity = function(x, ...) plot(heterogeneity(x), ...)
    ),
    ggm_path = list(path = plot_path),
    ggm_fincs = list(inclusion = plot_inclusion, trace = plot_trace),
    ggm_sin = list(p_values = plot_p_values)
  )
  c(network = plot_network, do.call(c, unname(by_class[names(by_class) %in% class(x)])))
}
