// Times libpgname against its peers. Usage: bench [--only hashes|maps] [FILE of names]...
#include "bench.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>

static double best_of(const contest &contest, bool stable_only)
{
    double best = 0;
    for (const contender &rival : contest.contenders)
        if (rival.plays_for == side::stable_peer || (rival.plays_for == side::peer && !stable_only))
            best = best == 0 ? rival.ns : std::min(best, rival.ns);
    return best;
}

static void print(const contest &contest)
{
    const double best = best_of(contest, false), best_stable = best_of(contest, true);
    std::printf("\n%s\n", contest.title.c_str());
    for (const contender &entry : contest.contenders) {
        std::printf("  %-38s %7.2f ns", entry.name.c_str(), entry.ns);
        if (entry.plays_for == side::ours)
            std::printf(" %5.2fx best", best / entry.ns);
        if (entry.plays_for == side::ours && best_stable > 0)
            std::printf(", %.2fx stable", best_stable / entry.ns);
        std::puts(entry.plays_for == side::ours && entry.ns > best ? " (lost)" : "");
    }
    std::fflush(stdout);
}

void hold(contest contest, size_t rounds)
{
    const size_t count = contest.contenders.size();
    std::vector<std::vector<double>> times(count);
    std::vector<uint64_t> checksums(count);
    for (size_t round = 0; round < rounds; round++) {
        for (size_t turn = 0; turn < count; turn++) {
            const size_t i = (turn + round) % count;
            if (contest.contenders[i].prepare)
                contest.contenders[i].prepare();
            const auto start = std::chrono::steady_clock::now();
            checksums[i] = contest.contenders[i].run();
            const std::chrono::duration<double, std::nano> taken =
                std::chrono::steady_clock::now() - start;
            times[i].push_back(taken.count() / static_cast<double>(contest.operations));
        }
    }
    for (size_t i = 0; i < count; i++) {
        std::sort(times[i].begin(), times[i].end());
        contest.contenders[i].ns = times[i][rounds / 2];
        if (contest.checksums_agree && checksums[i] != checksums[0]) {
            std::fprintf(stderr, "%s: %s gave another answer\n", contest.title.c_str(),
                         contest.contenders[i].name.c_str());
            std::exit(EXIT_FAILURE);
        }
    }
    print(contest);
}

int main(int argc, char **argv)
{
    std::vector<std::string> files(argv + 1, argv + argc);
    std::string only;
    if (files.size() >= 2 && files[0] == "--only") {
        only = files[1];
        files.erase(files.begin(), files.begin() + 2);
    }
    std::vector<key_set> key_sets = {builtin_names(), long_names(), partition_names(),
                                     short_loop()};
    if (!files.empty())
        key_sets.insert(key_sets.begin(), names_in_files(files));

    std::printf("NAMEDATALEN %d, %s path. Median time per name; ratios above 1 are ours faster.\n",
                PGNAME_DATALEN, pgname_current_path());
    if (only != "maps")
        for (const key_set &keys : key_sets)
            bench_hashes(keys);
    if (only != "hashes") {
        bench_fixed_set();
        bench_maps("partition names", partition_name, 4096);
        for (const size_t entries : {4096, 100000, 1000000})
            bench_maps("mixed names", mixed_name, entries);
    }
    return EXIT_SUCCESS;
}
