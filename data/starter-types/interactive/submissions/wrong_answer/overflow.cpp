// Every solution in this folder must fail some case. This one keeps the sum in 32 bits.
#include <cstdio>

int main() {
    int count = 0;
    long long sum = 0;
    std::scanf("%d", &count);
    for (int i = 0; i < count; ++i) {
        long long number = 0;
        std::printf("? %d\n", i + 1);
        std::fflush(stdout);
        std::scanf("%lld", &number);
        sum += number;
    }
    std::printf("! %d\n", static_cast<int>(sum));
}
