# Massa and Chiogna's composition: select in each study, then join the graphs.

default_composition <- list(direction = "both", criterion = "ebic", ebic_gamma = 0.25)

# One of the package's selectors is kept by name, so that a saved fit holds none of its code.
composition_args <- function(select, select_args) {
  if (is.null(select)) {
    select <- "select_stepwise"
    if (length(select_args) == 0L) select_args <- default_composition
  }
  selectors <- grep("^select_", getNamespaceExports("ggmcombine"), value = TRUE)
  if (is.function(select)) {
    select <- Find(function(name) identical(get(name), select), selectors) %||% select
  } else if (!rlang::is_string(select, selectors)) {
    abort_argument(select, "select", "a function, such as select_glasso")
  }
  check_named_list(select_args, "select_args")
  if (any(c("force", "forbid") %in% names(select_args))) {
    abort_ggm("argument", c(
      "{.arg select_args} can't hold {.arg force} or {.arg forbid}.",
      i = "Give them to {.fn combine_studies} itself, which hands each study its part."
    ))
  }
  list(select = select, select_args = select_args)
}

# `heterogeneity`, where given, stands in for that of the studies.
compose_studies <- function(studies, args, heterogeneity = NULL) {
  constraints <- combination_constraints(studies, args)
  tasks <- Map(list, study = studies, name = names(studies))
  selections <- map_replicates(tasks, study_selector(args))
  ballots <- Map(as_ballot, selections, studies, MoreArgs = list(args = args))
  votes <- edge_votes(ballots, lapply(studies, list))
  joined <- function(rule) settle_votes(votes, rule, study_field(studies, "n"))$edges
  edges <- joined(if (args$conflict == "likelihood") "intersection" else args$conflict)
  model <- joint_model(studies, args$effects, args$scale, heterogeneity)
  fit <- if (args$conflict == "likelihood") {
    disputed <- setdiff_edges(joined("union"), edges, length(model$variables))
    search_joint(model, constraints, args$ebic_gamma, edges, disputed)
  } else {
    fit_joint(model, edges)
  }
  new_combination(
    model, fit, composition_method(args$select),
    remedy = 'Use `method = "joint"`, or a selector or a `conflict` rule that keeps fewer edges.',
    selector = list(name = "combine_studies", args = args), selections = selections,
    check = check_votes(votes), conflict = args$conflict
  )
}

composition_method <- function(select) {
  selector <- if (is.character(select)) sprintf(" by %s()", select)
  paste0("graphs selected in each study", selector, ", then joined")
}

# Made apart, so that a worker is sent the arguments and its own studies alone.
study_selector <- function(args) {
  force(args)
  function(task) in_study(task$name, select_in_study(task$study, args))
}

select_in_study <- function(x, args) {
  select <- if (is.character(args$select)) get(args$select) else args$select
  constraints <- lapply(args[c("force", "forbid")], observed_part, list(x))
  accepted <- names(formals(select))
  wanted <- vapply(constraints, function(graph) nrow(graph$edges) > 0L, NA) &
    (names(constraints) %in% accepted | "..." %in% accepted)
  selection <- do.call(select, c(list(quote(x)), constraints[wanted], args$select_args))
  if (inherits(selection, "ggm_estimate")) selection else as_graph(selection, x$variables, "select")
}

# A study's selection as it enters the vote: obeying the constraints, whether or not the selector
# did, and with no edge that the study did not observe.
as_ballot <- function(selection, x, args) {
  size <- length(x$variables)
  edges <- observed_part(as_graph(selection, x$variables, "select"), list(x))$edges
  edges <- union_edges(edges, observed_part(args$force, list(x))$edges, size)
  new_graph(x$variables, setdiff_edges(edges, edges_among(args$forbid, x$variables), size))
}
