#' Positions for the nodes of a network
#'
#' The layout that `plot()` uses, in which strong edges are short. Pass it as `layout` to draw
#' several networks alike, or move nodes by editing it. It is the same on every call, and leaves R's
#' random stream as it was.
#'
#' @param x A graph or an estimate.
#' @param ... Must be empty.
#' @return A matrix with a named row for each node and columns `x` and `y`, between 0 and 1.
#' @examples
#' layout <- network_layout(select_stepwise(swiss))
#' plot(select_glasso(swiss), layout = layout)
#' @export
network_layout <- function(x, ...) {
  check_no_dots(...)
  strength <- if (inherits(x, "ggm_estimate")) abs(edge_partial_correlations(x$precision))
  weighted_layout(as_graph(x), strength)
}

weighted_layout <- function(graph, strength) {
  size <- length(graph$nodes)
  withr::local_seed(1L)
  network <- plain_igraph(graph$edges, size)
  strength <- pmax(strength %||% rep(1, nrow(graph$edges)), 0.01, na.rm = TRUE)
  igraph::edge_attr(network) <- list(strength = strength / mean(strength))
  positions <- if (size <= 8L) circle_layout(network) else component_layout(network)
  positions <- unit_square(positions)
  if (size > 8L && size <= short_named_nodes_limit) positions <- spread_apart(positions, graph)
  structure(positions, dimnames = list(graph$nodes, c("x", "y")))
}

# On a circle no edge can hide behind another. A depth-first order keeps neighbours together.
circle_layout <- function(network) {
  size <- igraph::vcount(network)
  if (size == 0L) {
    return(matrix(0, 0L, 2L))
  }
  visited <- as.integer(igraph::dfs(network, which.min(igraph::degree(network)))$order)
  angle <- 2 * pi * (order(visited) - 1) / size - pi / size
  round(cbind(sin(angle), cos(angle)), 10L)
}

# Each connected component gets a square whose area follows its size.
component_layout <- function(network) {
  parts <- split(seq_len(igraph::vcount(network)), igraph::components(network)$membership)
  parts <- parts[order(-lengths(parts))]
  sides <- ifelse(lengths(parts) == 1L, 0.7, lengths(parts)^0.6)
  corners <- pack_squares(sides)
  positions <- matrix(0, igraph::vcount(network), 2L)
  for (k in seq_along(parts)) {
    inside <- 0.35 + (sides[k] - 0.7) * unit_square(connected_layout(network, parts[[k]]))
    positions[parts[[k]], ] <- sweep(inside, 2L, corners[k, ], "+")
  }
  cbind(positions[, 1L], -positions[, 2L])
}

# Kamada and Kawai's layout untangles chains and cycles, but needs every distance.
connected_layout <- function(network, nodes) {
  if (length(nodes) <= 2L) {
    return(cbind(seq_along(nodes), seq_along(nodes)))
  }
  part <- igraph::induced_subgraph(network, nodes)
  strength <- igraph::edge_attr(part, "strength")
  if (length(nodes) > 1000L) {
    return(igraph::layout_with_fr(part, niter = 200L, weights = strength))
  }
  start <- igraph::layout_with_mds(part) + stats::runif(2L * length(nodes), -0.2, 0.2)
  curl_up(igraph::layout_with_kk(part, coords = start, weights = 1 / strength^0.75))
}

# Bends a long thin layout into an open ring, which is three times as long in the same square.
curl_up <- function(positions) {
  axes <- stats::prcomp(positions)
  if (nrow(positions) <= 8L || axes$sdev[1L] < 4 * axes$sdev[2L]) {
    return(positions)
  }
  radius <- diff(range(axes$x[, 1L])) / (1.8 * pi)
  angle <- axes$x[, 1L] / radius
  (radius + axes$x[, 2L] / 2) * cbind(sin(angle), cos(angle))
}

# The corners of squares of decreasing size, set in rows.
pack_squares <- function(sides) {
  width <- max(sides[1L], sqrt(sum(sides^2)))
  corners <- matrix(0, length(sides), 2L)
  row_height <- sides[1L]
  for (k in seq_along(sides)[-1L]) {
    corners[k, ] <- corners[k - 1L, ] + c(sides[k - 1L], 0)
    if (corners[k, 1L] + sides[k] > width) {
      corners[k, ] <- c(0, corners[k, 2L] + row_height)
      row_height <- sides[k]
    }
  }
  corners
}

unit_square <- function(positions) {
  rescale <- function(values) {
    span <- if (length(values) > 0L) diff(range(values)) else 0
    if (span > 0) (values - min(values)) / span else values * 0 + 0.5
  }
  cbind(rescale(positions[, 1L]), rescale(positions[, 2L]))
}

# Pushes nodes apart until there is room for an edge between any two and, in a sparse graph, they
# lie on no other's edge.
spread_apart <- function(positions, graph) {
  radius <- node_radius(nrow(positions))
  avoided <- if (nrow(graph$edges) <= 2L * nrow(positions)) graph$edges else no_edges
  # Halfway to even margins, so that a few stray nodes don't squeeze the rest.
  positions <- (positions + unit_square(apply(positions, 2L, rank))) / 2
  for (step in seq_len(80L)) {
    across <- outer(positions[, 1L], positions[, 1L], "-")
    up <- outer(positions[, 2L], positions[, 2L], "-")
    positions <- positions + repulsion(across, up, 3.4 * radius)
    if (step <= 60L) positions <- positions + edge_repulsion(across, up, avoided, radius) / 2
    positions <- pmin(pmax(positions, 0), 1)
  }
  unit_square(positions)
}

# Each row's move away from the points at offsets `across` and `up` that lie within `reach`.
repulsion <- function(across, up, reach) {
  distance <- pmax(sqrt(across^2 + up^2) / reach, 1e-6)
  push <- pmax(1 - distance, 0) / distance / 4
  cbind(rowSums(across * push), rowSums(up * push))
}

# Away from the nearest point of each edge.
edge_repulsion <- function(across, up, edges, clearance) {
  from_start <- function(offsets) offsets[, edges[, 1L], drop = FALSE]
  run <- function(offsets) rep(-offsets[edges], each = nrow(offsets))
  along <- (from_start(across) * run(across) + from_start(up) * run(up)) /
    pmax(run(across)^2 + run(up)^2, 1e-12)
  along <- pmin(pmax(along, 0), 1)
  repulsion(from_start(across) - along * run(across), from_start(up) - along * run(up), clearance)
}

# The user's `layout` for `x`, in the unit square and in the order of its nodes.
layout_positions <- function(x, layout) {
  if (is.null(layout)) {
    return(network_layout(x))
  }
  graph <- as_graph(x)
  if (is.data.frame(layout)) layout <- as.matrix(layout)
  if (!is.matrix(layout) || ncol(layout) != 2L || !all(is.finite(layout))) {
    abort_argument(layout, "layout", "a numeric matrix with two columns and a row for each node")
  }
  if (is.null(rownames(layout)) && nrow(layout) == length(graph$nodes)) {
    return(unit_square(layout))
  }
  unplaced <- setdiff(graph$nodes, rownames(layout))
  if (length(unplaced) > 0) {
    abort_ggm("argument", c(
      "{.arg layout} has no row for {.val {few(unplaced)}}.",
      i = "Name its rows after the nodes, as {.fn network_layout} does."
    ))
  }
  unit_square(layout)[match(graph$nodes, rownames(layout)), , drop = FALSE]
}
