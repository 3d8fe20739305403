inline int divide(int a, int b) {
    return a / b;  // header: division by zero
}
