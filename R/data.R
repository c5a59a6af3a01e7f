#' Correlations from 34 studies of drinking
#'
#' The studies that Cooke and others (2016) gathered on how well the theory of planned behaviour
#' predicts alcohol consumption. The variables are subjective norm (`SN`), attitude (`ATT`),
#' perceived behavioural control (`PBC`), intention (`BI`) and behaviour (`BEH`). Fourteen studies
#' lack some of them. The third matrix has a negative eigenvalue, so [as_studies()] needs
#' `indefinite`. The file `system.file("extdata", "cooke16.csv", package = "ggmcombine")` holds the
#' same as a coding sheet, with each study's paper and year taken from its label.
#'
#' @format A list of two elements, each named by study:
#' \describe{
#'   \item{data}{34 correlation matrices of 5 variables, with `NA` for those not measured.}
#'   \item{n}{The sample sizes.}
#' }
#' @source `Cooke16` in the package metaSEM 1.5.0, by Mike Cheung, under the GPL (>= 2). It credits
#'   Cooke, R., Dahdah, M., Norman, P. and French, D. P. (2016). How well does the theory of planned
#'   behaviour predict alcohol consumption? A systematic review and meta-analysis. *Health
#'   Psychology Review*, 10(2), 148-167.
#' @examples
#' cooke16$data[[1]]
#' as_studies(cooke16, indefinite = "drop")
#' @name cooke16
#' @docType data
#' @usage cooke16
#' @keywords datasets
NULL

#' Expression of 20 genes in 83 childhood tumours
#'
#' Log expression from the microarray study of small round blue cell tumours by Khan and others
#' (2001). The genes were chosen from 2,308 because they differ between the types of tumour, so
#' correlations over all rows partly reflect the types. The first ten are highest in
#' rhabdomyosarcoma. Their symbols are model-labelled from the source's descriptions of its clones.
#'
#' @format A data frame with 83 rows, named by sample, and 21 columns:
#' \describe{
#'   \item{tumour}{A factor: Burkitt lymphoma (`BL`, 11 rows), Ewing sarcoma (`EWS`, 29),
#'     neuroblastoma (`NB`, 18) or rhabdomyosarcoma (`RMS`, 25).}
#'   \item{FGFR4, SGCA, IGF2, GAS1, TNNT2, NF2, GLI3, TNNT1, LSP1, FDFT1, FCGRT, CAV1, CTNNA1,
#'     CD99, PTPN13, RCVRN, MAP1B, KIF3C, GAP43, PIM2}{The natural logarithm of expression.}
#' }
#' @source `khan2001` in the package sda 1.3.9, by Miika Ahdesmaki and others, under the GPL (>= 3).
#'   It credits Khan and others (2001). Classification and diagnostic prediction of cancers using
#'   gene expression profiling and artificial neural networks. *Nature Medicine*, 7, 673-679.
#' @examples
#' study(khan_genes[2:7])
#' as_studies(khan_genes, by = "tumour")
#' @name khan_genes
#' @docType data
#' @usage khan_genes
#' @keywords datasets
NULL
