// The softmax of each row of a matrix, as one would first write it.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { COLUMNS = 781 };

int main(int count, char **arguments) {
    int rows = count > 1 ? atoi(arguments[1]) : 0;
    float *x = malloc(sizeof(float) * rows * COLUMNS);
    float *out = malloc(sizeof(float) * rows * COLUMNS);
    for (int i = 0; i < rows * COLUMNS; i++) x[i] = (i % 1021 - 510) / 256.0f;
    for (int row = 0; row < rows; row++) {
        const float *from = x + row * COLUMNS;
        float *to = out + row * COLUMNS, most = -INFINITY, sum = 0;
        for (int i = 0; i < COLUMNS; i++) most = fmaxf(most, from[i]);
        for (int i = 0; i < COLUMNS; i++) sum += to[i] = expf(from[i] - most);
        for (int i = 0; i < COLUMNS; i++) to[i] /= sum;
    }
    for (int i = 0; i < 16; i++) printf("%g ", out[i]);
    return 0;
}
