/* What the test programs call. */
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

static _Atomic int64_t acquired, released;

void print(int64_t value) { printf("%" PRId64 "\n", value); }

/* Which NaN an instruction gives is not specified. */
void print_float(double value) { value == value ? printf("%a\n", value) : puts("nan"); }

void *acquire(void) {
  acquired++;
  return calloc(16, sizeof(int64_t));
}

void release(void *block) {
  released++;
  free(block);
}

void print_balance(void) {
  print(acquired);
  print(released);
}
