/* Put before a C or C++ solution that is built with -fsanitize-coverage=trace-pc. As the solution
   ends, it prints how often each pair of blocks ran in turn, by the pair's hash. */
#ifdef __clang__
#define SNAKEJUDGE_UNTRACED __attribute__((no_sanitize("coverage")))
#else
#define SNAKEJUDGE_UNTRACED __attribute__((no_sanitize_coverage))
#endif
#include <unistd.h>
static unsigned char snakejudge_counts[4096];
#ifdef __cplusplus
extern "C"
#endif
SNAKEJUDGE_UNTRACED void __sanitizer_cov_trace_pc(void) {
    static unsigned long last;
    unsigned long block = (char*)__builtin_return_address(0) - (char*)snakejudge_counts;
    unsigned char* count = snakejudge_counts + ((block + 31 * last) * 0x9E3779B97F4A7C15 >> 52);
    if (*count < 9) ++*count;
    last = block;
}
SNAKEJUDGE_UNTRACED __attribute__((destructor)) static void snakejudge_report(void) {
    for (int i = 0; i < 4096; ++i) snakejudge_counts[i] += '0';
    write(2, snakejudge_counts, 4096);
}
