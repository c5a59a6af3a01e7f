edges_are_chordal <- function(edges, p) {
  igraph::is_chordal(igraph::make_graph(c(t(edges)), n = p, directed = FALSE))$chordal
}

# Whether the nodes can be removed one by one, each with fewer than `rank` neighbours left.
edges_fit_rank <- function(edges, p, rank) {
  max(igraph::coreness(igraph::make_graph(c(t(edges)), n = p, directed = FALSE))) < rank
}

# Stepwise search that refits every candidate. Returns the edges, and the deviance of each step.
naive_stepwise <- function(x, direction, penalty, coherent = FALSE, decomposable = FALSE,
                           force = no_edges, forbid = no_edges, from_largest = NULL) {
  if (direction == "both" && is.null(from_largest)) {
    ends <- lapply(c(FALSE, TRUE), function(largest) {
      naive_stepwise(x, direction, penalty, coherent, decomposable, force, forbid, largest)
    })
    return(ends[[1 + (ends[[2]]$score < ends[[1]]$score - 1e-8)]])
  }
  p <- length(x$variables)
  pairs <- all_edges(p)
  open <- !edges_in(pairs, rbind(force, forbid), p)
  present <- edges_in(pairs, force, p) | (open & (from_largest %||% (direction == "backward")))
  score <- function(present) {
    edges <- pairs[present, , drop = FALSE]
    if (decomposable && !edges_are_chordal(edges, p)) {
      return(NA)
    }
    misfit <- if (edges_fit_rank(edges, p, x$rows - 1)) naive_misfit(x, edges) else Inf
    misfit + penalty * nrow(edges)
  }
  differences <- numeric()
  repeat {
    moves <- which(open & (direction == "both" | present == (direction == "backward")))
    costs <- vapply(moves, function(k) score(replace(present, k, !present[k])), 0) - score(present)
    if (coherent) open[moves[which(costs >= 0)]] <- FALSE
    if (!any(costs < 0, na.rm = TRUE)) break
    best <- moves[which(costs < min(costs, na.rm = TRUE) + 1e-8)[1]]
    sign <- if (present[best]) 1 else -1
    differences <- c(differences, penalty + sign * min(costs, na.rm = TRUE))
    present[best] <- !present[best]
  }
  list(edges = pairs[present, , drop = FALSE], differences = differences, score = score(present))
}

# Every graph on p nodes, as a logical matrix with a row for each graph and a column for each pair.
every_graph <- function(p) {
  unname(as.matrix(expand.grid(rep(list(c(FALSE, TRUE)), choose(p, 2)))))
}

over_graphs <- function(graphs, p, f) {
  apply(graphs, 1, function(present) f(all_edges(p)[present, , drop = FALSE]))
}

labels_of <- function(fit) {
  graph <- if (inherits(fit, "ggm_estimate")) fit$graph else fit
  ends <- matrix(graph$nodes[graph$edges], ncol = 2)
  sort(paste(pmin(ends[, 1], ends[, 2]), pmax(ends[, 1], ends[, 2])))
}

package_data <- function(name, package) {
  skip_if_not_installed(package)
  get(utils::data(list = name, package = package, envir = environment()))
}

butterfly <- ~ mechanics:vectors:algebra + algebra:analysis:statistics
