// Right, and within 32 MiB in a plain build, in the ways that cost a sanitized build the most.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char* volatile kept;

// It has no external definition, so it links only where it is inlined.
inline int nine(void) { return 9; }

int dive(int depth) {
    volatile char pad[2] = {0};
    return depth == 0 ? 0 : dive(depth - 1) + pad[depth % 2];
}

int main(void) {
    const int kind = getchar();
    for (int i = 0; kind == 'b' && i < 800000; ++i) *(kept = malloc(24)) = 1;
    for (int i = 0; kind == 'c' && i < 8000; ++i) {
        kept = malloc(50000);
        memset(kept, 1, 50000);
        free(kept);
    }
    printf("%d\n", nine() + dive(kind == 'r' ? 700000 : 0));
}
