// The product of two square matrices of floats, as one would first write it.
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments) {
    int n = count > 1 ? atoi(arguments[1]) : 0;
    float *a = malloc(sizeof(float) * n * n);
    float *b = malloc(sizeof(float) * n * n);
    float *c = malloc(sizeof(float) * n * n);
    for (int i = 0; i < n * n; i++) {
        a[i] = (i % 1021 - 510) / 256.0f;
        b[i] = (i % 1019 - 509) / 256.0f;
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            float sum = 0;
            for (int k = 0; k < n; k++) sum += a[i * n + k] * b[k * n + j];
            c[i * n + j] = sum;
        }
    }
    for (int i = 0; i < 16; i++) printf("%g ", c[i]);
    return 0;
}
