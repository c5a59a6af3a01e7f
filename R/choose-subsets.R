#' Choose the working subsets of a large study
#'
#' Overlapping sets of at most `size` variables, on each of which an exact or Bayesian search is
#' quick, and whose graphs can be joined as Massa and Chiogna do.
#'
#' Their combination is valid when the sets are unions of cliques of a triangulation of the true
#' graph, in an order with the running intersection property. So a quick search by
#' [combine_studies()] screens for edges, its graph is triangulated, and neighbouring cliques are
#' merged up to `size`. Edges are kept from the strongest down, and one that would need a larger
#' clique is cut. No later search can find an edge that was cut, or that the screen missed, unless
#' its ends happen to share a set.
#'
#' @param x One study: a [study()], or a data frame or matrix of observations.
#' @param size A whole number of at least 2: the most variables in a set.
#' @param ... Must be empty.
#' @return A list of character vectors for [split_study()], of class `ggm_subsets`, with `print()`
#'   and `plot()` methods. Its attribute `"cut"` is a data frame of the screened edges that share no
#'   set: `from`, `to` and `partial_correlation`. A message says if there are any.
#' @examples
#' genes <- Filter(is.numeric, khan_genes)
#' sets <- choose_subsets(genes, size = 6)
#' sets
#' combine_studies(split_study(genes, sets), select = select_exhaustive)
#' @export
choose_subsets <- function(x, size, ...) {
  check_no_dots(...)
  if (missing(size)) size <- NULL
  check_count(size, min = 2)
  x <- as_study(x)
  nodes <- x$variables
  screen <- combine_studies(new_studies(list(all = x)))
  edges <- screen$graph$edges
  kept <- narrow_part(edges[strongest_edges(screen), , drop = FALSE], nodes, size)
  sets <- lapply(
    merged_cliques(clique_tree(kept, nodes), size), function(set) nodes[nodes %in% set]
  )
  sets <- name_studies(sets, "set")
  together <- studies_incidence(lapply(sets, function(set) list(variables = set)), nodes)
  cut <- rowSums(together[edges[, 1L], , drop = FALSE] & together[edges[, 2L], , drop = FALSE]) == 0
  table <- edge_frame(
    edges[cut, , drop = FALSE], nodes,
    partial_correlation = edge_partial_correlations(screen$precision)[cut]
  )
  if (any(cut)) {
    inform_ggm("cut", c(
      "Sets of {size} can't hold every edge, so {sum(cut)} {?was/were} cut:
       {.val {few(pair_names(table$from, table$to))}}.",
      i = "A larger {.arg size} cuts fewer."
    ))
  }
  structure(sets, cut = table, screened = nrow(edges), class = c("ggm_subsets", "list"))
}

clique_tree <- function(edges, nodes) {
  junction_tree(
    triangulate_graph(new_graph(nodes, tidy_edges(edges[, 1L], edges[, 2L], length(nodes))))
  )
}

# Of `edges`, in turn, those that keep every clique of a triangulation within `size`. A run of them
# is tried whole, and halved only if it fails.
narrow_part <- function(edges, nodes, size, kept = no_edges) {
  joined <- rbind(kept, edges)
  if (max(lengths(clique_tree(joined, nodes)$cliques)) <= size) {
    return(joined)
  }
  if (nrow(edges) == 1L) {
    return(kept)
  }
  first <- seq_len(nrow(edges) %/% 2L)
  kept <- narrow_part(edges[first, , drop = FALSE], nodes, size, kept)
  narrow_part(edges[-first, , drop = FALSE], nodes, size, kept)
}

# Each clique joins its parent's set, or else another set that hangs from that one. Both keep the
# running intersection property. Separate components hang from a set 0.
merged_cliques <- function(tree, size) {
  sets <- list()
  above <- home <- integer()
  for (k in seq_along(tree$cliques)) {
    clique <- tree$cliques[[k]]
    parent <- if (is.na(tree$parents[k])) 0L else home[tree$parents[k]]
    options <- c(parent[parent > 0L], which(above == parent))
    chosen <- Find(function(set) length(union(sets[[set]], clique)) <= size, options)
    home[k] <- chosen %||% (length(sets) + 1L)
    if (is.null(chosen)) above[home[k]] <- parent
    sets[[home[k]]] <- union(if (!is.null(chosen)) sets[[chosen]], clique)
  }
  sets
}

#' @export
print.ggm_subsets <- function(x, ...) {
  cut <- attr(x, "cut")
  screened <- count_of(attr(x, "screened"), "screened edge")
  writeLines(c(
    sprintf(
      "%s of %s among %s", count_of(length(x), "set"), format_range(lengths(x)),
      count_of(length(unique(unlist(x))), "variable")
    ),
    format_fields(c(Cut = if (nrow(cut) == 0L) {
      paste("none of", screened)
    } else {
      sprintf("%d of %s (%s)", nrow(cut), screened, list_some(pair_names(cut$from, cut$to)))
    }))
  ))
  print_first_rows(length(x), function(rows) {
    data.frame(
      variables = vapply(
        unclass(x)[rows], function(set) list_some(clip_names(set), width = 60L), ""
      )
    )
  })
  invisible(x)
}

#' @export
plot.ggm_subsets <- function(x, ...) {
  check_no_dots(...)
  variables <- unique(unlist(x, use.names = FALSE))
  cells <- matrix_cells(t(vapply(x, function(set) variables %in% set, logical(length(variables)))))
  tile_plot(cells, names(x), variables) +
    ggplot2::scale_fill_manual(
      values = c("TRUE" = plot_colours[["positive"]], "FALSE" = plot_colours[["faint"]]),
      guide = "none"
    ) +
    plot_titles(
      "The variables of each set",
      caption = paste0("Edges cut: ", nrow(attr(x, "cut")), "."), x = "Variable"
    )
}
