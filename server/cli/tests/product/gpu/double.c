// A test double of libcuda, which only the tests build. It runs no PTX. It logs what it is given,
// one JSON object to a line, refuses what the driver's reference forbids, and acts on the name of
// the kernel. Its settings are the variables DOUBLE_*.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { INVALID_VALUE = 1, OUT_OF_MEMORY = 2, NOT_INITIALIZED = 3, NO_DEVICE = 100, INVALID_CONTEXT = 201,
       INVALID_PTX = 218, NOT_FOUND = 500, NOT_READY = 600, ILLEGAL_ADDRESS = 700,
       MISALIGNED_ADDRESS = 716, INVALID_CLUSTER_SIZE = 912, NOT_YET_INVENTED = 54321 };
enum { STATIC_SHARED = 1024, MOST_SHARED = 232448, MOST_BUFFERS = 64 };

typedef struct { int id; char pad[4]; union { unsigned cluster[3]; uint64_t whole[8]; } value; } Attribute;
typedef struct { unsigned grid[3], block[3], shared; void *stream; Attribute *attributes; unsigned count; } Config;

static size_t limits[2] = {1024, 1 << 20};
static int has_launched;
static int started, device = -1, fault, running, launches, large_clusters, dynamic_shared;
static char kernel[256];
static const char *heading;
static struct { char *bytes; size_t size; } buffers[MOST_BUFFERS];

static int setting(const char *name, int usual) { return getenv(name) ? atoi(getenv(name)) : usual; }
static int ready(void) { return fault ? fault : device < 0 ? INVALID_CONTEXT : 0; }
static int is(const char *name) { return !strcmp(kernel, name); }
static FILE *journal(void) { return fopen(getenv("DOUBLE_LOG"), "a"); }

// The buffer of index i is at (i + 1) << 32, so that a test can tell an address beforehand.
static char *host(uint64_t address, size_t size) {
  uint64_t at = (address >> 32) - 1, offset = (uint32_t)address;
  return at < MOST_BUFFERS && offset + size <= buffers[at].size ? buffers[at].bytes + offset : NULL;
}

#define LIST(log, name, format, items, count) do { \
    fprintf(log, ",\"%s\":[", name); \
    for (int i = 0; i < (int)(count); i++) fprintf(log, i ? "," format : format, (items)[i]); \
    fprintf(log, "]"); \
  } while (0)

int cuInit(unsigned flags) {
  started = !flags && setting("DOUBLE_DEVICES", 1);
  return started ? 0 : NO_DEVICE;
}
int cuDriverGetVersion(int *version) { *version = setting("DOUBLE_CUDA", 13000); return 0; }
int cuDeviceGetCount(int *count) { *count = setting("DOUBLE_DEVICES", 1); return started ? 0 : NOT_INITIALIZED; }
int cuDeviceGet(int *handle, int index) { *handle = index + 100; return started ? 0 : NOT_INITIALIZED; }
int cuDeviceGetName(char *name, int size, int handle) { snprintf(name, size, "Test Double %d", handle - 100); return 0; }
int cuDeviceTotalMem_v2(size_t *bytes, int handle) { *bytes = (size_t)80 << 30; return 0; }
int cuDeviceGetAttribute(int *value, int which, int handle) {
  int sm = handle == 100 ? setting("DOUBLE_SM", 90) : 90;
  *value = which == 75 ? sm / 10 : which == 76 ? sm % 10 : MOST_SHARED;
  return which == 75 || which == 76 || which == 97 ? 0 : INVALID_VALUE;
}
int cuDevicePrimaryCtxRetain(void **context, int handle) { *context = (void *)(intptr_t)handle; return 0; }
int cuCtxSetCurrent(void *context) { device = (int)(intptr_t)context - 100; return 0; }
// The stack of each thread, and the buffer of printf.
int cuCtxSetLimit(int which, size_t value) {
  if (which > 1 || (which == 1 && has_launched)) return INVALID_VALUE;
  if (which == 0 && value > (size_t)setting("DOUBLE_STACK", 512 << 10)) return OUT_OF_MEMORY;
  limits[which] = value;
  return ready();
}
int cuGetErrorName(int error, const char **name) {
  *name = error == MISALIGNED_ADDRESS ? "CUDA_ERROR_MISALIGNED_ADDRESS" : error == NO_DEVICE ? "CUDA_ERROR_NO_DEVICE" : NULL;
  return *name ? 0 : INVALID_VALUE;
}

int cuModuleLoadDataEx(void **module, const char *ptx, unsigned count, int *options, void **values) {
  int is_bad = strstr(ptx, "nonsense") != NULL;
  void *given[64] = {0};
  for (unsigned i = 0; i < count; i++) given[options[i]] = values[i];
  if (is_bad) snprintf(given[5], (size_t)given[6], "line 9: no such instruction");
  else if (given[12]) snprintf(given[3], (size_t)given[4], "compiled %.12s", strstr(ptx, ".version"));
  FILE *log = journal();
  fprintf(log, "{\"call\":\"compile\",\"debug\":%d}\n", strstr(ptx, ", debug") != NULL);
  fclose(log);
  *module = strdup(ptx);
  return is_bad ? INVALID_PTX : ready();
}
int cuModuleUnload(void *module) { free(module); return ready(); }
int cuModuleGetFunction(void **function, void *module, const char *name) {
  char wanted[300];
  snprintf(wanted, sizeof wanted, ".entry %s(", name);
  snprintf(kernel, sizeof kernel, "%s", name);
  *function = (void *)(heading = strstr(module, wanted));
  launches = large_clusters = 0;
  dynamic_shared = 49152 - STATIC_SHARED;
  return heading ? ready() : NOT_FOUND;
}
int cuFuncGetAttribute(int *value, int which, void *function) { *value = STATIC_SHARED; return which == 1 ? 0 : INVALID_VALUE; }
int cuFuncSetAttribute(void *function, int which, int value) {
  if (which == 8 && value + STATIC_SHARED <= MOST_SHARED) dynamic_shared = value;
  else if (which == 14) large_clusters = value;
  else return INVALID_VALUE;
  return 0;
}

int cuMemAlloc_v2(uint64_t *address, size_t size) {
  uint64_t at = 0;
  while (at < MOST_BUFFERS && buffers[at].bytes) at++;
  if (!size || at == MOST_BUFFERS) return INVALID_VALUE;
  buffers[at].bytes = memset(malloc(size), 0xcd, buffers[at].size = size);
  *address = (at + 1) << 32;
  return ready();
}
int cuMemFree_v2(uint64_t address) {
  free(host(address, 1));
  memset(&buffers[(address >> 32) - 1], 0, sizeof *buffers);
  return ready();
}
int cuMemcpyHtoD_v2(uint64_t to, const void *from, size_t size) {
  return host(to, size) ? (memcpy(host(to, size), from, size), ready()) : INVALID_VALUE;
}
int cuMemcpyDtoH_v2(void *to, uint64_t from, size_t size) {
  return host(from, size) ? (memcpy(to, host(from, size), size), ready()) : INVALID_VALUE;
}

// The map is 128 times the byte of its rank.
static int encode(FILE *log, void *map, int type, unsigned rank, void *address, const uint64_t *dims,
                  const uint64_t *strides, const unsigned *steps, int interleave, int swizzle, int fill) {
  fprintf(log, ",\"type\":%d,\"address\":%lu,\"interleave\":%d,\"swizzle\":%d,\"fill\":%d",
          type, (uint64_t)address, interleave, swizzle, fill);
  LIST(log, "dims", "%lu", dims, rank);
  LIST(log, "strides", "%lu", strides, rank - 1);
  LIST(log, "element_strides", "%u", steps, rank);
  fprintf(log, "}\n");
  fclose(log);
  memset(map, rank, 128);
  return (uintptr_t)map % 64 || (uintptr_t)address % 16 || !strides ? INVALID_VALUE : ready();
}
int cuTensorMapEncodeTiled(void *map, int type, unsigned rank, void *address, const uint64_t *dims,
                           const uint64_t *strides, const unsigned *box, const unsigned *steps,
                           int interleave, int swizzle, int l2, int fill) {
  FILE *log = journal();
  fprintf(log, "{\"call\":\"tile\"");
  LIST(log, "box", "%u", box, rank);
  return encode(log, map, type, rank, address, dims, strides, steps, interleave, swizzle, fill);
}
int cuTensorMapEncodeIm2col(void *map, int type, unsigned rank, void *address, const uint64_t *dims,
                            const uint64_t *strides, const int *lower, const int *upper, unsigned channels,
                            unsigned pixels, const unsigned *steps, int interleave, int swizzle, int l2, int fill) {
  FILE *log = journal();
  fprintf(log, "{\"call\":\"im2col\",\"channels\":%u,\"pixels\":%u", channels, pixels);
  LIST(log, "lower", "%d", lower, rank - 2);
  LIST(log, "upper", "%d", upper, rank - 2);
  return encode(log, map, type, rank, address, dims, strides, steps, interleave, swizzle, fill);
}

// Of the parameter that is declared on this line.
static int parameter_bytes(const char *line) {
  const char *bracket = strpbrk(line, "[,)"), *type = strstr(line, ".param") + 6;
  return *bracket == '[' ? atoi(bracket + 1) : atoi(strchr(type, '.') + 2) / 8;
}

int cuLaunchKernelEx(const Config *config, void *function, void **arguments, void **extra) {
  const unsigned *cluster = config->count ? config->attributes->value.cluster : NULL;
  if (ready()) return ready();
  if (extra || (int)config->shared > dynamic_shared || (cluster && config->attributes->id != 4)) return INVALID_VALUE;
  if (cluster && cluster[0] * cluster[1] * cluster[2] > 8 && !large_clusters) return INVALID_CLUSTER_SIZE;
  FILE *log = journal();
  fprintf(log, "{\"call\":\"launch\",\"kernel\":\"%s\",\"process\":%d,\"device\":%d,\"shared\":%u",
          kernel, getpid(), device, config->shared);
  fprintf(log, ",\"stack\":%zu,\"printf\":%zu", limits[0], limits[1]);
  LIST(log, "grid", "%u", config->grid, 3);
  LIST(log, "block", "%u", config->block, 3);
  LIST(log, "cluster", "%u", cluster, cluster ? 3 : 0);
  fprintf(log, ",\"args\":\"");
  const char *next = heading, *end = strchr(heading, ')');
  for (int at = 0; (next = strstr(next + 1, ".param")) && next < end; at++) {
    for (int i = 0; i < parameter_bytes(next); i++) fprintf(log, "%02x", ((unsigned char *)arguments[at])[i]);
    fprintf(log, " ");
  }
  fprintf(log, "\"}\n");
  fclose(log);
  has_launched = running = ++launches;

  // add(buffer, i32) adds the number to one element for each thread.
  if (is("add") || is("unsteady")) {
    uint32_t *words = (uint32_t *)host(*(uint64_t *)arguments[0], 4 * config->block[0]);
    if (!words) fault = ILLEGAL_ADDRESS;
    for (unsigned i = 0; words && i < config->block[0]; i++) words[i] += *(uint32_t *)arguments[1] * (is("add") ? 1 : launches);
  }
  return 0;
}

int cuCtxSynchronize(void) {
  if (is("misaligned") || (is("second_faults") && launches == 2)) fault = MISALIGNED_ADDRESS;
  if (is("novel")) fault = NOT_YET_INVENTED;
  if (is("crashes")) abort();
  if (is("greets")) printf("hello\n");
  while (is("chatters")) printf("and so on\n");
  while (is("endless")) pause();
  running = 0;
  return ready();
}

int cuEventCreate(void **event, unsigned flags) { *event = calloc(1, sizeof(int)); return ready(); }
int cuEventDestroy_v2(void *event) { free(event); return ready(); }
int cuEventRecord(void *event, void *stream) { *(int *)event = launches; return ready(); }
int cuEventElapsedTime(float *milliseconds, void *start, void *end) {
  static const float times[] = {9, 0.25, 0.75, 0.5, 0.125};
  *milliseconds = *(int *)end == *(int *)start + 1 ? times[*(int *)start % 5] : -1;
  return running ? NOT_READY : ready();
}
