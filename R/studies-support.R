# For each of `edges`, over the independent `studies` that saw it:
# size:      their effective size.
# rows:      the most individuals in any one of them.
# inflation: how far its missing values make the variance exceed that which the sizes imply.
# bartlett:  how far a small sample lifts the mean of its likelihood ratio above 1.
pair_support <- function(studies, sizes, variables, edges) {
  size <- rows <- assumed <- variance <- total <- means <- numeric(nrow(edges))
  for (k in seq_along(studies)) {
    counts <- own_pair_sizes(studies[[k]], variables, edges)
    seen <- which(counts > 0)
    share <- pmin.int(counts[seen] / studies[[k]]$n, 1)
    size[seen] <- size[seen] + sizes[[k]] * share
    assumed[seen] <- assumed[seen] + sizes[[k]]
    variance[seen] <- variance[seen] + sizes[[k]] / share
    rows <- pmax.int(rows, counts)
    total <- total + counts
    means[seen] <- means[seen] + 1
  }
  list(
    size = size, rows = rows, inflation = variance / assumed,
    bartlett = total / (total - means - 1.5)
  )
}
