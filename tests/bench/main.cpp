// Times libpgname against its peers. Usage: bench [--only hashes|maps] [FILE of names]...
#include "bench.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>

struct score {
    std::string name;
    side plays_for;
    std::vector<double> times; // sorted

    // On a shared machine the fastest round shows an undisturbed core, and the median a typical
    // one.
    double ns(bool fastest) const
    {
        return times[fastest ? 0 : times.size() / 2];
    }
};

struct scoreboard {
    std::string title;
    std::vector<score> scores;

    double best_peer(bool stable_only, bool fastest) const
    {
        double best = 0;
        for (const score &rival : scores)
            if (rival.plays_for == side::stable_peer ||
                (rival.plays_for == side::peer && !stable_only))
                best = best == 0 ? rival.ns(fastest) : std::min(best, rival.ns(fastest));
        return best;
    }
};

static std::vector<scoreboard> scoreboards;

void print_contests()
{
    for (const scoreboard &board : scoreboards) {
        std::printf("\n%s\n", board.title.c_str());
        for (const score &entry : board.scores) {
            std::printf("  %-38s %6.2f %6.2f", entry.name.c_str(), entry.ns(true), entry.ns(false));
            for (const bool stable_only : {false, true})
                if (entry.plays_for == side::ours && board.best_peer(stable_only, true) > 0)
                    std::printf("%s %.2fx %.2fx", stable_only ? ", stable" : " ",
                                board.best_peer(stable_only, true) / entry.ns(true),
                                board.best_peer(stable_only, false) / entry.ns(false));
            std::puts("");
        }
    }
    std::fflush(stdout);
    scoreboards.clear();
}

static scoreboard &scoreboard_for(const contest &contest)
{
    for (scoreboard &board : scoreboards)
        if (board.title == contest.title)
            return board;
    scoreboards.push_back({contest.title, {}});
    for (const contender &entry : contest.contenders)
        scoreboards.back().scores.push_back({entry.name, entry.plays_for, {}});
    return scoreboards.back();
}

void hold(const contest &contest, size_t rounds)
{
    std::vector<score> &scores = scoreboard_for(contest).scores;
    const size_t count = scores.size();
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
            scores[i].times.push_back(taken.count() / static_cast<double>(contest.operations));
        }
    }
    for (size_t i = 0; i < count; i++) {
        std::sort(scores[i].times.begin(), scores[i].times.end());
        if (contest.checksums_agree && checksums[i] != checksums[0]) {
            std::fprintf(stderr, "%s: %s gave another answer\n", contest.title.c_str(),
                         scores[i].name.c_str());
            std::exit(EXIT_FAILURE);
        }
    }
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

    std::printf(
        "NAMEDATALEN %d, %s path. Times are ns per name in the fastest and the median round.\n"
        "Ratios, for the same two, are the best peer's time over ours: below 1 we lose.\n"
        "\"stable\" counts only the peers whose values never move.\n",
        PGNAME_DATALEN, pgname_current_path());
    // In several passes, because a machine's slow phases outlast one contest.
    for (int pass = 0; pass < 16 && only != "maps"; pass++)
        for (const key_set &keys : key_sets)
            bench_hashes(keys);
    print_contests();
    if (only != "hashes") {
        bench_fixed_set();
        bench_maps("partition names", partition_name, 4096);
        for (const size_t entries : {4096, 100000, 1000000})
            bench_maps("mixed names", mixed_name, entries);
    }
    return EXIT_SUCCESS;
}
