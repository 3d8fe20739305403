// Commits the fault that its input names. A comment gives the report that the line must get.
#include <cassert>
#include <cstdio>
#include <cstring>
#include <queue>
#include <vector>

#include "helper.h"

int board[101];
int* volatile pointer;
volatile int zero = 0;

int dive(int depth) { volatile char pad[999] = {}; return depth < 0 ? 0 : dive(depth + 1) + pad[zero]; }  // recursion: stack-overflow

int main() {
    char name[20] = "";
    std::scanf("%19s", name);
    const auto is = [&](const char* text) { return std::strcmp(name, text) == 0; };
    int local[4] = {};
    std::queue<int> turns;
    std::vector<int> row(3);

    if (is("index")) board[101 + zero] = 1;  // index: index 101 out of bounds for type 'int
    if (is("global")) (pointer = board)[101 + zero] = 1;  // global: global-buffer-overflow: write of size 4
    if (is("stack")) return (pointer = local)[4 + zero];  // stack: stack-buffer-overflow: read of size 4
    if (is("heap")) return (pointer = new int[5])[5 + zero];  // heap: heap-buffer-overflow: read of size 4
    if (is("segv")) return *(pointer = reinterpret_cast<int*>(4096));  // segv: SEGV
    if (is("overflow")) return 2147483647 + (zero + 1);  // overflow: signed integer overflow
    if (is("front")) return turns.front();  // front: , in std::queue::front()
    if (is("subscript")) return row[3 + zero];  // subscript: , in std::vector::operator[]()
    if (is("at")) return row.at(3 + zero);  // at: uncaught std::out_of_range
    if (is("assert")) assert(zero == 1);  // assert: assertion 'zero == 1' failed
    if (is("header")) return divide(1, zero);
    if (is("recursion")) return dive(0);
    if (is("noisy")) {
        for (int i = 0; i < 9999; ++i) std::fputs("faults.cpp:1: runtime error: just noise\n", stderr);
        return (pointer = new int[5])[5 + zero];  // noisy: heap-buffer-overflow
    }
    if (is("leak")) pointer = new int[5];
    pointer = nullptr;
    std::puts("9");
}
