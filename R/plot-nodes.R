# The nodes of a network plot: their size, labels, groups and rings.

# Up to the first count every node is labelled, and up to the second if no name needs a key.
labelled_nodes_limit <- 60L
short_named_nodes_limit <- 120L
labelled_hubs <- 15L

# In a layout of side 1.
node_radius <- function(size) {
  min(0.125, 0.3 / sqrt(size))
}

# How many letters fit across a node.
label_room <- function(size) {
  if (size <= 10L) 11L else if (size <= 30L) 5L else 4L
}

# A row for each node: its place, `radius`, `name`, and `label`, which is NA if it has none.
node_frame <- function(graph, positions, labels, short_labels) {
  size <- length(graph$nodes)
  names <- encodeString(graph$nodes)
  lines <- if (size %in% 1:10) in_two_lines(names) else names
  widths <- vapply(strsplit(lines, "\n", fixed = TRUE), function(x) max(text_width(x)), 0L)
  fitting <- widths <= label_room(size)
  keyless <- all(fitting) || !is.null(short_labels)
  named <- seq_len(size) %in% labelled_nodes(graph, positions, labels, keyless)
  list2DF(list(
    x = unname(positions[, 1L]), y = unname(positions[, 2L]), name = names,
    label = replace(short_names(graph$nodes, short_labels, fitting), !named, NA),
    radius = ifelse(named, node_radius(min(size, short_named_nodes_limit)), node_radius(size) / 2)
  ))
}

short_names <- function(nodes, short_labels, fitting) {
  names <- encodeString(nodes)
  numbers <- as.character(seq_along(nodes))
  if (rlang::is_bool(short_labels)) {
    return(if (short_labels) numbers else names)
  }
  if (!is.null(short_labels)) {
    given <- node_values(short_labels, nodes, "short_labels")
    return(ifelse(is.na(given), names, as.character(given)))
  }
  room <- min(label_room(length(nodes)), 5L)
  words <- gsub("[._]+", " ", names[!fitting])
  # abbreviate() warns of letters that it takes for consonants.
  names[!fitting] <- suppressWarnings(abbreviate(words, room - 1L, named = FALSE))
  if (anyDuplicated(names) || any(text_width(names[!fitting]) > room)) numbers else names
}

# One of the user's `values` for each node, from a vector that is named or in their order.
node_values <- function(values, nodes, arg) {
  if (!is.atomic(values) || (is.null(names(values)) && length(values) != length(nodes))) {
    abort_argument(values, arg, "a vector that is named by the variables, or has a value for each")
  }
  if (is.null(names(values))) {
    return(values)
  }
  match_variables(names(values), nodes, arg)
  unname(values[match(nodes, names(values))])
}

labelled_nodes <- function(graph, positions, labels, keyless) {
  size <- length(graph$nodes)
  if (is.character(labels)) {
    return(match_variables(labels, graph$nodes, "labels"))
  }
  if (is.null(labels) && size > (if (keyless) short_named_nodes_limit else labelled_nodes_limit)) {
    return(without_overlaps(utils::head(hubs(graph), labelled_hubs), positions))
  }
  if (!is.null(labels) && !rlang::is_bool(labels)) {
    abort_argument(labels, "labels", "TRUE, FALSE, NULL or names of variables")
  }
  if (isFALSE(labels)) integer() else seq_len(size)
}

# Leaves out each of `nodes` whose label would cover that of an earlier one.
without_overlaps <- function(nodes, positions) {
  add_if_clear <- function(kept, node) {
    gaps <- colSums((t(positions[kept, , drop = FALSE]) - positions[node, ])^2)
    if (any(sqrt(gaps) < 2 * node_radius(short_named_nodes_limit))) kept else c(kept, node)
  }
  Reduce(add_if_clear, nodes, integer())
}

# The sentence that explains the short labels. No line breaks beside an equals sign.
label_key <- function(nodes) {
  short <- which(nodes$label != nodes$name)
  if (length(short) > 0L) {
    entries <- paste0(nodes$label[short], "=", clip_names(nodes$name[short], 60L))
    paste0(paste(entries, collapse = "; "), ".")
  }
}

node_groups <- function(groups, nodes) {
  if (is.list(groups)) {
    check_named_list(groups, "groups")
    labels <- factor(rep(names(groups), lengths(groups)), unique(names(groups)))
    members <- lapply(groups, function(x) if (is.numeric(x)) nodes[x] else as.character(x))
    groups <- stats::setNames(labels, unlist(members, use.names = FALSE))
  }
  droplevels(as.factor(node_values(groups, nodes, "groups")))
}

# Evenly spaced in lightness, so that they differ in grey too. The hues are Okabe and Ito's.
group_colours <- function(count) {
  lightness <- seq(94, max(94 - 24 * (count - 1), 30), length.out = count)
  hues <- rep_len(c(85, 235, 45, 160, 325, 250, 20, 120), count)
  list(fill = grDevices::hcl(hues, 55, lightness), dark = lightness < 58)
}

# Polygons that cover `share` of a disc around each node, clockwise from the top.
node_sectors <- function(nodes, scale = 1, share = 1) {
  steps <- if (nrow(nodes) > short_named_nodes_limit) 16L else 48L
  angle <- 2 * pi * outer(c(0, seq(0, 1, length.out = steps)), rep_len(share, nrow(nodes)))
  node <- c(col(angle))
  on_rim <- c(row(angle)) > 1L | identical(share, 1)
  radius <- nodes$radius[node] * scale * on_rim
  sectors <- nodes[node, intersect(c("x", "y", "group"), names(nodes)), drop = FALSE]
  sectors[c("x", "y", "node")] <- list(
    sectors$x + radius * sin(c(angle)), sectors$y + radius * cos(c(angle)), node
  )
  sectors
}

# `nodes` may also have a `group`, and the `share` of a ring to fill.
node_layers <- function(nodes) {
  if (nrow(nodes) == 0L) {
    return(NULL)
  }
  ink <- plot_colours[["ink"]]
  discs <- function(scale, share = 1, mapping = aes(group = .data$node), colour = ink, ...) {
    ggplot2::geom_polygon(
      mapping, node_sectors(nodes, scale, share),
      colour = colour, linewidth = min(0.3, 2.2 / sqrt(nrow(nodes))), ...
    )
  }
  inner <- if (is.null(nodes$share)) 1 else 0.78
  colours <- group_colours(max(nlevels(nodes$group), 1L))
  nodes$dark <- seq_len(nrow(nodes)) %in% which(colours$dark[nodes$group])
  named <- !is.na(nodes$label)
  nodes$room <- 0.92 * inner * nodes$radius
  list(
    if (inner < 1) discs(1, fill = "white"),
    if (inner < 1) discs(1, nodes$share, colour = NA, fill = "grey30"),
    if (is.null(nodes$group)) discs(inner, fill = "white"),
    if (!is.null(nodes$group)) {
      list(
        discs(inner, mapping = aes(group = .data$node, fill = .data$group)),
        ggplot2::scale_fill_manual(
          NULL,
          values = colours$fill, breaks = levels(nodes$group), na.value = "white",
          guide = ggplot2::guide_legend(order = 3L, ncol = legend_columns(levels(nodes$group)))
        )
      )
    },
    if (any(named)) geom_fitted_text(nodes[named, ])
  )
}

# As many as fit a journal's column.
legend_columns <- function(labels) {
  max(min(length(labels), 60L %/% (max(text_width(labels)) + 7L)), 1L)
}
