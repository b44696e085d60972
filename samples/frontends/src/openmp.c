// OpenMP offload: a combined construct with a reduction, and a generic-mode region.
#pragma omp declare target
static double squared(double x) { return x * x; }
int clipped;
#pragma omp end declare target

double distance(const double *a, const double *b, int n) {
  double sum = 0;
#pragma omp target teams distribute parallel for reduction(+ : sum) map(to : a[0 : n], b[0 : n])
  for (int i = 0; i < n; ++i) sum += squared(a[i] - b[i]);
  return sum;
}

void clip(float *values, int n) {
#pragma omp target map(tofrom : values[0 : n])
  {
    float limit = values[0];
#pragma omp parallel for
    for (int i = 1; i < n; ++i)
      if (values[i] > limit) {
        values[i] = limit;
#pragma omp atomic
        ++clipped;
      }
  }
}
