// Both sides of the quickest dialogue. Given an input file it is the interactor, which sends
// numbers and expects each back.
#include <cstdio>
#include <fstream>

int main(int count, char** words) {
    int number = 0;
    if (count == 1) {
        while (std::scanf("%d", &number) == 1 && number > 0) {
            std::printf("%d\n", number);
            std::fflush(stdout);
        }
        return 0;
    }
    std::ifstream(words[1]) >> number;
    for (int reply = 0; number > 0; --number) {
        std::printf("%d\n", number);
        std::fflush(stdout);
        if (std::scanf("%d", &reply) != 1 || reply != number) return 43;
    }
    std::puts("0");
    return 42;
}
