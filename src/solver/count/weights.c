/* Turns each part's counts into probabilities. It finds the tilt (see weights.h), adds up the
 * parts' distributions in a balanced tree, and hands the result back down the tree to each part. */
#include "solver/count/weights.h"

#include <math.h>
#include <string.h>

#include "solver/count/sweep.h"

/* Fewer than 1e7 values are ever dropped, so results are good to 1e7 * NEGLIGIBLE / MIN_CHANCE. */
#define NEGLIGIBLE 1e-40
#define MIN_CHANCE 1e-25
#define MAX_LOG_TILT 700.0

enum {
    MAX_TILT_ROUNDS = 40,
};

typedef struct {
    ms_tally *const *tallies;
    uint32_t count;
    uint32_t interior;
    double mines;
    double log_tilt;
    double log_scale; /* The logarithm of all that was divided out to get probabilities. */
    ms_arena *arena;
} weigher;

/* The distribution of the mines in a run of parts: one part, or two halves. */
typedef struct node {
    ms_tally sum;
    const struct node *halves;
} node;

static double tilted_log(const ms_tally *tally, uint32_t i, double log_tilt) {
    return tally->values[i] > 0 ? log(tally->values[i]) + log_tilt * i : -INFINITY;
}

static double tilted_peak(const ms_tally *tally, double log_tilt) {
    double peak = -INFINITY;
    for (uint32_t i = 0; i < tally->length; i++) {
        const double value = tilted_log(tally, i, log_tilt);
        peak = value > peak ? value : peak;
    }
    return peak;
}

static double tilted_risk(double log_tilt) {
    return 1 / (1 + exp(-log_tilt));
}

typedef struct {
    double mean, variance;
} moments;

static moments tilted_moments(const weigher *all) {
    const double risk = tilted_risk(all->log_tilt);
    moments total = {all->interior * risk, all->interior * risk * (1 - risk)};
    for (uint32_t part = 0; part < all->count; part++) {
        const ms_tally *tally = all->tallies[part];
        const double peak = tilted_peak(tally, all->log_tilt);
        double mass = 0;
        double first = 0;
        double second = 0;
        for (uint32_t i = 0; i < tally->length; i++) {
            const double value = exp(tilted_log(tally, i, all->log_tilt) - peak);
            mass += value;
            first += value * i;
            second += value * i * i;
        }
        const double mean = first / mass;
        total.mean += tally->fewest + mean;
        total.variance += fmax(second / mass - mean * mean, 0);
    }
    return total;
}

/* Finds a tilt at which the expected number of mines is within `deviations` standard deviations of
 * the true number. It uses Newton's method, and bisects where that would leave the known bounds. */
static void find_tilt(weigher *all, double deviations) {
    double frontier = 0;
    for (uint32_t part = 0; part < all->count; part++)
        frontier += all->tallies[part]->fewest + (all->tallies[part]->length - 1) / 2.0;
    const double inside = fmin(fmax(all->mines - frontier, 0), all->interior);
    all->log_tilt = log((inside + 0.5) / (all->interior - inside + 0.5));

    double low = -MAX_LOG_TILT;
    double high = MAX_LOG_TILT;
    for (int round = 0; round < MAX_TILT_ROUNDS; round++) {
        const moments total = tilted_moments(all);
        const double excess = total.mean - all->mines;
        if (fabs(excess) <= deviations * sqrt(total.variance) + 1e-3)
            return;
        *(excess > 0 ? &high : &low) = all->log_tilt;
        const double next = all->log_tilt - excess / (total.variance + 1e-9);
        all->log_tilt = next > low && next < high ? next : (low + high) / 2;
    }
}

static void trim(ms_tally *sum) {
    while (sum->length > 1 && sum->values[sum->length - 1] < NEGLIGIBLE)
        sum->length--;
    for (; sum->length > 1 && sum->values[0] < NEGLIGIBLE; sum->length--) {
        sum->values++;
        sum->fewest++;
    }
}

static bool build_leaf(weigher *all, const ms_tally *tally, node *leaf) {
    double *values = ms_arena_take(all->arena, tally->length, sizeof *values);
    if (!values)
        return false;
    const double peak = tilted_peak(tally, all->log_tilt);
    double mass = 0;
    for (uint32_t i = 0; i < tally->length; i++) {
        values[i] = exp(tilted_log(tally, i, all->log_tilt) - peak);
        mass += values[i];
    }
    for (uint32_t i = 0; i < tally->length; i++)
        values[i] /= mass;
    all->log_scale += peak + log(mass) + all->log_tilt * tally->fewest;
    *leaf = (node){{tally->fewest, tally->length, values}, NULL};
    trim(&leaf->sum);
    return true;
}

/* Finds the distribution of the mines in `count` parts, from those of their two halves. The likely
 * totals of n parts span only about sqrt(n) values, so each level of the tree costs about n
 * steps. */
static bool build(weigher *all, ms_tally *const *tallies, uint32_t count, node *root) {
    if (count == 1)
        return build_leaf(all, *tallies, root);
    node *halves = ms_arena_take(all->arena, 2, sizeof *halves);
    if (!halves || !build(all, tallies, count / 2, &halves[0]) ||
        !build(all, tallies + count / 2, count - count / 2, &halves[1]))
        return false;

    const ms_tally a = halves[0].sum;
    const ms_tally b = halves[1].sum;
    const uint32_t length = a.length + b.length - 1;
    double *values = ms_arena_take(all->arena, length, sizeof *values);
    if (!values || !ms_budget_spend(all->arena->budget, (uint64_t)a.length * b.length))
        return false;
    memset(values, 0, length * sizeof *values);
    for (size_t i = 0; i < a.length; i++)
        for (size_t j = 0; j < b.length; j++)
            values[i + j] += a.values[i] * b.values[j];
    *root = (node){{a.fewest + b.fewest, length, values}, halves};
    trim(&root->sum);
    return true;
}

static void set_weight(ms_tally *tally, uint32_t i, double probability) {
    if (tally->values[i] > 0)
        tally->values[i] = fmax(probability / tally->values[i], MS_MIN_WEIGHT);
}

static void weigh_by_tilt(ms_tally *const *tallies, uint32_t count, double log_tilt) {
    for (uint32_t part = 0; part < count; part++) {
        ms_tally *tally = tallies[part];
        const double peak = tilted_peak(tally, log_tilt);
        for (uint32_t i = 0; i < tally->length; i++)
            set_weight(tally, i, exp(tilted_log(tally, i, log_tilt) - peak));
    }
}

/* Gives every part under `root` its weights. The node's value i times `fit[i]` is the probability
 * of that total on the whole board. Each half gets such a `fit` of its own, down to single parts.
 * Returns false where a part got only an estimate. */
static bool hand_down(weigher *all, ms_tally *const *tallies, uint32_t count, const node *root,
                      const double *fit) {
    const ms_tally sum = root->sum;
    if (count == 1) {
        for (uint32_t i = 0; i < (*tallies)->length; i++) {
            const uint32_t kept = (*tallies)->fewest + i - sum.fewest;
            set_weight(*tallies, i, kept < sum.length ? sum.values[kept] * fit[kept] : 0);
        }
        return true;
    }

    bool exact = true;
    for (int side = 0; side < 2; side++) {
        const ms_tally own = root->halves[side].sum;
        const ms_tally other = root->halves[!side].sum;
        ms_tally *const *own_tallies = side ? tallies + count / 2 : tallies;
        const uint32_t own_count = side ? count - count / 2 : count / 2;
        const ms_arena start = *all->arena;
        double *own_fit = ms_arena_take(all->arena, own.length, sizeof *own_fit);
        if (!own_fit) {
            weigh_by_tilt(own_tallies, own_count, all->log_tilt);
            exact = false;
            continue;
        }
        memset(own_fit, 0, own.length * sizeof *own_fit);
        for (uint32_t j = 0; j < other.length; j++) {
            const int64_t shift = (int64_t)own.fewest + other.fewest + j - sum.fewest;
            const int64_t end = sum.length - shift < own.length ? sum.length - shift : own.length;
            for (int64_t i = shift < 0 ? -shift : 0; i < end; i++)
                own_fit[i] += other.values[j] * fit[i + shift];
        }
        exact &= hand_down(all, own_tallies, own_count, &root->halves[side], own_fit);
        ms_arena_rewind(all->arena, start);
    }
    return exact;
}

static double log_factorial(double n) {
    int sign;
    return lgamma_r(n + 1, &sign); /* Plain lgamma writes to a global. */
}

/* For each total of the frontier, writes the tilted probability that the interior holds all the
 * other mines. */
static void fit_interior(weigher *all, const ms_tally *frontier, double *fit) {
    const double cells = all->interior;
    const double log_mass = cells * log1p(exp(all->log_tilt));
    double log_ways = NAN;
    for (uint32_t i = 0; i < frontier->length; i++) {
        const double mines = all->mines - frontier->fewest - i;
        fit[i] = 0;
        if (mines < 0 || mines > cells)
            continue;
        if (isnan(log_ways))
            log_ways = log_factorial(cells) - log_factorial(mines) - log_factorial(cells - mines);
        else
            log_ways += log((mines + 1) / (cells - mines));
        fit[i] = exp(log_ways + mines * all->log_tilt - log_mass);
    }
    all->log_scale += log_mass;
}

/* Returns false, with the tallies as they were, where the exact weights are out of reach. */
static bool weigh_exactly(weigher *all, ms_weighing *result) {
    node root = {{0, 1, &(double){1}}, NULL};
    if (all->count > 0 && !build(all, all->tallies, all->count, &root))
        return false;
    double *fit = ms_arena_take(all->arena, root.sum.length, sizeof *fit);
    if (!fit)
        return false;
    fit_interior(all, &root.sum, fit);

    double chance = 0;
    double inside = 0;
    for (uint32_t i = 0; i < root.sum.length; i++) {
        chance += root.sum.values[i] * fit[i];
        inside += root.sum.values[i] * fit[i] * (all->mines - root.sum.fewest - i);
    }
    if (chance < MIN_CHANCE)
        return false;
    for (uint32_t i = 0; i < root.sum.length; i++)
        fit[i] /= chance;

    result->interior_risk = all->interior ? inside / chance / all->interior : 0;
    result->log_layouts = log(chance) + all->log_scale - all->mines * all->log_tilt;
    result->exact = all->count == 0 || hand_down(all, all->tallies, all->count, &root, fit);
    return true;
}

ms_weighing ms_weights_assign(ms_tally *const *tallies, uint32_t count, uint32_t interior,
                              double mines, bool exactly, ms_arena *arena) {
    weigher all = {tallies, count, interior, mines, .arena = arena};
    ms_weighing result = {0};
    if (exactly) {
        const ms_arena start = *arena;
        find_tilt(&all, 2);
        const bool weighed = weigh_exactly(&all, &result);
        ms_arena_rewind(arena, start);
        if (weighed)
            return result;
    }
    find_tilt(&all, 0.01);
    weigh_by_tilt(tallies, count, all.log_tilt);
    result.interior_risk = tilted_risk(all.log_tilt);
    return result;
}
