/* The usual fast count of n queens: recursion on bitmasks, over half of the first row.
 *
 * Usage: queens N. Prints the count, then the CPU seconds that the search took.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static uint64_t count(uint32_t columns, uint32_t rising, uint32_t falling)
{
    if (!columns)
        return 1;
    uint64_t total = 0;
    for (uint32_t open = columns & ~(rising | falling); open; open &= open - 1) {
        uint32_t queen = open & -open;
        total += count(columns ^ queen, (rising | queen) >> 1, (falling | queen) << 1);
    }
    return total;
}

int main(int argc, char **argv)
{
    int n = argc == 2 ? atoi(argv[1]) : 0;
    if (n < 1 || n > 27) {
        fputs("usage: queens N, with N from 1 to 27\n", stderr);
        return 2;
    }
    clock_t start = clock();
    uint64_t total = 0;
    for (int column = 0; 2 * column < n; column++) {
        uint32_t queen = 1u << column;
        int images = 2 * column + 1 == n ? 1 : 2;
        total += images * count(((1u << n) - 1) ^ queen, queen >> 1, queen << 1);
    }
    printf("%llu %f\n", (unsigned long long)total, (double)(clock() - start) / CLOCKS_PER_SEC);
    return 0;
}
