// Rays that are still to be traced, for a file that has defined `Branch`. GLSL has no recursion.
Branch waiting[STACK];
int waiting_count = 0;

// A short stack moves all its entries, since indexing by a variable is slow without a graphics card.
void push(Branch branch) {
#if STACK <= 10
    for (int i = STACK - 1; i > 0; i--) waiting[i] = waiting[i - 1];
    waiting[0] = branch;
#else
    waiting[waiting_count] = branch;
#endif
    waiting_count++;
}

Branch pop() {
    waiting_count--;
#if STACK <= 10
    Branch top = waiting[0];
    for (int i = 0; i < STACK - 1; i++) waiting[i] = waiting[i + 1];
    return top;
#else
    return waiting[waiting_count];
#endif
}
