library(testthat)
library(ggmcombine)

test_check("ggmcombine")
