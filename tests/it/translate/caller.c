// The other side of `callee.mlir`, with the structs that MLIR documents.

#include <stdint.h>
#include <stdio.h>

typedef struct { int32_t *allocated, *aligned; int64_t offset, sizes[2], strides[2]; } Matrix;
typedef struct { int32_t *allocated, *aligned; int64_t offset, sizes[1], strides[1]; } Vector;
typedef struct { int64_t rank; void *descriptor; } Unranked;
typedef struct { Vector column; int64_t rows; } Pair;

void _mlir_ciface_column(Pair *result, Matrix *matrix, int64_t index);
int32_t *second_half(int32_t *four);

void _mlir_ciface_show(Unranked *any) {
  Vector *v = any->descriptor;
  printf("rank %d:", (int)any->rank);
  for (int64_t i = 0; i < v->sizes[0]; i++) printf(" %d", v->aligned[v->offset + i * v->strides[0]]);
  printf("\n");
}

int main(void) {
  int32_t cells[] = {0, 1, 2, 3, 4, 5, 6};
  Matrix matrix = {NULL, cells, 1, {3, 2}, {2, 1}};
  Pair pair;
  _mlir_ciface_column(&pair, &matrix, 1);
  printf("%d rows from %d by %d\n", (int)pair.rows, (int)pair.column.offset, (int)pair.column.strides[0]);
  printf("%d\n", *second_half(cells + 1));
}
