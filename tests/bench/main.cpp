// Times libpgname against its peers. Usage: bench [--only hashes|maps] [FILE of names]...
#include "bench.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>

static double median(std::vector<double> values)
{
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

struct score {
    std::string name;
    side plays_for;
    std::vector<double> times; // one for each round

    // Paired by round, so that a change in the machine's speed falls on both sides.
    double speed_against(const score &rival) const
    {
        std::vector<double> ratios(times.size());
        std::transform(rival.times.begin(), rival.times.end(), times.begin(), ratios.begin(),
                       std::divides<>());
        return median(ratios);
    }
};

struct scoreboard {
    std::string title;
    std::vector<score> scores;

    // Zero if there is no such peer.
    double speed_against_best(const score &ours, bool stable_only) const
    {
        double least = 0;
        for (const score &rival : scores) {
            if (rival.plays_for != side::stable_peer &&
                (rival.plays_for != side::peer || stable_only))
                continue;
            const double speed = ours.speed_against(rival);
            least = least == 0 ? speed : std::min(least, speed);
        }
        return least;
    }
};

static std::vector<scoreboard> scoreboards;

void print_contests()
{
    for (const scoreboard &board : scoreboards) {
        std::printf("\n%s\n", board.title.c_str());
        for (const score &entry : board.scores) {
            std::printf("  %-38s %6.2f", entry.name.c_str(), median(entry.times));
            for (const bool stable_only : {false, true}) {
                const double speed = board.speed_against_best(entry, stable_only);
                if (entry.plays_for == side::ours && speed > 0)
                    std::printf("%s %.2fx", stable_only ? ", stable" : " ", speed);
            }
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

// The wall clock would also count the turns of other processes.
static double cpu_nanoseconds()
{
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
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
            const double start = cpu_nanoseconds();
            checksums[i] = contest.contenders[i].run();
            const double taken = cpu_nanoseconds() - start;
            scores[i].times.push_back(taken / static_cast<double>(contest.operations));
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (contest.checksums_agree && checksums[i] != checksums[0]) {
            std::fprintf(stderr, "%s: %s gave another answer\n", contest.title.c_str(),
                         scores[i].name.c_str());
            std::exit(EXIT_FAILURE);
        }
    }
}

// A virtual machine may hide the model's name, so its numbers are shown too.
static void print_cpu()
{
    std::ifstream cpus("/proc/cpuinfo");
    for (std::string line; std::getline(cpus, line) && !line.empty();)
        if (line.rfind("model", 0) == 0 || line.rfind("cpu family", 0) == 0)
            std::puts(line.c_str());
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

    print_cpu();
    std::printf("NAMEDATALEN %d, %s path. Times are ns per name in the median round.\n"
                "A ratio is the best peer's time over ours, as the median of paired rounds: below "
                "1 we lose.\n"
                "\"stable\" counts only the peers whose values never move.\n",
                PGNAME_DATALEN, pgname_current_path());
    // In several passes, because a machine's slow phases outlast one contest.
    for (int pass = 0; pass < 16 && only != "maps"; pass++)
        for (const key_set &keys : key_sets)
            bench_hashes(keys);
    print_contests();
    if (only != "hashes") {
        bench_fixed_set();
        bench_maps(partition_names(), 4096);
        for (const size_t entries : {4096, 100000, 1000000})
            bench_maps(key_sets.front(), entries);
    }
    return EXIT_SUCCESS;
}
