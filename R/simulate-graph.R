simulated_edge_limit <- 1e7

#' Simulate a graph
#'
#' Makes a graph of a standard shape, as the truth of a simulation.
#'
#' * `"chain"` and `"cycle"` join each node to the next.
#' * `"triangles"` is a chain of triangles, each sharing one node with the next.
#' * `"grid"` is a square lattice, whose last row may be short.
#' * `"hub"` cuts the nodes into groups of `hub_size`, and joins the first of each to the rest.
#' * `"random"` draws `p * degree / 2` of the pairs, all equally likely.
#' * `"scale-free"` joins each node to earlier ones, in proportion to their degrees.
#' * `"decomposable"` joins each node to a random complete set of earlier ones.
#'
#' The last three are random: [set.seed()] fixes them. A graph has at most 10 million nodes and as
#' many edges.
#'
#' @param p A whole number: how many nodes.
#' @param shape A string, one of those above.
#' @param degree A number: the mean number of neighbours in the random shapes. A small graph may
#'   fall short of it.
#' @param hub_size A whole number: the nodes in each group of `"hub"`, with the hub itself.
#' @param ... Must be empty.
#' @return A `ggm_graph` on the nodes `x1`, `x2` and so on.
#' @family simulation
#' @examples
#' simulate_graph(9, "grid")
#' set.seed(1)
#' simulate_graph(50, "scale-free", degree = 2)
#' @export
simulate_graph <- function(p,
                           shape = c(
                             "chain", "cycle", "grid", "hub", "random", "scale-free",
                             "decomposable", "triangles"
                           ),
                           degree = 3, hub_size = 10, ...) {
  check_no_dots(...)
  check_count(p)
  shape <- match_choice(shape)
  check_number(degree, min = 0)
  check_count(hub_size, min = 2)
  check_size(p, simulated_edge_limit, "simulate_graph()", "Use a smaller `p`.", "nodes")
  later <- seq_len(p)[-1]
  ends <- switch(shape,
    chain = cbind(later - 1, later),
    cycle = rbind(cbind(later - 1, later), if (p > 2) c(1, p)),
    triangles = rbind(cbind(later - 1, later), cbind(later - 2, later)[later %% 2 == 1, ]),
    grid = grid_ends(later, width = ceiling(sqrt(p))),
    hub = hub_ends(later, hub_size),
    random = random_ends(p, degree),
    `scale-free` = scale_free_ends(link_counts(p, degree)),
    decomposable = decomposable_ends(link_counts(p, degree))
  )
  new_graph(paste0("x", seq_len(p)), tidy_edges(ends[, 1], ends[, 2], p))
}

grid_ends <- function(nodes, width) {
  with_left <- nodes[(nodes - 1) %% width != 0]
  with_above <- nodes[nodes > width]
  cbind(c(with_left - 1, with_above - width), c(with_left, with_above))
}

hub_ends <- function(nodes, hub_size) {
  hubs <- nodes - (nodes - 1) %% hub_size
  cbind(hubs, nodes)[hubs != nodes, , drop = FALSE]
}

random_edge_count <- function(p, degree) {
  count <- min(round(p * degree / 2), choose(p, 2))
  check_size(count, simulated_edge_limit, "simulate_graph()", "Use a smaller `degree`.", "edges")
  count
}

# Pairs are numbered down the columns of the upper triangle, so none is listed.
random_ends <- function(p, degree) {
  pairs <- sample.int(choose(p, 2), random_edge_count(p, degree))
  to <- ceiling((1 + sqrt(1 + 8 * pairs)) / 2)
  cbind(pairs - choose(to - 1, 2), to)
}

# How many earlier nodes each node joins: the mean, rounded up or down at random.
link_counts <- function(p, degree) {
  pmin(floor(random_edge_count(p, degree) / p + stats::runif(p)), seq_len(p) - 1)
}

scale_free_ends <- function(links) {
  ends <- matrix(0L, 2L, sum(links))
  filled <- 0
  for (node in which(links > 0)) {
    chosen <- preferred_nodes(links[node], node - 1, ends, 2 * filled)
    ends[, filled + seq_along(chosen)] <- rbind(chosen, node)
    filled <- filled + length(chosen)
  }
  t(ends)
}

# Each of the `earlier` nodes has one ticket, and one more for each of the first `used` of `ends`.
# Where a node is drawn twice, one drawn evenly from the rest takes the place.
preferred_nodes <- function(count, earlier, ends, used) {
  tickets <- sample.int(earlier + used, count, replace = TRUE)
  by_degree <- tickets > earlier
  tickets[by_degree] <- ends[tickets[by_degree] - earlier]
  if (!anyDuplicated(tickets)) {
    return(tickets)
  }
  unique(c(tickets, sample.int(earlier, count)))[seq_len(count)]
}

# A node with its parents is complete, so joining a new node to part of one such family keeps the
# order a perfect one. From node `links[node]` on, every family is large enough.
decomposable_ends <- function(links) {
  parents <- rep(list(integer()), length(links))
  for (node in which(links > 0)) {
    anchor <- node - sample.int(node - links[node], 1L)
    others <- parents[[anchor]]
    parents[[node]] <- c(anchor, others[sample.int(length(others), links[node] - 1)])
  }
  cbind(unlist(parents), rep(seq_along(parents), lengths(parents)))
}
