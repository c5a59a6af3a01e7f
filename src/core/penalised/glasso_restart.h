// The glasso on a covariance matrix that is near one whose solution is known.
#pragma once

#include "core/penalised/glasso_component.h"

namespace ggm {

struct GlassoRestart {
  const SparseSymmetric& precision;
  ConstMatrixRef covariance;  // Its inverse.
};

// The tolerance is on the correlation scale. Of the certificate, only the residual is meaningful.
GlassoFit restart_glasso(Matrix covariance, PenaltyWeights weights, double lambda,
                         const GlassoRestart& start, const GlassoOptions& options,
                         const Runtime& runtime);

// diag(scale) matrix diag(scale).
SparseSymmetric scaled(SparseSymmetric matrix, const Vector& scale);

}  // namespace ggm
