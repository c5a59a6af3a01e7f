#!/usr/bin/env bash
# Checks that the core includes no R header, and that each of its folders uses only those above it,
# and that no two of its types share a name.
source "$(dirname "$0")/common.sh"
layers=(runtime linalg graph optim data single penalised model search bayes simulate)

includes() { grep -rnE '^\s*#\s*include' "$@" || true; }

# A core file may include the standard library, Linux's advice on pages, Eigen, and the core's folders so far.
breaches() {
  local allowed='<[a-z_]+>|<sys/mman\.h>|<(unsupported/)?Eigen/\w+>' layer
  for layer in "${layers[@]}"; do
    allowed+="|\"core/$layer/\w+\.h\""
    includes "src/core/$layer" | grep -vE "include ($allowed)" || true
  done
  find src/core -mindepth 1 -maxdepth 1 | grep -vFx -f <(printf 'src/core/%s\n' "${layers[@]}") || true
}

found=$(breaches)
[ -z "$found" ] || { printf 'Outside the layers of the core:\n%s\n' "$found"; exit 1; }

# The linker would silently give two types of one name the same functions.
twins=$(grep -rhoP '^(class|struct|enum class) \K\w+(?=.*\{)' src --include='*.h' | sort | uniq -d)
[ -z "$twins" ] || { printf 'Defined in more than one header:\n%s\n' "$twins"; exit 1; }
