test_that("each condition is reported when it fails", {
  good <- check_combination(list(~ a:b + b:c, ~ b:c + c:d, ~ e:f))
  expect_true(good$graphical)
  expect_output(print(good), "graphs combine")

  conflict <- check_combination(list(~ a:b, ~ a + b, ~ b + a + c))
  expect_equal(conflict$conflicts, data.frame(from = "a", to = "b", have = 1L, lack = 2L))
  expect_output(print(conflict), "disagree on 1 edge")

  stuck <- check_combination(list(padua = ~ a:b + a:c, oslo = ~ b + c:d))
  expect_equal(stuck$overlaps$collapsible, c(FALSE, TRUE))
  expect_match(stuck$reasons, "padua.* is not collapsible")

  cycle <- check_combination(list(~ a:b, ~ b:c, ~ c:a))
  expect_match(cycle$reasons, "running intersection")
  expect_false(conflict$graphical || stuck$graphical || cycle$graphical)
})

test_that("running intersection agrees with stripping lone nodes and nested sets", {
  strips_away <- function(sets) {
    for (round in seq_along(sets)) {
      sets <- unique(lapply(sets, intersect, x = names(which(table(unlist(sets)) > 1))))
      sets <- Filter(function(set) sum(vapply(sets, function(o) all(set %in% o), NA)) == 1, sets)
    }
    length(sets) <= 1
  }
  set.seed(1)
  cases <- replicate(100, replicate(4, sample(letters[1:6], 3), FALSE), FALSE)
  checks <- lapply(cases, function(sets) check_combination(lapply(sets, list)))
  found <- vapply(checks, `[[`, NA, "running_intersection")
  expect_equal(found, vapply(cases, strips_away, NA))
  expect_setequal(found, c(TRUE, FALSE))
})

test_that("with running intersection, the verdict is that the union collapses onto every set", {
  set.seed(2)
  sets <- list(1:4, 3:6, c(5, 6, 7), c(3, 4, 8))
  verdicts <- replicate(40, {
    adjacency <- random_adjacency(8, 0.5)
    parts <- lapply(sample(sets), function(set) adjacency[set, set])
    collapses <- vapply(lapply(parts, colnames), is_collapsible, NA, graph = combine_graphs(parts))
    c(check_combination(parts)$graphical, all(collapses))
  })
  expect_equal(verdicts[1, ], verdicts[2, ])
  expect_setequal(verdicts[1, ], c(TRUE, FALSE))
})
