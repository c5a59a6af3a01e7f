# Makes data/khan_genes.rda from sda 1.3.9 (GPL >= 3). Run from the package's root.
source_data <- new.env()
utils::data("khan2001", package = "sda", envir = source_data)
khan <- source_data$khan2001

# The source names its columns by clone. The symbols are model-labelled from its descriptions.
clones <- c(
  FGFR4 = "784224", SGCA = "796258", IGF2 = "296448", GAS1 = "365826", TNNT2 = "298062",
  NF2 = "769716", GLI3 = "767495", TNNT1 = "1409509", LSP1 = "143306", FDFT1 = "25725",
  FCGRT = "770394", CAV1 = "377461", CTNNA1 = "21652", CD99 = "1435862", PTPN13 = "866702",
  RCVRN = "383188", MAP1B = "629896", KIF3C = "784257", GAP43 = "44563", PIM2 = "1469292"
)
tumours <- khan$y != "non-SRBCT"
expression <- khan$x[tumours, clones]
colnames(expression) <- names(clones)
khan_genes <- data.frame(tumour = droplevels(khan$y[tumours]), expression)
save(khan_genes, file = "data/khan_genes.rda", compress = "xz", version = 2)
