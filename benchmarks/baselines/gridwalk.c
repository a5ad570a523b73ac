/* A plain depth-first count of self-avoiding walks, on a flat grid of visited squares.
 *
 * Usage: gridwalk N, built with -DSOUTH=1 for the moves ENSW or -DSOUTH=0 for ENW, so that the
 * compiler knows the moves. Prints the count, then the CPU seconds that the search took.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { LONGEST = 39, WIDTH = 2 * LONGEST + 1 };

static unsigned char visited[WIDTH * WIDTH];

static uint64_t count(unsigned char *square, int steps)
{
    if (!steps)
        return 1;
    uint64_t total = 0;
    *square = 1;
    if (!square[1])
        total += count(square + 1, steps - 1);
    if (!square[WIDTH])
        total += count(square + WIDTH, steps - 1);
    if (!square[-1])
        total += count(square - 1, steps - 1);
    if (SOUTH && !square[-WIDTH])
        total += count(square - WIDTH, steps - 1);
    *square = 0;
    return total;
}

int main(int argc, char **argv)
{
    int n = argc == 2 ? atoi(argv[1]) : -1;
    if (n < 0 || n > LONGEST) {
        fputs("usage: gridwalk N, with N from 0 to 39\n", stderr);
        return 2;
    }
    clock_t start = clock();
    uint64_t total = count(visited + LONGEST * WIDTH + LONGEST, n);
    printf("%llu %f\n", (unsigned long long)total, (double)(clock() - start) / CLOCKS_PER_SEC);
    return 0;
}
