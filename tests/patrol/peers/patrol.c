/* The patrol game as a hand-written state machine: the floor, with no documents, events or saves.
   cc -O2 patrol.c -lm -o PROGRAM, then PROGRAM TICKS. Prints var.score. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum step { BEGIN, OUT, REST, TURN, BACK };
struct guard { enum step step; long since, laps; float x, z, x0, z0, dx, dz, fx, fz; } guards[32];

static void aim(struct guard *g, float x, float z, enum step step, long tick) {
    g->x0 = g->x, g->z0 = g->z, g->dx = x - g->x, g->dz = z - g->z;
    float far = sqrtf(g->dx * g->dx + g->dz * g->dz);
    g->fx = g->dx / far, g->fz = g->dz / far, g->step = step, g->since = tick;
}

static int arrived(struct guard *g, long tick, int ticks) {
    float share = (float)(tick - g->since) / ticks;
    g->x = g->x0 + g->dx * share, g->z = g->z0 + g->dz * share;
    return tick - g->since == ticks;
}

int main(int argc, char **argv) {
    long score = 0, ticks = argc > 1 ? atol(argv[1]) : 0;
    for (int i = 0; i < 32; i++) guards[i].x = 2 * i;
    for (long tick = 1; tick <= ticks; tick++)
        for (int beat = 0; beat < 32; beat++) {
            struct guard *g = &guards[beat];
            if (g->step == BEGIN) aim(g, 30, 20, OUT, tick);
            else if (g->step == OUT && arrived(g, tick, 30)) g->step = REST, g->since = tick;
            else if (g->step == REST && tick - g->since == 10) g->step = TURN;
            else if (g->step == BACK && arrived(g, tick, 42))
                g->step = BEGIN, score = (score * 3 + ++g->laps + beat) % 1000003;
            if (g->step == TURN && (tick + beat) % 16 == 0) aim(g, 30, -20, BACK, tick);
        }
    printf("%ld\n", score);
}
