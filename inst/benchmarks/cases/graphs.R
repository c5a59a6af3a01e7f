# Graph operations, and joining graphs.

as_peer_graph <- function(graph) {
  igraph::make_graph(as.vector(t(graph$edges)), n = length(graph$nodes), directed = FALSE)
}

with_peer_forms <- function(graph) {
  adjacency <- adjacency_matrix(graph, sparse = TRUE)
  list(
    graph = graph, igraph = as_peer_graph(graph),
    matrix = Matrix::Diagonal(x = Matrix::rowSums(adjacency) + 1) - adjacency
  )
}

igraph_chordal <- function(agree) {
  peer("igraph", run = function(input) igraph::is_chordal(input$igraph)$chordal, agree = agree)
}

matrix_cholesky <- peer(
  "Matrix",
  run = function(input) {
    # Matrix keeps a factor inside the matrix, and would return it the next time.
    input$matrix@factors <- list()
    Matrix::Cholesky(input$matrix, super = FALSE)
  },
  agree = function(ours, theirs, input) {
    # Minimum degree breaks ties by the order of the nodes, which moves the count by a tenth or so.
    all.equal(nrow(ours$edges), sum(theirs@colcount - 1), tolerance = 0.2)
  }
)

lapply(c(10, 5000, 50000), function(p) {
  target <- if (p == 5000) 0.5 else NA
  chordal <- function() with_peer_forms(simulate_graph(p, "decomposable", degree = 6))
  benchmark_case(
    sprintf("is_decomposable(), %d nodes", p),
    input = chordal, ours = function(input) is_decomposable(input$graph),
    peers = list(igraph_chordal(function(ours, theirs, input) all.equal(ours, theirs))),
    target = target
  )
  benchmark_case(
    sprintf("junction_tree(), %d nodes", p),
    input = chordal, ours = function(input) junction_tree(input$graph),
    peers = list(igraph_chordal(function(ours, theirs, input) {
      all.equal(sum(lengths(ours$cliques)) - sum(lengths(ours$separators)), p)
    })),
    target = target
  )
  lapply(c("grid", "cycle"), function(shape) {
    benchmark_case(
      sprintf("triangulate_graph(), %s of %d nodes", shape, p),
      input = function() with_peer_forms(simulate_graph(p, shape)),
      ours = function(input) triangulate_graph(input$graph),
      peers = list(matrix_cholesky), target = target
    )
  })
})

lapply(c(10, 20000), function(p) {
  random_graph <- function() simulate_graph(p, "random")
  most_nodes <- function(graph) graph$nodes[seq_len(0.8 * p)]
  benchmark_case(
    sprintf("ggm_graph(), edge table of %d nodes", p),
    input = function() edge_table(random_graph()), ours = function(table) ggm_graph(table)
  )
  benchmark_case(
    sprintf("is_collapsible(), %d nodes", p),
    input = random_graph, ours = function(graph) is_collapsible(graph, most_nodes(graph))
  )
  benchmark_case(
    sprintf("marginal_graph(), %d nodes", p),
    input = random_graph, ours = function(graph) marginal_graph(graph, most_nodes(graph))
  )
  benchmark_case(
    sprintf("compare_graphs(), %d nodes", p),
    input = function() list(random_graph(), random_graph()),
    ours = function(graphs) compare_graphs(graphs[[1]], graphs[[2]])
  )
})

lapply(list(c(2, 5), c(1000, 20), c(10, 5000)), function(shape) {
  overlapping <- function() {
    replicate(shape[1], simplify = FALSE, {
      edges <- simulate_graph(shape[2], "random")$edges
      ggm_graph(as.data.frame(edges), nodes = paste0("x", sample(2 * shape[2], shape[2])))
    })
  }
  label <- sprintf("%d graphs of %d nodes", shape[1], shape[2])
  benchmark_case(
    paste("combine_graphs(),", label),
    input = overlapping, ours = function(graphs) combine_graphs(graphs, "majority")
  )
  benchmark_case(
    paste("check_combination(),", label),
    input = overlapping, ours = function(graphs) check_combination(graphs)
  )
})
