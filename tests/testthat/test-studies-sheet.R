sheet_with <- function(headers, check = FALSE) {
  typed(
    paste(c("Authors,Year,N,prop_female,alpha_a,Country", headers), collapse = ","),
    'Ann,2001,"1,200",.5,.8,NO,.41,-.2,-.33*', "Bo,2003,88,.6,NR,CL,.35,-,-.25", ",,,,,,,,",
    "Bo,2003,70,.6,.7,CL,.3,NR,\u2212.2",
    check = check
  )
}

test_that("a pair may be spelt in any usual way, and its names may hold the separator", {
  spellings <- c(
    "%s_%s", "%s-%s", "r_%s_%s", "%s~~%s", "%s with %s", "r(%s;%s)", "%s_%s_r", "es_%s_%s"
  )
  for (names in list(c("a", "b", "c"), c("a", "work_load", "b"), c("PHQ_1", "PHQ_2", "PHQ_3"))) {
    for (spelling in spellings) {
      for (check in c(FALSE, TRUE)) {
        sheet <- sheet_with(sprintf(spelling, names[c(1, 1, 2)], names[c(2, 3, 3)]), check)
        studies <- as_studies(sheet)
        expect_named(studies, c("Ann", "Bo_1", "Bo_2"))
        expect_identical(studies$Ann$variables, names, info = spelling)
        expect_equal(c(studies$Ann$n, lower_cells(studies$Ann)), c(1200, 0.41, -0.2, -0.33))
        expect_identical(nrow(studies$Bo_2$unobserved), 1L)
      }
    }
  }
})

test_that("the shipped sheet is the collection that it was made from, however it is saved", {
  path <- system.file("extdata", "cooke16.csv", package = "ggmcombine")
  read <- function(x) quietly(as_studies(x, indefinite = "drop"))
  expected <- pair_table(combine_studies(read(cooke16)))
  sheet <- read.csv(path)
  text <- data.frame(lapply(sheet, function(x) ifelse(is.na(x), "NR", paste0(" ", x))))
  windows <- saved_and_read(sheet, write = function(x, path) {
    write.table(x, path, sep = ",", row.names = FALSE, eol = "\r\n", na = "-")
  })
  for (form in list(sheet, text, windows, saved_and_read(sheet), rbind(sheet, NA))) {
    expect_equal(pair_table(combine_studies(read(form))), expected)
  }
})

test_that("the other columns describe the studies, also in a subset", {
  studies <- as_studies(sheet_with(c("a_b", "a_c", "b_c")), cluster = "Authors")
  described <- summary(studies[3:1])$characteristics
  expect_equal(described$alpha_a, c(0.7, NA, 0.8))
  expect_identical(described$Country, c("CL", "CL", "NO"))
  expect_output(print(studies), "2 clusters.*a row for each study.*Described by.*Year")
  rows <- as_studies(cbind(iris, site = c("u", "v", "v")[iris$Species]), by = "Species")
  expect_identical(summary(rows)$characteristics$site, c("u", "v", "v"))
})

test_that("a sheet may give each pair its own size, or Fisher's z", {
  sheet <- typed("id,n,r_a_b,r_a_c,r_b_c,n_a_c", "7,100,.4,.3,.2,40")
  expect_equal(summary(as_studies(sheet))$pair_sizes[c(2, 3, 6)], c(100, 40, 100))
  z <- as_studies(typed("n,z_a_b,z_a_c,z_b_c", "100,.4,.3,.2"))
  expect_equal(lower_cells(z[[1]]), tanh(c(0.4, 0.3, 0.2)))
})

test_that("a slip in a column of correlations does not make it a description", {
  read <- function(row) as_studies(typed("study,n,a_b,a_c,b_c", row))
  expect_fault(read("A,50,.1,.2,41"), "beyond_one", "41")
  expect_fault(read("A,50,.1,.2,see text"), "not_numeric", c("b_c", "see text"))
  expect_fault(read("A,,.1,.2,.3"), "argument", "n")
})

test_that("samples numbered within articles stay apart, and an id may only number rows", {
  nested <- typed(
    "article,study,var1,var2,r,n", "A,1,x,y,.3,100", "A,2,y,z,.2,60", "B,1,x,z,.1,80",
    "B,2,x,y,.4,45"
  )
  expect_named(as_studies(nested), c("A_1", "A_2", "B_1", "B_2"))
  nested$study[2] <- "pilot"
  expect_length(as_studies(nested), 4)
  numbered <- typed("id,paper,var1,var2,r,n", "1,A,x,y,.3,100", "2,A,x,z,.2,100", "3,B,x,y,.4,45")
  expect_named(as_studies(numbered), c("A", "B"))
  expect_length(as_studies(numbered[1:2, -2]), 1)
  numbered$paper[2] <- "a"
  expect_message(studies <- as_studies(numbered), '"a" to be study "A"')
  expect_named(studies, c("A", "B"))
})

test_that("metafor's tables give the correlations that they were made from", {
  skip_if_not_installed("metafor")
  craft <- metadat::dat.craft2003
  expected <- pair_table(combine_studies(craft))
  kept <- c("study", "var1", "var2", "yi", "vi")
  z <- metafor::escalc("ZCOR", ri = ri, ni = ni, data = craft)[kept]
  r <- metafor::escalc("COR", ri = ri, ni = ni, data = craft)[kept]
  both <- lapply(c(FALSE, TRUE), function(rtoz) {
    metafor::rcalc(ri ~ var1 + var2 | study, ni = ni, data = craft, rtoz = rtoz)
  })
  for (form in c(list(z, r, saved_and_read(z), saved_and_read(r)), both)) {
    expect_equal(pair_table(combine_studies(form)), expected, tolerance = 1e-6)
  }
})

test_that("two measures of one construct are averaged on request", {
  long <- typed("study,var1,var2,r,n", "A,x1,y,.3,100", "A,x2,y,.4,90", "A,x1,x2,.8,100")
  expect_message(
    studies <- as_studies(long, rename = list(x = c("x1", "x2")), duplicates = "average"), "1 pair"
  )
  expect_equal(c(lower_cells(studies$A), studies$A$n), c(0.35, 95))
  expect_fault(as_studies(list(swiss), duplicates = "average"), "argument", "duplicates")
})

test_that("variables keep the order of the input in every subset", {
  set.seed(1)
  long <- typed("study,var1,var2,r,n", "A,a,b,,90", "A,b,c,.3,90", "B,c,d,.2,80", "C,a,c,.1,70")
  padded <- quietly(as_studies(cooke16, indefinite = "drop"))
  for (studies in list(as_studies(long), padded)) {
    all <- colnames(summary(studies)$measured)
    expect_identical(all, if (length(all) == 4) letters[1:4] else colnames(cooke16$data[[1]]))
    for (run in 1:8) {
      nodes <- combine_studies(studies[sample(length(studies), 2)])$graph$nodes
      expect_identical(nodes, intersect(all, nodes))
    }
  }
})
