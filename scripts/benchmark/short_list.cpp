// A validator that keeps the inputs of the starter's problem small.
#include <cstdio>

int main() {
    int count = 0;
    if (std::scanf("%d", &count) != 1 || count < 1 || count > 20) return 43;
    for (long long number = 0; count > 0; --count) {
        if (std::scanf("%lld", &number) != 1 || number < -1000 || number > 1000) return 43;
    }
    return 42;
}
